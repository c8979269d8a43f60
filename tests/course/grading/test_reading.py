"""Whose each file is, and which cell is which. Nothing is run here."""

import zipfile

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat.v4 import new_code_cell, new_markdown_cell

from grasp_edu import GraspError
from grasp_edu.course import archive
from grasp_edu.course.archive import open_download
from grasp_edu.course.grading.canvas_names import CanvasNames
from grasp_edu.course.grading.finding_work import choose_work
from grasp_edu.course.grading.formgrader_notebook import inert_markdown
from grasp_edu.course.grading.master import load_master
from grasp_edu.course.grading.submissions import find_submissions
from grasp_edu.course.notebooks import parse_cells, read_cells
from grasp_edu.course.running.align import Alignment
from grasp_edu.course.running.slots import released_slots
from tests.cases import ROOT, repeats
from tests.course.grading.classroom import (
    DOUBLE,
    ROOT_OF,
    WHY,
    after,
    answered,
    as_bytes,
    blank,
    cell,
    duplicated,
    new_course,
    stripped,
    tiny,
    without,
    write_files,
    zipped,
)

ORDER = ["setup", "double", "double-test", "root", "root-hidden", "root-test", "why"]


@pytest.fixture(scope="module")
def master(tmp_path_factory):
    course = new_course(tmp_path_factory.mktemp("course"))
    return load_master(write_files(course, {"solutions/later/later.ipynb": "{}"}), "sums")


def owners(path, master):
    with open_download(path) as entries:
        students, _ = find_submissions(entries, path, master)
    return {student.id: [file.name for file in student.files] for student in students}


@pytest.mark.parametrize("packed", [False, True])
@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["ada/a.ipynb", "ada/old/b.ipynb", "ada/._a.ipynb"], {"ada": ["a.ipynb", "old/b.ipynb"]}),
        (["ada/sums/a.ipynb", "ada/later/a.ipynb", "notes.txt"], {"ada": ["sums/a.ipynb"]}),
        (["submissions/ada/a.ipynb", "submissions/b.c.ipynb"], {"ada": ["a.ipynb"], "b.c": ["b.c.ipynb"]}),
        (["ada.ipynb", "ada (1).ipynb"], {"ada": ["ada (1).ipynb", "ada.ipynb"]}),
        (["sums.ipynb", "sums (1).ipynb"], {"sums": ["sums.ipynb"], "sums (1)": ["sums (1).ipynb"]}),
        (["de_la_o_LATE_12_34_hw_1_2_b.ipynb"], {"de_la_o_12": ["hw_1_2_b.ipynb"]}),
        (["a_4821_9001_1_hw1.ipynb", "a_4821_9002_b.py"], {"a_4821": ["1_hw1.ipynb", "b.py"]}),
        (["Default group_assignsubmission_file/a.ipynb"], {"Default group_0": ["a.ipynb"]}),
        (["x/lu_1_2_a.ipynb", "x/lu_3_4_a.ipynb"], {"lu_1": ["a.ipynb"], "lu_3": ["a.ipynb"]}),
        (
            ["LATE_anon_aB3xY_9_a.ipynb", "lu_5_text.html"],
            {"anon_aB3xY": ["a.ipynb"], "lu_5": ["lu_5_text.html"]},
        ),
        (["Zoe\u0308 O'Neil_7_assignsubmission_file_/w/a.ipynb"], {"Zoë O'Neil_7": ["w/a.ipynb"]}),
        (["all/Lu_7_assignsubmission_file_a_1_2_b.ipynb"], {"Lu_7": ["a_1_2_b.ipynb"]}),
    ],
)
def test_files_find_their_owners(master, tmp_path, packed, names, expected):
    files = dict.fromkeys(names, "")
    write_files(tmp_path, {"in": zipped(files)} if packed else {f"in/{name}": "" for name in names})
    assert owners(tmp_path / "in", master) == expected


@pytest.mark.parametrize(
    ("name", "file"),
    [("a_1_4821_9001_hw1.ipynb", "hw1.ipynb"), ("a_4821_900200_20261234_b.ipynb", "20261234_b.ipynb")],
)
def test_a_canvas_name_that_reads_two_ways_gets_no_id_until_an_export_settles_it(
    master, tmp_path, name, file
):
    with open_download(write_files(tmp_path, {name: "", "c_4823_900300_c.ipynb": ""})) as entries:
        (unsure, _), _ = find_submissions(entries, tmp_path, master)
        (settled, _), _ = find_submissions(entries, tmp_path, master, CanvasNames(frozenset({"4821", "7"})))
    assert unsure.sender.is_anonymous and unsure.notes[0].review and "--canvas" in unsure.notes[0].text
    assert (settled.sender.site_id, settled.files[0].name, settled.notes) == ("4821", file, [])


def test_awkward_names_get_distinct_safe_ids(master, tmp_path):
    names = ["Ann", "ann", "a<b", "a>b", "con", "é" * 200]
    ids = owners(write_files(tmp_path, {"in": zipped({f"{n}\\a.ipynb": "" for n in names})}) / "in", master)
    assert len({name.casefold() for name in ids}) == len(names)
    assert not [name for name in ids if "<" in name or name == "con" or len(name.encode()) > 128]


def test_an_empty_folder_is_a_student_and_a_link_is_not_followed(master, tmp_path):
    write_files(tmp_path, {"elsewhere.ipynb": tiny()})
    for name in ("ada", "bo"):
        (tmp_path / "in" / name).mkdir(parents=True)
    (tmp_path / "in/bo/sums.ipynb").symlink_to(tmp_path / "elsewhere.ipynb")
    with open_download(tmp_path / "in") as entries:
        students, _ = find_submissions(entries, tmp_path / "in", master)
    for student, words in zip(students, ["There is: nothing", "links are not followed"], strict=True):
        with pytest.raises(GraspError, match=words):
            choose_work(student.files, master)


@pytest.mark.parametrize("name", ["../a.ipynb", "ada/../../a", "/a.ipynb", "C:\\a.ipynb", "ada\\..\\..\\a"])
def test_a_zip_with_a_path_that_leaves_it_is_refused(master, tmp_path, name):
    with pytest.raises(GraspError, match="leaves its folder"):
        owners(write_files(tmp_path, {"in.zip": zipped({name: ""})}) / "in.zip", master)


def test_a_zip_that_is_too_large_is_refused_unopened(master, tmp_path):
    with zipfile.ZipFile(tmp_path / "in.zip", "w") as bomb:
        bomb.writestr("ada/a.ipynb", "")
        bomb.filelist[0].file_size = archive.MAX_ZIP_MEGABYTES * 1_000_000 + 1
    with pytest.raises(GraspError, match="too large"):
        owners(tmp_path / "in.zip", master)


def align(notebook, master):
    return Alignment(parse_cells(as_bytes(notebook), "sums.ipynb"), master.notebooks["sums"])


def outline(alignment):
    """The master's cells by name, and the student's own code by its source."""
    return [s.name if s.slot else s.cell.source for s in alignment.steps if s.slot or s.cell.is_code]


def answers(alignment):
    return [step.cell.source for step in alignment.steps if step.answered]


def retyped(notebook, name, kind):
    cell(notebook, name).cell_type = kind
    return notebook


def moved_up(notebook, name):
    notebook.cells.insert(0, notebook.cells.pop(notebook.cells.index(cell(notebook, name))))
    return notebook


@pytest.mark.parametrize("strip", [lambda notebook: notebook, stripped], ids=["whole", "stripped"])
@pytest.mark.parametrize(
    "notebook",
    [
        tiny(),
        moved_up(tiny(), "double-test"),
        without(tiny(), "setup", "double-test", "root-hidden", "root-test"),
        duplicated(tiny(), "double", cell(blank(), "double").source),
        after(answered(double=cell(blank(), "double").source), "double-test", DOUBLE),
        after(answered(why="YOUR ANSWER HERE"), "why", new_markdown_cell(WHY)),
        retyped(tiny(), "why", "code"),
        retyped(tiny(), "why", "raw"),
    ],
    ids=["clean", "moved", "deleted", "stub again", "answer below", "prose below", "prose as code", "raw"],
)
def test_the_answers_are_found_and_tested_in_order(master, notebook, strip):
    alignment = align(strip(notebook), master)
    assert (outline(alignment), answers(alignment)) == (ORDER, [DOUBLE, ROOT_OF, WHY])
    assert not [note for note in alignment.notes if note.review]


def test_code_typed_into_a_locked_cell_is_kept_unless_it_undoes_the_teachers(master):
    steps = outline(align(answered(setup="import math\nimport cmath\nTWO = 3\ne: float = math.e"), master))
    assert steps == ["setup", "import cmath\ne: float = math.e", *ORDER[1:]]


@pytest.mark.parametrize("typed", [f"# {WHY}", f'"""{WHY}"""', f"why = {WHY!r}", WHY])
def test_a_written_answer_in_a_code_cell_is_shown_to_the_teacher(master, typed):
    alignment = align(after(answered(why="YOUR ANSWER HERE"), "why", typed), master)
    assert answers(alignment)[-1] == typed
    assert [note.text[:12] for note in alignment.notes if note.review] == ["why is blank"]


def test_a_calculation_is_not_a_written_answer(master):
    assert answers(align(after(answered(why=""), "why", "x = 2 * 3  # six"), master)) == [DOUBLE, ROOT_OF]


def test_a_copied_answer_cell_that_holds_a_helper_is_only_a_helper(master):
    alignment = align(duplicated(tiny(), "double", "two = 2"), master)
    assert outline(alignment)[1:4] == ["double", "two = 2", "double-test"]
    assert [(note.text, note.review) for note in alignment.notes] == [
        ("double appears 2 times. Copy 1 counted.", False)
    ]


def test_answers_pasted_into_one_cell_are_tested(master):
    alignment = align({"cells": [new_code_cell(f"{DOUBLE}\n{ROOT_OF}")]}, master)
    assert (alignment.belongs, outline(alignment)) == (True, ORDER)
    assert "No cell was found for why." in [note.text for note in alignment.notes if note.review]


def test_another_homework_with_the_same_cell_ids_is_flagged(master):
    notebook = tiny()
    for part in notebook.cells:
        part.source = part.source if part.metadata else "A question about something else."
    assert [note.review for note in align(notebook, master).notes] == [True]


@pytest.mark.parametrize("strip", [lambda notebook: notebook, stripped], ids=["whole", "stripped"])
@pytest.mark.parametrize("name", ["hw1", "hw2", "hw3", "hw4", "hw5", "hw6"])
def test_a_copy_with_an_earlier_wording_is_not_in_doubt_and_its_questions_are_no_answer(name, strip):
    with zipfile.ZipFile(ROOT / "tests/released/a_finished_course.zip") as course:
        earlier = nbformat.reads(course.read(f"exercises/{name}/{name}.ipynb").decode(), 4)
    slots = released_slots(read_cells(ROOT / f"exercises/{name}/{name}.ipynb"))
    (essay,) = (slot.name for slot in slots if slot.is_answer and not slot.released.is_code)
    cell(earlier, essay).source = "YOUR ANSWER HERE"

    alignment = Alignment(parse_cells(as_bytes(strip(earlier)), name), slots)
    assert [note.text for note in alignment.notes if note.review or "was kept" in note.text] == []
    assert [step.answered for step in alignment.steps if step.name == essay] == [False]

    typed = "Squeezing harder helps only when the line between the contacts lies inside both friction cones."
    earlier.cells[earlier.cells.index(cell(earlier, essay)) - 1].source += f"\n\n{typed}"
    alignment = Alignment(parse_cells(as_bytes(strip(earlier)), name), slots)
    assert typed in answers(alignment)[-1]


def test_the_blank_assignments_of_release_8e592dd_have_no_answer_and_are_not_in_doubt():
    with zipfile.ZipFile(ROOT / "tests/released/blank_exercises.zip") as released:
        earlier = {name.removesuffix(".ipynb"): released.read(name) for name in released.namelist()}
    assert len(earlier) == 17
    for name, notebook in earlier.items():
        slots = released_slots(read_cells(ROOT / f"exercises/{name}/{name}.ipynb"))
        alignment = Alignment(parse_cells(notebook, name), slots)
        assert (alignment.answers, [note for note in alignment.notes if note.review]) == (0, []), name


def test_a_stub_with_another_comment_is_still_blank(master):
    stub = cell(blank(), "double").source.replace("(x):", "(x):  # x is a number")
    assert answers(align(answered(double=stub), master)) == [ROOT_OF, WHY]


@settings(max_examples=repeats(100))
@given(st.lists(st.integers(0, 13), max_size=20), st.booleans())
def test_however_cells_are_shuffled_each_test_runs_once_after_its_answer(master, picks, strip):
    notebook = tiny()
    pool = [*notebook.cells, new_code_cell("mine = 1"), new_markdown_cell("A note."), cell(blank(), "root")]
    notebook.cells = [pool[pick] for pick in picks]
    steps = outline(align(stripped(notebook) if strip else notebook, master))
    assert sorted(step for step in steps if step in ORDER) == sorted(ORDER)
    for answer, test in [("setup", "double"), ("double", "double-test"), ("root", "root-test")]:
        assert steps.index(answer) < steps.index(test)
    assert steps.count("mine = 1") == picks.count(11) or 10 not in picks  # it may stand in for the prose


@given(st.lists(st.sampled_from(["<", "img", "/", "]", "(", ":", "[", "javascript", " ", "attachment:"])))
def test_a_students_markdown_holds_no_tag_or_link(pieces):
    text = inert_markdown("".join(pieces))
    assert not [part for part in ("<i", "</", "<j", "](j", "]:") if part in text]
