"""The Scene: the picture as a function of a moment on a timeline."""

from collections.abc import Iterator
from functools import partial

from kmeans_anim.drawing import view_key
from kmeans_anim.drawing.chart import ChartPainter
from kmeans_anim.drawing.code_pane import paint_code
from kmeans_anim.drawing.geometry import Box
from kmeans_anim.drawing.header import paint_header
from kmeans_anim.drawing.layout import arrange
from kmeans_anim.drawing.panes import paint_caption, paint_title
from kmeans_anim.drawing.plot import Plot
from kmeans_anim.drawing.raster import Part, Picture, pane
from kmeans_anim.drawing.table_pane import TablePane
from kmeans_anim.drawing.theme import theme_of
from kmeans_anim.options import Look
from kmeans_anim.story.exhibit import Exhibit
from kmeans_anim.story.timeline import Beat, Moment, Panel, Shot, Timeline
from kmeans_anim.story.words import words_in

# In units, and as the most of a cell's height.
_HEADER_HEIGHT = 52
_HEADER_SHARE = 0.17
# On a slide, in sizes of the smallest text. A header has the score that the lecturer reads out.
_READABLE_HEADER_HEIGHT = 3.4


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
        self.timeline = timeline
        self.look = look
        self.frame = frame or Box(0, 0, *look.frame_size)
        self.theme = theme_of(look)
        self.words = words_in(look.lang)
        charts = len(timeline.charts) if "chart" in look.layers else 0
        self.layout = arrange(
            self.frame,
            len(timeline.panels),
            charts,
            title=bool(look.title),
            caption="captions" in look.layers,
            # The key says what the axes of a flat view are, so it goes with them.
            key=view_key.key_height(timeline.panels) if "axes" in look.layers else 0,
            worked=timeline.worked and charts > 0,
            code="code" in look.layers,
        )
        self.unit = self.layout.unit

        self.plots: list[Plot] = []
        self._headers: list[Box | None] = []
        self._plots_by_key: dict[object, Plot] = {}
        for panel, cell in zip(timeline.panels, self.layout.plots, strict=True):
            header, below = self._cut_header(panel, cell)
            self._headers.append(header)
            self.plots.append(self._plot(panel, below, previous))
        # Headers and the key close up on plots that are lower than their cells.
        self._slack = min((plot.slack for plot in self.plots), default=0)
        self._charts_by_close_up: dict[object, list[ChartPainter]] = {}

    @property
    def styles(self) -> set[int]:
        """Every style that may appear."""
        worn = {shot.styles for beat in self.timeline.beats for shot in beat.shots}
        exhibits = [beat.exhibit for beat in self.timeline.beats if beat.exhibit]
        return {0}.union(*worn, *(exhibit.cluster_styles() for exhibit in exhibits))

    def picture(self, moment: Moment) -> Picture:
        beat = self.timeline.beats[moment.beat]
        parts = list(self._title_parts())
        if beat.exhibit:
            parts += self._exhibit_parts(beat.exhibit, moment)
        else:
            parts += self._panel_parts(beat, moment)
            parts += self._text_parts(beat)
            parts += self._chart_parts(beat)
        return Picture(self.frame, self.theme.background, parts, self.theme.transparent)

    def _cut_header(self, panel: Panel, cell: Box) -> tuple[Box | None, Box]:
        if not panel.title:
            return None, cell
        height = min(_HEADER_HEIGHT * self.unit, _HEADER_SHARE * cell.height)
        return cell.cut_top(max(height, _READABLE_HEADER_HEIGHT * self.layout.least_text))

    def _plot(self, panel: Panel, cell: Box, previous: "Scene | None") -> Plot:
        axes = "axes" in self.look.layers
        least_text = self.layout.least_text
        key = (panel, cell, self.unit, self.theme, self.words, axes, least_text)
        plot = previous._plots_by_key.get(key) if previous else None
        if plot is None:
            plot = Plot(
                panel, cell, self.unit, self.theme, self.words, axes=axes, least_text=least_text
            )
        self._plots_by_key[key] = plot
        return plot

    def _title_parts(self) -> Iterator[Part]:
        box = self.layout.title
        if box:
            title = self.look.title
            yield pane(box, title, partial(paint_title, title, box, self.unit, self.theme))

    def _exhibit_parts(self, exhibit: Exhibit, moment: Moment) -> Iterator[Part]:
        title = self.layout.title
        box = self.frame._replace(top=title.bottom) if title else self.frame
        yield from exhibit.parts(self, box, moment)

    def _panel_parts(self, beat: Beat, moment: Moment) -> Iterator[Part]:
        for index, shot in enumerate(beat.shots):
            header = self._headers[index]
            if header:
                yield self._header_part(index, shot, header.moved(0, self._slack))
            yield self.plots[index].part(shot, moment.eased, self.look.layers, self._slack)
        if self.layout.key:
            box = self.layout.key.moved(0, -self._slack)
            panels = self.timeline.panels
            least = self.layout.least_text
            paint = partial(
                view_key.paint_key, panels, box, self.theme, self.words, least_text=least
            )
            yield pane(box, panels, paint)

    def _header_part(self, index: int, shot: Shot, box: Box) -> Part:
        panel = self.timeline.panels[index]
        # Where the chart has a curve for each of several panels, a header shows which is its own.
        curves = len(self.timeline.charts[0].curves) if self.layout.charts else 0
        curve = index if curves > 1 and index < curves else None
        paint = partial(paint_header, panel, shot, curve, box, self.theme, self.words)
        return pane(box, (panel, shot.status, shot.best, curve), paint)

    def _text_parts(self, beat: Beat) -> Iterator[Part]:
        box = self.layout.caption
        if box:
            content = (self.timeline.subtitle, beat.caption, "rings" in self.look.layers)
            least = self.layout.least_text
            paint = partial(paint_caption, *content, box, self.unit, self.theme, least_text=least)
            yield pane(box, content, paint)
        box = self.layout.code
        if box:
            paint = partial(paint_code, beat.running, box, self.unit, self.theme, self.words)
            yield pane(box, (self.words, beat.running), paint)

    def _chart_parts(self, beat: Beat) -> Iterator[Part]:
        """The beat's table if it has one that can be read, and otherwise the charts."""
        if beat.table and self.layout.charts:
            table = TablePane(beat.table, self.layout.charts[0], self.unit, self.theme)
            if table.size >= self.layout.least_text:
                yield pane(self.layout.charts[0], beat.table, table.paint)
                return
        for chart in self._charts(beat.close_up):
            yield chart.part(beat.charted_to, beat.mark)

    def _charts(self, close_up: tuple[float, float] | None) -> list[ChartPainter]:
        if close_up not in self._charts_by_close_up:
            least = self.layout.least_text
            self._charts_by_close_up[close_up] = [
                ChartPainter(chart, close_up, box, self.unit, self.theme, self.words, least)
                for chart, box in zip(self.timeline.charts, self.layout.charts, strict=False)
            ]
        return self._charts_by_close_up[close_up]
