"""Printable exam papers, which have the same kinds of problem with different numbers, and their key."""

import base64
import hashlib
import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import jinja2

from ..._validation import as_count
from ...errors import GraspError
from ...problems.printable import ExamQuestion, choose_kinds, exam_question
from ..files import remove_partial_files, write_whole
from ..markup import to_html
from ..notebooks import read_cells

KEY = "key.html"
MOST_VERSIONS = 300
_DRILL = re.compile(r"""\bdrill\(\s*["'](\d+)["']""")


@dataclass(frozen=True)
class Exam:
    """Anyone who has the seed can make the papers, since the generators are public."""

    through: str
    minutes_allowed: int
    seed: str
    papers: Sequence[Sequence[ExamQuestion]]

    @property
    def minutes(self) -> int:
        return sum(question.minutes for question in self.papers[0])

    @property
    def code(self) -> str:
        """Printed on each paper and on the key, to show that they belong together."""
        kinds = [question.kind for question in self.papers[0]]
        description = " ".join([self.seed, *kinds])
        digest = hashlib.sha256(description.encode()).hexdigest()
        return digest[:4].upper()


def drilled_lessons(course: Path, lessons: Sequence[str]) -> list[str]:
    """The numbers of the drills that these lessons offer.

    A file's own number would not do, since a teacher may renumber a lesson or give its number to another.
    """
    cells = (cell for name in lessons for cell in read_cells(course / "lessons" / f"{name}.ipynb"))
    return sorted({number for cell in cells if cell.is_code for number in _DRILL.findall(cell.source)})


def set_exam(through: str, lessons: Sequence[str], versions: int, minutes: int, seed: str | None) -> Exam:
    """``lessons`` are numbers such as "07". With no seed, a secret one is made."""
    as_count(versions, "--versions", 1, MOST_VERSIONS)
    as_count(minutes, "--minutes", 15, 300)
    seed = secrets.token_hex(12) if seed is None else seed
    if not seed.strip() or not seed.isprintable():
        raise GraspError("--seed must be visible text. Copy it from a key, or leave it out to get a new one.")
    kinds = choose_kinds(lessons, minutes, seed)
    if not kinds:
        raise GraspError(
            f"No lesson up to {through} has problems for an exam. Name a later lesson with --through."
        )
    papers = [[exam_question(kind, f"{seed}/{paper}") for kind in kinds] for paper in range(1, versions + 1)]
    return Exam(through, minutes, seed, papers)


def write_exam(exam: Exam, folder: Path) -> None:
    """Write the key and the papers, or nothing if the folder holds others under their names."""
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters |= {"markdown": _typeset, "base64": lambda png: base64.b64encode(png).decode()}
    pages = {folder / KEY: ("key.html", 0)}
    for number in range(1, len(exam.papers) + 1):
        pages[folder / f"paper-{number:03}.html"] = ("paper.html", number)
    missing = {}
    for path, (template, number) in pages.items():
        content = templates.get_template(template).render(exam=exam, number=number).encode()
        if not path.exists():
            missing[path] = content
        elif path.read_bytes() != content:
            raise GraspError(
                f"{path} is there already and differs, so nothing was written: it may have been printed. "
                "Give --out a new folder. To repeat a set, add the options that its key lists."
            )
    remove_partial_files(folder)
    # The key comes first, so that no paper is ever left without its seed.
    for path, content in missing.items():
        write_whole(path, content)


def _typeset(markdown: str) -> str:
    """A browser would run the name of a function into its argument, so the page pads it."""
    return re.sub(r"<mi>(?=(arc)?(sin|cos|tan)<)", '<mi class="function">', to_html(markdown))
