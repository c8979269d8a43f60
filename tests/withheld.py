"""What only a teacher may read: the lecturer's key, and the masters."""

import re

import nbformat

from grasp_edu.problems import generators
from tests.cases import ROOT

_PLAIN_WORDS = re.compile(r"[A-Za-z][a-z ,]{30,}")  # which read the same in Markdown, JSON and HTML


def _telltales():
    """The longest phrase of each lesson's key, and of what each master has and its students' copy lacks."""
    _, *lessons = (ROOT / "solutions/key.md").read_text(encoding="utf-8").split("\n## ")
    for lesson in lessons:
        yield max(_PLAIN_WORDS.findall(lesson.partition("\n")[2]), key=len)
    # A sheet's master may explain a method in the words of a drill's worked solution, which is public.
    drills = " ".join(each.problem("drill", "1").solution for each in generators().values())
    for master in ROOT.glob("solutions/*/*.ipynb"):
        released = (ROOT / "exercises" / master.parent.name / master.name).read_text(encoding="utf-8")
        released += drills
        phrases = _PLAIN_WORDS.findall("\n".join(cell.source for cell in nbformat.read(master, 4).cells))
        yield max((phrase for phrase in phrases if phrase not in released), key=len, default="BEGIN SOLUTION")


def withheld_in(folder):
    """The files under a folder that hold any of it."""
    telltales = {phrase.encode() for phrase in [*_telltales(), "BEGIN SOLUTION", "BEGIN HIDDEN TESTS"]}
    files = {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}
    return sorted(path for path, content in files.items() if any(phrase in content for phrase in telltales))
