"""Nothing that students receive passes a homework question. searching.py says what is tried."""

import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest

from grasp_edu.course.outline import read_outline
from tests.cases import ROOT
from tests.checks.mutation import ASSIGNMENTS, questions

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the search forks")

PLANTED = """

def moments_too(p, f, c):
    return np.append(f.sum(axis=0), cross(p - c, f).sum())


PINS = [(45, -22), (17, 28), (37, -25), (-45, 12)]
"""


def run(*words, folder=ROOT):
    done = subprocess.run([sys.executable, *words], cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def found_in(received, assignments=(*ASSIGNMENTS, "experiment")):
    """The search runs among the received files alone, where the checks cannot reach solutions/."""
    masters = [ROOT / "solutions" / name / f"{name}.ipynb" for name in assignments]
    lines = run(Path(__file__).with_name("searching.py"), received, *masters, folder=received)
    searched = {line.split()[1] for line in lines if line.startswith("searched")}
    expected = {f"{name}-{question}" for name in assignments for question in questions(name)}
    assert searched == expected - {"experiment-q6"}  # that check tests only the form of an answer
    return [line for line in lines if line.startswith("found")]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    run("-m", "hatchling", "build", "-t", "wheel", "-t", "sdist", "-d", folder)
    shutil.unpack_archive(next(folder.glob("*.whl")), folder / "wheel", "zip")
    return folder / "wheel"


@pytest.mark.parametrize(
    "assignments",
    [
        pytest.param(["hw1"], id="hw1"),
        pytest.param([*ASSIGNMENTS, "experiment"], id="all", marks=pytest.mark.sweep),
    ],
)
def test_nothing_in_the_wheel_passes_a_question(wheel, assignments):
    assert found_in(wheel, assignments) == []


def test_the_sdist_holds_no_other_code_than_the_wheel(wheel):
    in_wheel = {path.read_bytes() for path in wheel.rglob("*") if path.is_file()}
    with tarfile.open(next(wheel.parent.glob("*.tar.gz"))) as sdist:
        code = [member for member in sdist if member.name.endswith((".py", ".ipynb", ".json"))]
        others = [
            Path(member.name).name for member in code if sdist.extractfile(member).read() not in in_wheel
        ]
    assert others == ["hatch_build.py"]


@pytest.mark.sweep
def test_nothing_in_a_hand_out_passes_a_question(tmp_path):
    course = tmp_path / "course"
    for name in ("lessons", "solutions"):
        shutil.copytree(ROOT / name, course / name)
    for name in ("course.toml", "nbgrader_config.py"):
        shutil.copy(ROOT / name, course)
    last = read_outline(course).assignments[-1]
    run("-m", "grasp_edu.cli", "release", "--through", last, "--to", tmp_path / "out", folder=course)
    assert found_in(tmp_path / "out") == []


@pytest.mark.sweep
def test_a_function_a_judges_working_and_a_design_would_be_found(wheel, tmp_path):
    leaky = shutil.copytree(wheel, tmp_path / "leaky")
    with (leaky / "grasp_edu/checks/cases.py").open("a") as cases:
        cases.write(PLANTED)
    judge = leaky / "grasp_edu/checks/hw1/sticks.py"
    working = "    verdict = abs(force[0] * normal[1] - force[1] * normal[0]) <= mu * force @ normal\n"
    judge.write_text(judge.read_text().replace("    if yours !=", f"{working}    if yours !="))
    assert [line.split()[1] for line in found_in(leaky, ["hw1", "hw2"])] == ["hw1-q1", "hw1-q2", "hw2-q6"]
