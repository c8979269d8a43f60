"""A teacher hands out the course so far, and adds an assignment."""

import json
import shutil

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell

from grasp_edu.cli import main
from grasp_edu.course.exam import drilled_lessons
from grasp_edu.course.handing_out.folder import WRITTEN
from grasp_edu.course.outline import read_outline
from tests.cases import ROOT
from tests.course.grading.classroom import notebook_of, write_files


@pytest.fixture
def clone(tmp_path, monkeypatch):
    for name in ("lessons", "solutions"):
        shutil.copytree(ROOT / name, tmp_path / "clone" / name)
    for name in ("nbgrader_config.py", "course.toml"):
        shutil.copy(ROOT / name, tmp_path / "clone")
    monkeypatch.chdir(tmp_path / "clone")
    return tmp_path / "clone"


def test_a_hand_out_holds_nothing_later_and_goes_back_among_the_teachers_files(clone, tmp_path):
    out = tmp_path / "out"
    assert main(["release", "--through", "hw2", "--to", str(out)]) == 0
    assert read_outline(out).units == read_outline(clone).through("hw2").units
    assert not [*out.rglob("*hw3*"), *out.rglob("07_*"), *out.rglob("checks/lessons/berthing.py")]
    assert "Homework 2](" in (out / "lessons/06_form_closure.ipynb").read_text(encoding="utf-8")
    for path in out.rglob("*.ipynb"):
        text = path.read_text(encoding="utf-8")
        assert not any(words in text for words in ("BEGIN SOL", "BEGIN HID", "07_epsilon", "**berthing**"))

    own = [out / "README.md", out / "exercises/hw2/hints.txt"]
    for path in own:
        path.write_text("mine")
    assert main(["release", "--through", "hw1", "--to", str(out), "--withdraw"]) == 0
    assert [path.read_text() for path in own] == ["mine", "mine"]
    assert not [*out.rglob("hw2.ipynb"), *out.glob("library/**/hw2")]
    assert "closure (not out yet)" in (out / "lessons/03_internal_forces.ipynb").read_text(encoding="utf-8")
    for bad in (".", "..", "lessons/out"):
        assert main(["release", "--through", "hw1", "--to", bad]) == 2


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def test_a_fix_to_an_earlier_week_goes_out_and_withdraws_nothing(clone, tmp_path, capsys):
    out, master = tmp_path / "out", clone / "solutions/hw1/hw1.ipynb"
    assert main(["release", "--through", "hw2", "--to", str(out)]) == 0
    before = files_in(out)
    write_files(out, {"lessons/.00_start.ipynb.0123abcd.partial": "left by a run that was killed"})
    master.write_text(master.read_text().replace("## Hand in", "## Hand in, as corrected"))
    # A unit that is moved in between was never out, so it must not go out now.
    outline = (clone / "course.toml").read_text().split("[[unit]]")
    outline[3:5] = outline[4], outline[3]
    (clone / "course.toml").write_text("[[unit]]".join(outline))
    assert main(["release", "--through", "hw1", "--to", str(out)]) == 0
    after = files_in(out)
    assert after.keys() == before.keys()
    changed = {name for name in after if after[name] != before[name]}
    assert changed == {"exercises/hw1/hw1.ipynb", WRITTEN, "library/released.txt"}
    assert "unless you add --withdraw: 04_force_closure," in capsys.readouterr().out
    assert main(["release", "--through", "hw1", "--to", str(out), "--check"]) == 0


def test_only_what_the_released_notebooks_need_goes_out_and_the_rest_is_named(clone, tmp_path, capsys):
    own = notebook_of(
        new_markdown_cell("![](figures/cone.png) [More](03b_more.ipynb) [Skipped](42_skipped.ipynb)"),
        new_code_cell("np.loadtxt('data/pushes.csv')"),
    )
    needed = ["lessons/figures/cone.png", "lessons/data/pushes.csv"]
    strays = ["lessons/03_internal_forces_answers.md", "lessons/03b_mine.md", "lessons/data/marks.csv"]
    strays += ["solutions/hw1/rubric.md", "solutions/hw1/worked.py"]
    write_files(clone, dict.fromkeys(needed + strays, "Answers = 42") | {"lessons/03b_mine.ipynb": own})
    scratch = notebook_of(new_code_cell("Answers = 42"))
    notebooks = ["lessons/03b_more", "lessons/42_skipped", "lessons/draft", "solutions/hw1/Untitled"]
    write_files(clone, {f"{name}.ipynb": scratch for name in notebooks})
    outline = (clone / "course.toml").read_text()
    (clone / "course.toml").write_text(
        outline.replace('"03_internal_forces"', '"03_internal_forces", "03b_mine"')
    )

    assert main(["release", "--through", "hw1", "--to", "../out"]) == 0
    sent = [name for name, content in files_in(tmp_path / "out").items() if b"Answers = 42" in content]
    assert sorted(sent) == sorted([*needed, "lessons/03b_more.ipynb"])
    said = dict(line.split(": ", 1) for line in capsys.readouterr().out.splitlines() if ": " in line)
    assert set(sent) <= set(said["Files that they use or link to"].split(", "))
    left_out = said["Left out, since nothing that is released uses them or links to them"].split(", ")
    assert sorted(left_out) == sorted([*strays, "lessons/draft.ipynb", "solutions/hw1/Untitled.ipynb"])
    assert said["Left out, since course.toml does not list them"] == "42_skipped"


def test_an_exam_is_not_written_into_a_hand_out(clone, capsys):
    assert main(["release", "--through", "00", "--to", "../out"]) == 0
    assert main(["exam", "--through", "hw1", "--versions", "1", "--out", "../out/midterm"]) == 2
    assert "which students can read" in capsys.readouterr().err


def test_a_new_assignment_goes_from_release_to_marks(clone, tmp_path, capsys):
    (clone / "course.toml").unlink()
    assert [main(["new", name]) for name in ("quiz", "Quiz", "../quiz")] == [0, 2, 2]
    assert main(["release", "--through", "quiz", "--to", "../out"]) == 0
    assert main(["lab", "../mine", "--from", "../out", "--copy-only"]) == 0
    shutil.rmtree(tmp_path / "out")
    folder = tmp_path / "mine/exercises/quiz"
    blank = (folder / "quiz.ipynb").read_text()
    (folder / "judges.py").write_text("")
    (folder / "quiz.ipynb").write_text(
        blank.replace("raise NotImplementedError()", "return np.degrees(np.arctan(mu))")
    )
    assert main(["check", str(folder)]) == 1
    assert "the angle is in degrees" in capsys.readouterr().out

    (clone / "class").mkdir()
    (clone / "class/ada.ipynb").write_text(
        blank.replace("raise NotImplementedError()", "return np.arctan(mu)")
    )
    assert main(["grade", "quiz", "class"]) == 0
    assert "ada,quiz,8,10" in (clone / "grades/quiz/grades.csv").read_text(encoding="utf-8-sig")


def test_wrong_points_and_a_solution_in_a_helper_are_refused(clone, capsys):
    master, words = clone / "solutions/hw1/hw1.ipynb", ["release", "--through", "hw1", "--to", "../out"]
    (master.parent / "helper.py").write_text("### BEGIN SOLUTION")
    assert main(words) == 2
    assert "helper.py marks a part as hidden" in capsys.readouterr().err
    notebook = json.loads(master.read_bytes())
    next(cell for cell in notebook["cells"] if cell["id"] == "hw1-q1-hidden")["metadata"]["nbgrader"][
        "points"
    ] = 5
    master.write_text(json.dumps(notebook))
    assert main(words) == 2
    assert "hw1-q1-hidden is worth 5 points" in capsys.readouterr().err


def test_a_needed_file_that_waits_for_a_later_lesson_is_named(clone, capsys):
    lesson = notebook_of(new_code_cell("np.loadtxt('07_epsilon/pushes.csv')"))
    write_files(clone, {"lessons/00_start.ipynb": lesson, "lessons/07_epsilon/pushes.csv": "1"})
    assert main(["release", "--through", "00", "--to", "../out", "--check"]) == 1
    assert "needs lessons/07_epsilon/pushes.csv, which waits" in capsys.readouterr().out


def test_an_exam_covers_what_the_lessons_teach_whatever_their_numbers(clone):
    write_files(clone, {"lessons/12_suction.ipynb": notebook_of(new_markdown_cell("# Suction"))})
    (clone / "lessons/19_friction_patches.ipynb").rename(clone / "lessons/09b_patches.ipynb")
    assert drilled_lessons(clone, ["01_contacts", "09b_patches", "12_suction"]) == ["01", "19"]
