"""The files that a notebook names, for any assignment."""

import pytest

from grasp_edu.course.attempts import _is_untouched
from grasp_edu.course.merging.versions import fingerprint
from grasp_edu.course.notebooks import Cell, parse_cells
from grasp_edu.course.running.align import Step
from grasp_edu.course.running.named_files import unread_files, with_files_found
from tests.course.grading.classroom import as_bytes, cell
from tests.course.grading.homework import released


@pytest.mark.parametrize(
    ("typed", "files", "read", "review"),
    [
        ('"a.stl"', ["a.stl", "old/a.stl"], "a.stl", None),
        ('"./a.stl"', ["a.stl"], "./a.stl", None),
        ('"a.stl"', ["b.stl", "aa.stl", "a.stl.bak"], "a.stl", None),
        ('"https://example.org/a.stl"', ["a.stl"], "https://example.org/a.stl", None),
        ('"cad/a.3mf"', ["A.3MF"], "A.3MF", False),
        ("'a.stl'", ["part.zip/a.stl"], "part.zip/a.stl", False),
        ('"my part (v2).dxf"', ["my_part_(v2)-1.dxf"], "my_part_(v2)-1.dxf", False),
        ('"a.stl"', ["a-2.stl", "a-10.stl"], "a-10.stl", True),
        ('"/Users/zoë/pièce.stl"', ["pièce.stl"], "pièce.stl", True),
        ('"../../a.stl"', ["a.stl"], "a.stl", True),
        ('"~/a.stl"', ["a.stl"], "a.stl", True),
        (r'"C:\\Users\\cy\\a.stl"', ["a.stl"], "a.stl", True),
        (r'r"C:\Users\cy\a.stl"', ["it's/a.stl"], "it's/a.stl", True),
    ],
)
def test_a_name_leads_to_the_file_that_was_handed_in(typed, files, read, review):
    notes, names = [], {}
    [step] = with_files_found([Step(Cell(f"name = {typed}"))], files, notes)
    exec(step.cell.source, names)
    assert (names["name"], [note.review for note in notes]) == (read, [] if review is None else [review])


@pytest.mark.parametrize(
    ("source", "error", "words"),
    [
        ('open("a.csv")', "FileNotFoundError: 'a.csv'", "not with it"),
        ('open("/home/ada/a.csv")', "FileNotFoundError: '/home/ada/a.csv'", 'call it just "a.csv"'),
        ('open(Path.home() / "b.csv")', "FileNotFoundError: '/tmp/b.csv'", "the cell that reads it fails"),
        ('save("a.csv", x)', "NameError: name 'x' is not defined\nat the line `save(\"a.csv\", x)`", ""),
    ],
)
def test_a_file_that_cannot_be_read_is_flagged(source, error, words):
    notes = unread_files([Step(Cell(source))], [error], ["b.csv"])
    assert [(words in note.text, note.review) for note in notes] == [(True, True)] * bool(words)


def test_neither_a_new_release_nor_a_filled_in_id_starts_a_notebook():
    old, new, own = (released("project") for _ in range(3))
    new.cells[0].source += "\n\nA correction."
    cell(own, "project-id").source = 'student = "ada"'

    def is_untouched():
        cells, blank = (parse_cells(as_bytes(notebook), "") for notebook in (own, new))
        return _is_untouched(cells, blank, [fingerprint(as_bytes(old))])

    assert is_untouched()
    cell(own, "project-job-answer").source = 'part = "planar"'
    assert not is_untouched()
