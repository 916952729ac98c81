"""The Scene: the picture as a function of a moment on a timeline."""

from functools import partial

from kmeans_anim.drawing import panes, view_key
from kmeans_anim.drawing.chart import ChartPainter
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.layout import arrange
from kmeans_anim.drawing.plot import Plot
from kmeans_anim.drawing.raster import Part, Picture, pane
from kmeans_anim.drawing.theme import theme_of
from kmeans_anim.options import Look
from kmeans_anim.story.exhibit import Exhibit
from kmeans_anim.story.timeline import Moment, Timeline
from kmeans_anim.story.words import words_in


class Scene:
    """Lays a timeline out in a frame: the look's size, unless `frame` says otherwise.

    Plots that a `previous` scene has in the same place are taken over, with their caches.
    """

    def __init__(
        self,
        timeline: Timeline,
        look: Look,
        frame: Box | None = None,
        previous: "Scene | None" = None,
    ) -> None:
        self.timeline, self.look = timeline, look
        self.frame = frame or Box(0, 0, *look.frame_size)
        self.theme, self.words = theme_of(look), words_in(look.lang)
        charts = timeline.charts if "chart" in look.layers else ()
        self.layout = layout = arrange(
            self.frame,
            len(timeline.panels),
            len(charts),
            title=bool(look.title),
            caption="captions" in look.layers,
            key=view_key.key_rows(timeline.panels) * view_key.ROW_HEIGHT,
            worked=timeline.worked and bool(charts),
        )
        self.unit = layout.unit
        style = (layout.unit, self.theme, self.words)
        self._charts: dict[object, list[ChartPainter]] = {}
        self._headers: list[Box] = []
        self.plots: list[Plot] = []
        self._plot_for: dict[object, Plot] = {}
        known = previous._plot_for if previous else {}
        for panel, cell in zip(timeline.panels, layout.plots, strict=True):
            if panel.title:
                header, cell = cell.cut_top(min(52 * layout.unit, 0.17 * cell.height))
                self._headers.append(header)
            key = (panel, cell, style)
            self._plot_for[key] = known.get(key) or Plot(panel, cell, *style)
            self.plots.append(self._plot_for[key])
        # Headers and the key close up on plots that are lower than their cells.
        slack = min((plot.slack for plot in self.plots), default=0)
        self._headers = [header.moved(0, slack) for header in self._headers]
        self._key = layout.key and layout.key.moved(0, -slack)
        self._slack = slack

    @property
    def styles(self) -> set[int]:
        """Every style that may appear."""
        worn = {shot.styles for beat in self.timeline.beats for shot in beat.shots}
        return {0}.union(*worn)

    def picture(self, moment: Moment) -> Picture:
        timeline, layers, layout = self.timeline, self.look.layers, self.layout
        beat, unit, theme = timeline.beats[moment.beat], layout.unit, self.theme
        if beat.exhibit:
            return self._exhibit_picture(beat.exhibit, moment)
        parts = [
            plot.part(shot, moment.eased, layers, self._slack)
            for plot, shot in zip(self.plots, beat.shots, strict=True)
        ]
        curves = len(timeline.charts[0].curves) if layout.charts else 0
        for index, box in enumerate(self._headers):
            curve = index if curves > max(index, 1) else None
            panel, shot = timeline.panels[index], beat.shots[index]
            paint = partial(panes.paint_header, panel, shot, curve, box, theme, self.words)
            parts.append(pane(box, (panel, shot.status, shot.best, curve), paint))
        parts += self._title_parts()
        if self._key:
            paint = partial(view_key.paint_key, timeline.panels, self._key, theme, self.words)
            parts.append(pane(self._key, timeline.panels, paint))
        if layout.caption:
            content = (timeline.subtitle, beat.caption, "rings" in layers)
            paint = partial(panes.paint_caption, *content, layout.caption, unit, theme)
            parts.append(pane(layout.caption, content, paint))
        if beat.table and layout.charts:
            box = layout.charts[0]
            paint = partial(panes.paint_table, beat.table, box, unit, theme)
            parts.append(pane(box, beat.table, paint))
        else:
            parts += [chart.part(beat.reach, beat.mark) for chart in self.charts(beat.close_up)]
        return Picture(self.frame, theme.background, parts)

    def charts(self, close_up: tuple[float, float] | None) -> list[ChartPainter]:
        if close_up not in self._charts:
            self._charts[close_up] = [
                ChartPainter(chart, close_up, box, self.unit, self.theme, self.words)
                for chart, box in zip(self.timeline.charts, self.layout.charts, strict=False)
            ]
        return self._charts[close_up]

    def _exhibit_picture(self, exhibit: Exhibit, moment: Moment) -> Picture:
        title = self.layout.title
        box = self.frame._replace(top=title.bottom) if title else self.frame
        parts = [*self._title_parts(), *exhibit.parts(self, box, moment)]
        return Picture(self.frame, self.theme.background, parts)

    def _title_parts(self) -> list[Part]:
        if not (box := self.layout.title):
            return []
        paint = partial(panes.paint_title, self.look.title, box, self.unit, self.theme)
        return [pane(box, self.look.title, paint)]
