import numpy as np
from pytest import approx

from grasp_edu.demos.cubesat import CatchDemo, ZoneDemo
from tests.demos.try_this.reader import Reader


def headline(demo):
    return demo._canvas.frame["headline"]


def test_the_portraits_dot_follows_the_body_and_moves_it():
    demo = ZoneDemo()
    demo.update(demo.recenter)
    demo.update(lambda: demo.drag("satellite", np.array([0, 0.047])))
    assert headline(demo) == "Not captured: a corner in the zone."
    dot = np.array(demo.picture().scenes[-1].marks[-1].at)
    demo.update(demo.recenter)
    assert headline(demo) == "Captured."
    demo.update(lambda: demo.press("portrait", dot))
    assert demo.pose == approx([0, 0.047, 0])
    demo.update(lambda: demo.drag("turn", demo.pose[:2] + np.array([0.01, 0.01])))
    assert demo.pose[2] == approx(np.pi / 4)


def test_a_handle_that_is_held_off_its_middle_does_not_jump():
    demo = ZoneDemo(style="corner")
    for target, grip in [("satellite", np.array([0.004, -0.005])), ("turn", np.array([0.03, 0.006]))]:
        demo.recenter()
        demo.press(target, grip)
        demo.drag(target, grip)
        assert demo.pose == approx([0, 0, 0])


def test_playing_rewinds_runs_to_the_end_and_stops():
    demo = CatchDemo()
    player = Reader(demo).player
    player.playing = True
    assert headline(demo) == "Closing: the body is in the zone."
    demo.progress.value = 90
    for _ in range(5):
        player.value += 1
    assert (demo.progress.value, player.playing) == (100, False)
    assert headline(demo).startswith("Missed")
