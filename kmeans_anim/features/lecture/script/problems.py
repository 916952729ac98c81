"""What is wrong with a script, gathered so that one message can list it all."""

from kmeans_anim.errors import InputError
from kmeans_anim.text import listed

PDF_ROUTE = (
    "For more than a script can show, make the slides in any program, type "
    "[[kmeans-anim run --k 3]] on one, export a PDF, and run: kmeans-anim lecture slides.pdf"
)


class ScriptError(InputError):
    """A fault at a line of the script, counted from 1, past which it cannot be read."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(problem)
        self.line = line


class Problems:
    """Each thing that a script cannot show, with the lines that have it."""

    def __init__(self) -> None:
        self._lines: dict[str, set[int]] = {}
        # Whether anything would be lost, and not merely shown as it was typed.
        self.is_fatal = False

    def __bool__(self) -> bool:
        return bool(self._lines)

    def refuse(self, line: int, problem: str) -> None:
        self.is_fatal = True
        self.point_out(line, problem)

    def point_out(self, line: int, problem: str) -> None:
        self._lines.setdefault(problem, set()).add(line)

    def message(self, script_name: str) -> str:
        """A row for each problem, in the order of the script, and then the way round them."""
        rows = []
        for problem in sorted(self._lines, key=lambda problem: min(self._lines[problem])):
            lines = sorted(self._lines[problem])
            noun = "line" if len(lines) == 1 else "lines"
            rows.append(f"{script_name}, {noun} {listed(map(str, lines))}: {problem}")
        return "\n".join([*rows, PDF_ROUTE])
