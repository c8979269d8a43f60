import pytest

from grasp_edu.checks import practice


@pytest.mark.parametrize(
    ("question", "answer", "words"),
    [
        ("02.4", (10, 0, 10, 0), "not (0, 0, −0.2)"),
        ("02.4", (-10, 0, -10, 0), "is a pull"),
        ("02.4", (4, 3.5, 4, 3.5), "only 2 N of friction"),
        ("10.1", 7, "only two freedoms"),
        ("10.2", 222, "average wait"),
        ("10.3", [(0.01, -0.03), (0.03, 0.01), (-0.01, 0.03), (-0.03, -0.01)], "still move"),
        ("10.3", [(-0.01, -0.03), (0.03, 0.01), (0.01, 0.03), (-0.03, -0.01)], "margin of 0.213"),
        ("11.1", 0.0228, "radians"),
        ("11.2", 11.55, "half of that"),
        ("11.3", 87.3, "whole range"),
        ("12.3", 2.87, "a 1U"),
        ("12.3", 1.27, "a 12U"),
    ],
)
def test_a_usual_slip_is_named(question, answer, words, capsys):
    practice(question, answer)
    reply = " ".join(capsys.readouterr().out.split())
    assert "Not yet." in reply
    assert words in reply
