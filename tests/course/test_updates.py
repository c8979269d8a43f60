"""A fix reaches started work, and nothing of the student's is lost."""

import copy
import itertools
import json
import random
import shlex
import shutil
import zipfile
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from grasp_edu import GraspError
from grasp_edu.course.merging.fingerprints import fingerprints_of, text_of
from grasp_edu.course.merging.notebook import merge
from grasp_edu.course.workspace import MANIFEST, NEWS, copy_course
from tests.cases import ROOT
from tests.course.grading.classroom import cell, tiny

NAME = "exercises/sums/sums.ipynb"


def save(notebook, folder):
    (folder / NAME).parent.mkdir(parents=True, exist_ok=True)
    nbformat.write(notebook, folder / NAME)


def load(path):
    notebook = nbformat.read(path, 4)
    nbformat.validate(notebook)
    return notebook


@pytest.fixture
def started(tmp_path):
    """A student has worked in a homework, and the teacher has fixed it since."""
    source, target, mine, fixed = tmp_path / "posted", tmp_path / "mine", tiny(), tiny()
    save(tiny(), source)
    copy_course(target, source)
    cell(mine, "double").source = "def double(x):\n    return x + x"
    cell(mine, "setup").source += "\nimport cmath"
    cell(mine, "root-test").source = "assert root(16) == 4"
    mine.cells.insert(4, new_code_cell("double(21)", outputs=[new_output("stream", text="42")]))
    save(mine, target)
    fixed.cells[2].source += " It takes any number."
    cell(fixed, "double").source = "def double(number):\n    ..."
    cell(fixed, "setup").source += ", THREE"
    cell(fixed, "root-test").source = "assert root(25) == 5"
    save(fixed, source)
    return source, target


def assert_fixed_and_kept(target):
    merged = load(target / NAME)
    text = "\n".join(each.source for each in merged.cells)
    assert cell(merged, "double").source.endswith("x + x")
    assert cell(merged, "setup").source.endswith("TWO, THREE\nimport cmath")
    assert cell(merged, "root-test").source == "assert root(25) == 5"
    assert [text.count(words) for words in ("any number", "double(number)", "root(16)")] == [1, 1, 1]
    assert [each.outputs[0].text for each in merged.cells if each.source == "double(21)"] == ["42"]


def test_a_fix_arrives_once_with_a_backup_and_again_after_an_overwrite(started):
    _, target = started
    before = (target / NAME).read_bytes()
    for _ in range(2):
        assert "setup: updated, and your lines are kept in it" in copy_course(target).merged[NAME]
        assert_fixed_and_kept(target)
        assert copy_course(target).kept == [NAME]
        (target / NAME).write_bytes(before)
    assert [path.read_bytes() for path in target.glob("backups/*/*/*")] == [before]
    assert 'under "Doubling (4 points)": updated' in (target / NEWS).read_text()


def test_a_kill_at_any_write_loses_nothing(started, tmp_path, monkeypatch):
    replace = Path.replace
    for last in itertools.count():
        target, writes = shutil.copytree(started[1], tmp_path / str(last)), itertools.count()

        def dying(path, other, writes=writes, last=last):
            if next(writes) == last:
                raise KeyboardInterrupt
            return replace(path, other)

        with monkeypatch.context() as patch:
            patch.setattr(Path, "replace", dying)
            try:
                copy_course(target)
                break
            except KeyboardInterrupt:
                assert "x + x" in cell(load(target / NAME), "double").source
        copy_course(target)
        assert_fixed_and_kept(target)
    assert last >= 4


def test_work_opens_when_the_source_has_gone(started):
    source, target = started
    shutil.rmtree(source)
    assert "does not exist" in copy_course(target).unreachable
    with pytest.raises(GraspError, match="does not exist"):
        copy_course(target, source)


def test_a_zip_may_be_wrapped_but_not_leave_its_folder(started, tmp_path):
    source, target = started
    with zipfile.ZipFile(tmp_path / "week.zip", "w") as archive:
        archive.write(source / NAME, f"week 2/{NAME}")
        archive.writestr("__MACOSX/week 2/exercises/sums/._sums.ipynb", "")
    copy_course(target, tmp_path / "week.zip")
    assert_fixed_and_kept(target)
    with zipfile.ZipFile(tmp_path / "week.zip", "a") as archive:
        archive.writestr("week 2/lessons/../../../out.txt", "")
    with pytest.raises(GraspError, match="leaves its folder"):
        copy_course(target, tmp_path / "week.zip")


def test_a_library_that_differs_is_offered(started):
    source, target = started
    (source / "library/grasp_edu").mkdir(parents=True)
    shutil.copy(ROOT / "grasp_edu/errors.py", source / "library/grasp_edu")
    assert not copy_course(target).install
    (source / "library/grasp_edu/newer.py").touch()
    assert zipfile.is_zipfile(shlex.split(copy_course(target).install)[-1])


def test_a_folder_of_format_1_migrates(tmp_path):
    """The zip holds part of a folder that the first release's `lab` made, with the outputs cleared."""
    shutil.unpack_archive(ROOT / "tests/released/format_1_copy.zip", tmp_path)
    paths = sorted(tmp_path.rglob("*.ipynb"))
    for path in paths:
        notebook = load(path)
        for each in notebook.cells:
            if each.id.endswith("-answer") or "practice" in each.metadata.get("tags", []):
                each.source += f"\n# my answer to {fingerprints_of({'cells': [each]})[0].name}"
        notebook.cells.insert(3, new_markdown_cell("My note."))
        nbformat.write(notebook, path)
    written = {path: path.read_text(encoding="utf-8").count("# my answer to") for path in paths}
    assert len(copy_course(tmp_path).merged) == 3
    assert json.loads((tmp_path / MANIFEST).read_text())["format"] == 2
    for path in paths:
        merged, latest = load(path), load(ROOT / path.relative_to(tmp_path))
        pairs = zip(merged.cells, fingerprints_of(merged), strict=True)
        answers = [(each.source, seen.name) for each, seen in pairs if "# my answer to" in each.source]
        assert len(answers) == written[path] > 0
        assert all(source.endswith(f"my answer to {name}") for source, name in answers)
        ours = ("# my answer to", "**Course update.**", "My note.")
        rest = [each.source for each in merged.cells if not any(words in each.source for words in ours)]
        answered = {name for _, name in answers}
        pairs = zip(latest.cells, fingerprints_of(latest), strict=True)
        assert rest == [each.source for each, seen in pairs if seen.name not in answered]


def edited(notebook, who, rng):
    notebook, lines = copy.deepcopy(notebook), []
    for number in range(rng.randrange(1, 7)):
        line, place = f"{who}_{number} = 1", rng.randrange(len(notebook.cells))
        chosen, action = notebook.cells[place], rng.choice(["append", "replace", "add", "delete", "move"])
        if action in ("append", "replace"):
            kept = chosen.source.split("\n")
            chosen.source = "\n".join([*(kept if action == "append" else kept[:-1]), line])
        elif action == "add":
            notebook.cells.insert(place, new_code_cell(line))
        else:
            notebook.cells.pop(place)
            notebook.cells += [chosen] if action == "move" else []
        lines.append(line)
    return notebook, {line for line in lines if line in json.dumps(notebook)}


def test_random_edits_on_both_sides_all_survive():
    blank = tiny()
    for seed in range(300):
        rng = random.Random(seed)
        (mine, my_lines), (theirs, their_lines) = edited(blank, "student", rng), edited(blank, "teacher", rng)
        if seed % 3 == 0:
            for number, each in enumerate(theirs.cells):
                each.id = f"cell-{number}"
        assert list(map(text_of, merge(blank, fingerprints_of(blank), theirs).cells)) == [
            each.source for each in theirs.cells
        ], seed
        for original in (fingerprints_of(blank), None):
            cells = merge(mine, original, theirs).cells
            lines = {line for each in cells for line in text_of(each).split("\n")}
            assert my_lines | (their_lines if original else set()) <= lines, seed
            assert len({each["id"] for each in cells}) == len(cells), seed
