"""A feedback page for each student, and a report on the class. Each is one file, with no scripts."""

import functools
import io
import re
import statistics
import zipfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

import jinja2
import nbformat
from bs4 import BeautifulSoup
from markupsafe import Markup, escape

from ..files import material_root
from ..lateness import time_text
from ..marks.entries import Entry, State
from ..marks.tables import number_text
from ..markup import comment_to_html, to_html
from ..running.findings import UNEXPLAINED
from .copying.comparison import Author, Comparison
from .copying.passages import supplied_by_lesson
from .master import GradedQuestion, Master
from .measurements import ClassMeasurements
from .results import NOT_ANSWERED, Answer
from .saved_run import Record

LESSONS_URL = "http://localhost:8888/lab/tree/lessons"
_NOT_YOUR_NOTEBOOK = (
    "*Canvas gave this feedback the name of your own notebook. Do not save it over that one.*"
)
_BANDS = ["none", "up to ⅓", "up to ⅔", "over ⅔", "all"]


@dataclass(frozen=True)
class Feedback:
    """What one page shows."""

    #: The student's name, or a group's.
    reader: str
    entry: Entry
    record: Record
    answers: list[Answer]
    #: Whether this is a group's page, and its members' marks differ. It then gives none of them.
    marks_differ: bool = False


@dataclass
class Tally:
    """How the class did on one question."""

    question: GradedQuestion
    scores: list[float] = field(default_factory=list)
    mistakes: Counter[str] = field(default_factory=Counter)
    unmarked: int = 0
    blank: int = 0
    #: How many students answered it and lost points, and how many points they lost together.
    wrong: int = 0
    lost: float = 0.0
    lesson: str = ""

    def add(self, answer: Answer) -> None:
        self.lesson = answer.lesson or self.lesson
        if answer.unmarked:
            self.unmarked += 1
            return
        self.scores.append(answer.score)
        if answer.is_blank:
            self.blank += 1
        elif answer.score < self.question.points:
            self.wrong += 1
            self.lost += self.question.points - answer.score
            self.mistakes.update(kind for kind in answer.mistakes if kind != NOT_ANSWERED)

    @property
    def commonest(self) -> list[tuple[str, int]]:
        """Among mistakes that are equally common, one with a known cause comes first."""
        return sorted(self.mistakes.items(), key=lambda pair: (-pair[1], pair[0] == UNEXPLAINED))

    @property
    def urgency(self) -> tuple[int, float]:
        """How many students would gain from one explanation, and then how many points were lost."""
        return max(self.mistakes.values(), default=self.wrong), self.lost

    @property
    def mean(self) -> float:
        return statistics.fmean(self.scores)

    @property
    def spread(self) -> list[tuple[str, int]]:
        """How many students scored in each band. A share's band is the number of edges that it is above."""
        shares = [score / self.question.points for score in self.scores]
        edges = (1e-9, 1 / 3 + 1e-9, 2 / 3 + 1e-9, 1 - 1e-9)
        counts = Counter(sum(share > edge for edge in edges) for share in shares)
        return [(band, counts[index]) for index, band in enumerate(_BANDS)]


class Pages:
    """Takes one result at a time and keeps only counts and answers, so a large class needs little memory."""

    def __init__(self, master: Master, checkout: Path, lessons_url: str) -> None:
        lessons = _lessons(checkout)
        self._master = master
        self._lessons = {path.stem: path for path in lessons}
        self._url = lessons_url.rstrip("/")
        self._addresses: dict[str, str | None] = {}
        self._tallies = [Tally(question) for question in master.questions]
        self._comparison = Comparison(master, lessons)
        self._measurements = ClassMeasurements()

    def feedback(self, feedback: Feedback, ending: str = ".html") -> bytes:
        """The page as the kind of file that has this ending: .html, .ipynb, .zip or .txt."""
        if ending in (".ipynb", ".txt"):
            page = self._render("feedback.html", vars(feedback), for_notebook=True)
            body = page[page.index("<main>") : page.rindex("</main>")].removeprefix("<main>").strip()
            return _as_notebook(body) if ending == ".ipynb" else _as_text(body)
        content = self._render("feedback.html", vars(feedback)).encode()
        return _as_zip(f"{self._master.name}-feedback.html", content) if ending == ".zip" else content

    def count(self, author: Author, feedback: Feedback) -> None:
        """Add a submission to the class report."""
        self._comparison.add(author, feedback.record)
        self._measurements.add(feedback.record)
        for tally, answer in zip(self._tallies, feedback.answers, strict=False):
            tally.add(answer)

    def report(self, entries: list[Entry]) -> bytes:
        scored = [entry for entry in entries if entry.state in (State.SCORED, State.UNMARKED)]
        scores = [entry.counted or 0.0 for entry in scored]
        tallies = [tally for tally in self._tallies if tally.question.points]
        values = {
            "entries": entries,
            "scores": scores,
            "median": statistics.median(scores) if scores else None,
            "others": Counter(
                entry.state for entry in entries if entry.state not in (State.SCORED, State.UNMARKED)
            ),
            "tallies": sorted(tallies, key=lambda tally: tally.urgency, reverse=True),
            "comparison": self._comparison,
            "measurements": self._measurements,
        }
        return self._render("report.html", values).encode()

    def address(self, reference: str) -> str | None:
        """Where a reference such as `lesson 01, "Moments"` or `lesson 03b` leads."""
        if reference not in self._addresses:
            name, _, heading = reference.partition(",")
            heading = heading.strip().strip('"')
            last_word = name.strip().rpartition(" ")[2]
            lesson = self._lesson_named(last_word.removesuffix(".ipynb"), heading)
            section = "#" + quote(heading.replace(" ", "-"), safe=":,?'") if heading else ""
            self._addresses[reference] = f"{self._url}/{quote(lesson.name)}{section}" if lesson else None
        return self._addresses[reference]

    def course_address(self, link: str) -> str | None:
        """Where a student finds the file that a teacher has linked to, if it is one of the course's.

        The link may be a lesson's file name, a path, or the address that the teacher's own JupyterLab shows.
        """
        try:
            parts = urlsplit(link)
        except ValueError:  # such as a bracket in the name of a host
            return None
        if parts.scheme or parts.netloc or "/lab/" in parts.path:
            match = re.search(r"/lab(?:/workspaces/[^/]+)?/tree/(.*)", parts.path)
            path = match[1] if match else ""
        else:
            path = re.sub(r"^(\.{0,2}/)+", "", parts.path)
        if unquote(path).removesuffix(".ipynb") in self._lessons:
            path = f"lessons/{path.removesuffix('.ipynb')}.ipynb"
        top, _, rest = path.partition("/")
        heading = f"#{parts.fragment}" if parts.fragment else ""
        if top == "lessons":
            return f"{self._url}/{rest}{heading}"
        # Students know a master as its copy in exercises/.
        if top in ("exercises", "solutions") and self._url.endswith("/lessons"):
            return f"{self._url.removesuffix('/lessons')}/exercises/{rest}{heading}"
        return None

    def _lesson_named(self, name: str, heading: str) -> Path | None:
        """By its file's name or by its number. If several have that number, the heading decides."""
        number = name.casefold().lstrip("0")
        fitting = [
            path
            for stem, path in self._lessons.items()
            if name and (stem == name or re.split("[_ -]", stem)[0].casefold().lstrip("0") == number)
        ]
        if len(fitting) > 1:
            fitting = [path for path in fitting if f"# {heading}".encode() in path.read_bytes()] or fitting
        return fitting[0] if fitting else None

    def _render(self, template: str, values: dict, *, for_notebook: bool = False) -> str:
        page = _templates(for_notebook=for_notebook).get_template(template)
        comment_html = functools.partial(comment_to_html, in_course=self.course_address)
        show_comment = _left_as_markdown if for_notebook else comment_html
        return page.render(values, master=self._master, address=self.address, show_comment=show_comment)


def load_ahead(checkout: Path) -> None:
    """Do the slow work that needs no submission."""
    templates = _templates(for_notebook=False)
    for name in templates.list_templates():
        templates.get_template(name)
    for path in _lessons(checkout):
        supplied_by_lesson(path)


def _lessons(checkout: Path) -> list[Path]:
    """The teacher's own version of a lesson replaces the installed one."""
    paths = [*sorted(material_root().glob("lessons/*.ipynb")), *sorted(checkout.glob("lessons/*.ipynb"))]
    return list({path.name: path for path in paths}.values())


@functools.cache
def _templates(*, for_notebook: bool) -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_on_one_line if for_notebook else None,
    )
    markdown = _left_as_markdown if for_notebook else to_html
    templates.filters |= {"number": number_text, "quote": quote, "time": time_text, "markdown": markdown}
    return templates


def _left_as_markdown(text: str, breaks: bool = True) -> Markup:
    """In a notebook, JupyterLab itself renders the Markdown and its maths."""
    return Markup(f"\n\n{text}\n\n")


def _on_one_line(value: object) -> object:
    """Markdown would take what follows an empty line for Markdown, and text between dollars for maths."""
    if isinstance(value, Markup) or not isinstance(value, str):
        return value
    return escape(value).replace("\n", Markup("<br>")).replace("$", Markup("<span>&#36;</span>"))


def _as_notebook(body: str) -> bytes:
    cell = nbformat.v4.new_markdown_cell(f"{body}\n\n{_NOT_YOUR_NOTEBOOK}", id="feedback")
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(cells=[cell], metadata={"kernelspec": kernel})
    return nbformat.v4.writes(notebook).encode()


def _as_text(body: str) -> bytes:
    spaced = body.replace("<br>", "\n").replace("</td><td", "</td> <td")
    return BeautifulSoup(spaced, "html.parser").text.encode()


def _as_zip(name: str, content: bytes) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
