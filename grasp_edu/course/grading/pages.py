"""A feedback page for each student, and a report on the class. Each is one file, with no scripts."""

import re
import statistics
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

import jinja2

from ..files import material_root
from ..markup import to_html
from .copying.comparison import Comparison
from .master import GradedQuestion, Master
from .results import Result, Row
from .sheets import number_text

_BANDS = ["none", "up to ⅓", "up to ⅔", "over ⅔", "all"]


@dataclass
class Tally:
    """How the class did on one question."""

    question: GradedQuestion
    scores: list[float] = field(default_factory=list)
    mistakes: Counter[str] = field(default_factory=Counter)
    unmarked: int = 0
    lesson: str = ""

    @property
    def mean(self) -> float:
        return statistics.fmean(self.scores)

    @property
    def cost(self) -> float:
        """The points that the class lost on it, for each student who has a mark."""
        return self.question.points - self.mean if self.scores else 0.0

    @property
    def spread(self) -> list[tuple[str, int]]:
        shares = [score / self.question.points for score in self.scores]
        edges = (1e-9, 1 / 3 + 1e-9, 2 / 3 + 1e-9, 1 - 1e-9)
        counts = Counter(sum(share > edge for edge in edges) for share in shares)
        return [(band, counts[index]) for index, band in enumerate(_BANDS)]


class Pages:
    """Takes one result at a time and keeps only counts and answers, so a large class needs little memory."""

    def __init__(self, master: Master, checkout: Path, lessons_url: str) -> None:
        lessons = [*material_root().glob("lessons/*.ipynb"), *checkout.glob("lessons/*.ipynb")]
        self._lessons = {path.name.partition("_")[0]: path.name for path in lessons}
        self._url = lessons_url.rstrip("/")
        self._tallies = [Tally(question) for question in master.questions]
        self._comparison = Comparison(master, lessons)
        self._templates = jinja2.Environment(
            loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
        )
        self._templates.filters |= {
            "number": number_text,
            "address": self.address,
            "quote": quote,
            "markdown": to_html,
        }
        self._templates.globals["master"] = master

    def feedback(self, result: Result) -> bytes:
        return self._templates.get_template("feedback.html").render(vars(result)).encode()

    def count(self, result: Result) -> None:
        self._comparison.add(result.row.student, result.record)
        for tally, answer in zip(self._tallies, result.answers, strict=False):
            tally.unmarked += answer.unmarked
            tally.scores += [] if answer.unmarked else [answer.score]
            tally.mistakes.update(answer.mistakes)
            tally.lesson = answer.lesson

    def report(self, rows: list[Row]) -> bytes:
        scores = [row.score for row in rows if row.score is not None]
        tallies = [tally for tally in self._tallies if tally.question.points]
        by_cost = sorted(tallies, key=lambda tally: -tally.cost)
        page = self._templates.get_template("report.html").render(
            rows=rows,
            scores=scores,
            median=statistics.median(scores) if scores else None,
            tallies=by_cost,
            comparison=self._comparison,
        )
        return page.encode()

    def address(self, lesson: str) -> str | None:
        """Where a reference such as `lesson 01, "Moments"` leads."""
        match = re.search(r'(\d\d)(?:, "([^"]+)")?', lesson)
        if not match or match[1] not in self._lessons:
            return None
        section = "#" + quote(match[2].replace(" ", "-"), safe=":,?'") if match[2] else ""
        return f"{self._url}/{quote(self._lessons[match[1]])}{section}"
