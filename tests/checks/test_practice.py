import pytest

from grasp_edu.checks import practice


@pytest.mark.parametrize(
    ("question", "answer", "words"),
    [
        ("00.1", 0, "open"),
        ("00.2", 0.5, "marginal"),
        ("01.1", 1 / 7, "tilted"),
        ("01.2", (2, -6, -0.06), "sign"),
        ("01.3", (1, 0, 0), "does not turn"),
        ("02.1", (-1, 0, 0.03), "−90°"),
        ("02.3", -0.07, "subtract"),
        ("02.4", (10, 0, 10, 0), "not (0, 0, −0.2)"),
        ("02.4", (-10, 0, -10, 0), "is a pull"),
        ("02.4", (4, 3.5, 4, 3.5), "only 2 N of friction"),
        ("03.2", 11.5, "Two fingers share"),
        ("03.3", 11.79, "safety factor"),
        ("10.1", 7, "only two freedoms"),
        ("10.2", 222, "average wait"),
        ("10.3", [(0.01, -0.03), (0.03, 0.01), (-0.01, 0.03), (-0.03, -0.01)], "still move"),
        ("10.3", [(-0.01, -0.03), (0.03, 0.01), (0.01, 0.03), (-0.03, -0.01)], "margin of 0.213"),
        ("11.1", 0.0228, "radians"),
        ("11.2", 11.55, "half of that"),
        ("11.3", 87.3, "whole range"),
        ("12.1", 35, "no turn"),
        ("12.2", 4.79, "half-width"),
        ("12.3", 2.87, "a 1U"),
        ("12.3", 1.27, "a 12U"),
        ("12.3", 2.12, "easier direction"),
        ("13.1", 0.53, "leaves out the spin"),
        ("13.2", 15, "last chance"),
        ("13.3", 1302, "own 10 mm/s"),
    ],
)
def test_a_usual_slip_is_named(question, answer, words, capsys):
    practice(question, answer)
    reply = " ".join(capsys.readouterr().out.split())
    assert "Not yet." in reply
    assert words in reply


@pytest.mark.parametrize(
    ("question", "answer"), [("01.1", 0.548), ("01.3", (7, 0.06, -2)), ("02.2", (10, 0, 10, 0))]
)
def test_a_fair_answer_is_accepted(question, answer, capsys):
    practice(question, answer)
    assert "Correct" in capsys.readouterr().out
