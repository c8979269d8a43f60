"""The playground's Squeeze button, and the simulated catch."""

import sys

import pytest

from grasp_edu import demos, simulation
from grasp_edu.demos import playground
from grasp_edu.demos.cubesat import CatchDemo
from tests.demos.try_this.reader import Reader

LEVEL = [(-0.04, 0), (0.04, 0)]
# In force closure, but three equal pushes move the block.
UNBALANCED = [(-0.04, 0.018), (0.04, 0.005), (0.026, 0.03)]


@pytest.mark.parametrize(
    "demo, ending",
    [
        (
            lambda: demos.Playground(),
            "Reseats: the object moves, and then stops between the fingers. "
            "The object moves by 0 mm, and turns by 12°",
        ),
        (lambda: demos.Playground(fingers=LEVEL), "Holds"),
        (lambda: demos.Playground("wedge", [(-0.03, 0), (0.03, 0)]), "Escapes"),
        (lambda: demos.Playground(fingers=LEVEL[:1]), "Escapes"),
        (lambda: demos.EpsilonDemo(), "Holds"),
    ],
)
def test_squeeze_plays_to_the_outcome_and_back_returns_to_the_verdict(demo, ending):
    reader = Reader(demo())
    before = reader.frame
    reader.watch("Squeeze")
    assert reader.words.startswith(ending)
    reader.push("Back")
    assert reader.frame == before


def test_a_closed_grasp_that_moves_is_explained():
    reader = Reader(demos.LiftDemo(force=0.5))
    reader.watch("Lift")
    assert reader.words.startswith("Escapes")
    assert reader.words.endswith("this load needs a harder squeeze or more friction.")


@pytest.mark.parametrize(
    "demo, button",
    [
        (lambda: demos.Playground(fingers=UNBALANCED, mu=0.5), "Squeeze"),
        (lambda: demos.EpsilonDemo(fingers=UNBALANCED), "Squeeze"),
        (lambda: demos.LiftDemo(fingers=UNBALANCED, force=5), "Lift"),
    ],
)
def test_balanced_pushes_hold_a_closed_grasp_that_equal_pushes_move(demo, button):
    reader = Reader(demo())
    reader.watch(button)
    assert reader.verdict != "closed"
    assert "Pushes to “balanced”" in reader.words
    reader.choose("Pushes", "balanced")
    reader.watch(button)
    assert reader.words.startswith("Holds: the object stays where it was. The balanced pushes are")


def test_an_open_grasp_has_no_balanced_pushes_to_try():
    reader = Reader(demos.Playground())
    reader.choose("Pushes", "balanced")
    reader.watch("Squeeze")
    assert "Balanced pushes need force closure, so each finger pushes with 10 N." in reader.words


def test_it_pauses_and_scrubs():
    reader = Reader(demos.Playground())
    reader.slide("Scrub", 30)
    early, player = reader.frame, reader.player
    player.set_state({"value": 5})
    assert reader.frame == early
    reader.slide("Scrub", 100)
    assert reader.headline.startswith("Reseats")
    reader.slide("Scrub", 30)
    assert reader.frame == early


@pytest.mark.parametrize(
    "change",
    [
        lambda reader: reader.slide("Friction", 0.6),
        lambda reader: reader.choose("Shape", "disc"),
        lambda reader: reader.push("Add finger"),
        lambda reader: reader.tap("finger 0", "up"),
    ],
)
def test_any_change_to_the_grasp_ends_the_film(change):
    reader = Reader(demos.Playground())
    reader.push("Squeeze")
    reader.slide("Scrub", 50)
    change(reader)
    assert "Margin" in reader.words
    assert (reader.demo.trial, reader.player.playing) == (None, False)


def test_a_redraw_runs_no_simulation_and_judges_the_grasp_once(monkeypatch):
    reader, judged, judge = Reader(demos.Playground()), [], playground.force_closure
    monkeypatch.setattr(simulation, "squeeze", None)
    monkeypatch.setattr(playground, "force_closure", lambda g: judged.append(g) or judge(g))
    reader.slide("Friction", 0.6)
    assert (reader.verdict, len(judged)) == ("closed", 1)


def test_without_the_engine_the_demos_say_so_and_go_on_working(monkeypatch):
    monkeypatch.setitem(sys.modules, "mujoco", None)
    reader = Reader(demos.Playground())
    for start in (lambda: reader.push("Squeeze"), lambda: reader.slide("Scrub", 50)):
        start()
        assert "needs the MuJoCo engine" in reader.demo._canvas.frame["caption"]
        reader.slide("Friction", reader.demo.friction.value + 0.01)
        assert reader.verdict == "open"
    assert "only a sketch. This needs the MuJoCo" in Reader(CatchDemo(speed=1)).words


def test_the_catch_film_says_when_the_simulation_overrules_the_first_touch():
    reader = Reader(CatchDemo("1U", speed=19))
    assert reader.headline == "Missed: it was in the zone at the first touch, but did not stay there."
    reader.slide("Drift", 15)
    assert reader.headline.startswith("Caught")
