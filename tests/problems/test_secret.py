"""The problems that a secret draws, and the statements that students get of them."""

import io
import json
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from grasp_edu.course.notebooks import Cell
from grasp_edu.course.stamps import UNSTAMPED, kinds_in, stamp_in, stamped
from grasp_edu.errors import GraspError
from grasp_edu.plots.scene import Picture
from grasp_edu.plots.still import Still, draw_picture
from grasp_edu.problems import generators, secret
from grasp_edu.problems.recording import Statement
from grasp_edu.problems.secret import KEY_FILE, STATEMENTS_FILE, Secret, SheetKey
from grasp_edu.problems.sheet import Sheet
from tests.cases import sweep
from tests.problems.sheets import SHEETS, kinds, points, worked

KEY = Secret("5e" * 32, 6, {}).key_of("own1")


@pytest.mark.parametrize("name", sweep(SHEETS, keep="own1"))
def test_the_statements_are_enough_to_solve_a_sheet_and_only_the_key_marks_it(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / STATEMENTS_FILE).write_bytes(KEY.statements([kind.name for kind in kinds(name)]))
    solved = {student: worked(name, student, KEY.stamp) for student in ("", "ab1", "ab2", "ab3")}
    with pytest.raises(GraspError, match="Only `grasp-edu grade`"):
        solved["ab1"][name].score(1, "ab1", solved["ab1"]["answer_1"], 1)

    (tmp_path / KEY_FILE).write_bytes(KEY.as_json())
    for student, names in solved.items():
        for number, worth in enumerate(points(name), 1):
            names[name].check(number, student, names[f"answer_{number}"])
            assert names[name].score(number, student, names[f"answer_{number}"], worth) == worth


def test_the_statements_hold_no_answer_and_no_seed():
    archive = zipfile.ZipFile(io.BytesIO(KEY.statements(list(generators()))))
    for member in archive.namelist():
        assert KEY.seed.encode() not in archive.read(member)
        for line in archive.read(member).splitlines():
            assert set(json.loads(line)) == {"text", "givens", "picture", "asks", "is_design", "reread"}


def test_a_secret_keeps_its_numbers_in_every_version_of_the_library():
    key = Secret("5e" * 32, 500, {}).key_of("own1")
    assert (key.stamp, key.problem("sizing_job", "ab123").answer_text) == (
        "2659e569e6ec",
        "squeeze = 15.06 N, acceleration = 5.208 m/s²",
    )


def test_the_numbers_depend_on_the_secret_and_on_the_assignment():
    keys = [Secret(seed * 32, 500, {}).key_of(name) for seed in ("5e", "5f") for name in ("own1", "own2")]
    problems = [key.problem("net_wrench", "ab123") for key in keys]
    problems.append(generators()["net_wrench"].problem("sheet", "ab123"))
    assert len({problem.answer for problem in problems}) == 5
    assert len({key.stamp for key in [*keys, SheetKey(keys[0].seed, 499)]}) == 5


def test_a_sheet_never_repeats_a_drill(monkeypatch):
    first = KEY.problem("sizing_job", "ab123")
    monkeypatch.setattr(secret, "_drill_statements", lambda kind: {first.statement})
    assert KEY.problem("sizing_job", "ab123").givens != first.givens


@pytest.mark.parametrize(
    "kind",
    [
        name if name == "cage_for_all" else pytest.param(name, marks=pytest.mark.sweep)
        for name in generators()
    ],
)
def test_a_recorded_picture_looks_like_the_original(kind):
    original = Statement.of(KEY.problem(kind, "ab123"), "")
    recorded = Statement.from_json(json.loads(json.dumps(original.as_json())))
    stills = (Still(draw_picture(Picture([each.picture()])), "") for each in (original, recorded))
    one, other = (np.asarray(Image.open(io.BytesIO(still.png())).convert("L"), float) for still in stills)
    assert np.mean(np.abs(one - other) > 64) < 0.002
    assert recorded.picture().alt == original.picture().alt


def test_a_sheet_without_its_statements_says_where_they_belong(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for content in (None, b"damaged", SheetKey("another", 1).statements(["sizing_job"])):
        if content:
            (tmp_path / STATEMENTS_FILE).write_bytes(content)
        with pytest.raises(GraspError, match="must be beside the notebook"):
            Sheet("sizing_job", numbers=KEY.stamp).givens(1, "ab123")


@pytest.mark.parametrize("content", ["", "[]", '{"seed": "5e", "versions": 500, "handed_out": {}}'])
def test_a_damaged_secret_is_refused(tmp_path, content):
    (tmp_path / secret.SECRET_FILE).parent.mkdir()
    (tmp_path / secret.SECRET_FILE).write_text(content)
    with pytest.raises(GraspError, match="is damaged"):
        Secret.read(tmp_path)


@given(
    before=st.sampled_from(["", "%matplotlib inline\n", "μ = 'é'; ", "# Sheet('no')\n"]),
    gap=st.sampled_from([" ", "\n    ", "  # the numbers (é)\n"]),
    end=st.sampled_from([")", ",\n)", "  # done)\n)"]),
    stamps=st.lists(st.sampled_from(["public", "0123456789ab", UNSTAMPED]), min_size=1, max_size=3),
)
def test_a_stamp_can_be_written_read_and_removed_however_the_cell_is_laid_out(before, gap, end, stamps):
    source = original = f"from grasp_edu.problems.sheet import Sheet\n{before}own = Sheet('a',{gap}'b'{end}"
    for stamp in stamps:
        source = stamped(source, stamp)
        assert (stamp_in([Cell(source)]), kinds_in([Cell(source)])) == (stamp, ["a", "b"])
    assert stamped(source, UNSTAMPED) == original
