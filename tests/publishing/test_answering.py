"""The Python behind the site's forms, run here without a browser."""

import random
import subprocess
import sys

import pytest

from grasp_edu.checks import lessons
from grasp_edu.problems import drill, generators
from publishing.live.answering import check_drill, check_practice
from tests.cases import ROOT, repeats

ODD_NUMBERS = ["0", "1", "-1", "3", "0.03", "-0.03", "0.04", "25", "1e-300", "1e100", "-1e100"]
WITH_NUMPY_ALONE = """
import sys

class OnlyNumpy:
    def find_spec(name, *_):
        if name.partition(".")[0] not in {*sys.stdlib_module_names, "numpy", "grasp_edu", "publishing"}:
            raise ModuleNotFoundError(name)

import numpy, sysconfig
sysconfig.get_config_vars()
sys.meta_path.insert(0, OnlyNumpy)
from grasp_edu.checks.lessons import _judges
from grasp_edu.problems import generators
from publishing.live.answering import check_practice

for kind in generators().values():
    problem = kind.problem("drill", "1")
    problem.picture(), problem.judge(problem.answer)
for question in _judges():
    for text in sys.argv[1:]:
        assert check_practice(question, text)["outcome"] != "needs-install", question
"""


def test_the_generators_and_the_judges_need_numpy_alone():
    answers = ["0.3", "20", "0.5, 0", "1, 2, 3", "1, 2, 3, 4", "(-0.04, -0.02), (0.04, -0.02)"]
    answers.append("(-0.01, -0.03), (0.03, 0.01), (0.01, 0.03), (-0.03, -0.01)")
    command = [sys.executable, "-c", WITH_NUMPY_ALONE, *answers]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize(
    ("question", "text", "read"),
    [
        ("01.1", "0,548", "0.548"),
        ("07.3", "2 -7", "−5"),
        ("18.1", "420,165", "(420, 165)"),
        ("15.1", "−0,34 −0,16", "(−0.34, −0.16)"),
    ],
)
def test_the_question_chooses_between_the_readings_of_a_text(question, text, read):
    reply = check_practice(question, text)
    assert (reply["outcome"], reply["read"]) == ("right", read)


def test_a_judge_that_needs_another_package_points_to_the_install(monkeypatch):
    monkeypatch.setattr(lessons, "_judges", lambda: {"20.1": lambda _: __import__("no_such_package")})
    assert check_practice("20.1", "1")["outcome"] == check_practice("20.2", "1")["outcome"] == "needs-install"


def test_any_numbers_get_a_reply_from_every_practice_question():
    draw = random.Random(0)
    for question in lessons._judges():
        for _ in range(repeats(10)):
            numbers = draw.choices(ODD_NUMBERS, k=8)
            pairs = [f"{x}, {y}" for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
            texts = [", ".join(numbers[:count]) for count in (1, 2, 3, 4, 6)]
            for text in [*texts, "; ".join(pairs[:2]), "; ".join(pairs), "maybe", "true"]:
                assert check_practice(question, text)["words"], (question, text)


@pytest.mark.parametrize("lesson", sorted({each.lesson for each in generators().values()}))
def test_any_numbers_get_a_reply_from_every_kind_of_drill(lesson, monkeypatch):
    draw = random.Random(0)
    for number in range(1, 1 + sum(each.lesson == lesson for each in generators().values())):
        chosen = drill(lesson, number)
        monkeypatch.setattr("publishing.live.answering.drill", lambda *_, chosen=chosen: chosen)
        for _ in range(repeats(100)):
            text = ", ".join(draw.choices(ODD_NUMBERS, k=len(chosen.problem.asks)))
            assert check_drill(lesson, number, text)["words"], text
