import re

import nbformat

from grasp_edu import demos
from tests.cases import ROOT
from tests.demos.try_this.reader import Reader, by_mouse_and_keyboard


def lifted(reader):
    reader.watch("Lift")
    ending = reader.headline.split(":")[0]
    reader.push("Back")
    return ending


def test_step_1_three_shakes_give_three_outcomes_with_one_epsilon():
    reader, words = Reader(demos.LiftDemo()), set()
    for shake, ending in [(5, "Holds"), (8, "Reseats"), (20, "Escapes")]:
        reader.slide("Shake", shake)
        assert lifted(reader) == ending
        words.add(reader.words)
    assert len(words) == 1


def test_step_2_the_squeeze_from_the_formula_holds_and_a_little_less_does_not():
    reader = Reader(demos.LiftDemo(shake=20))
    assert 2.9 < 0.1 * (9.81 + 20) / (2 * 0.5) < 3
    for force, ending in [(3, "Holds"), (2.7, "Reseats")]:
        reader.slide("Squeeze", force)
        assert lifted(reader) == ending


@by_mouse_and_keyboard
def test_step_3_a_finger_underneath_carries_what_friction_cannot(mouse):
    reader = Reader(demos.LiftDemo(force=2.7, shake=20))
    reader.slide("Shake", 0)
    reader.slide("Squeeze", 0.8)
    for places, ending in [([], "Escapes"), ([(0, 0.03), (0, -0.03)], "Holds")]:
        for finger, place in enumerate(places):
            reader.move_finger(finger, place, mouse)
        assert reader.verdict == "closed"
        assert lifted(reader) == ending


def test_with_a_total_of_4_newtons_the_control_still_passes_and_epsilon_predicts_less_well(capsys):
    cells = {cell.id: cell for cell in nbformat.read(ROOT / "lessons/16_squeeze_and_shake.ipynb", 4).cells}
    names = {}
    for name in ("imports", "pinch", "control", "balanced", "scores", "pairs"):
        exec(cells[name].source.replace("total = 6", "total = 4"), names)
    printed = capsys.readouterr().out
    assert "balanced pushes, no load: 0 of 60 move" in printed
    with_4, with_6 = (
        int(re.search(r"ε ranks (\d+)%", text)[1]) for text in (printed, cells["pairs"].outputs[0].text)
    )
    assert 50 < with_4 < with_6 - 5
