import numpy as np
import pytest

import grasp_edu as ge
from grasp_edu import demos
from grasp_edu.plots.marks import Path


def test_the_bead_goes_from_open_through_marginal_to_closed():
    demo = demos.PushDemo()
    for tip, tone in [((-0.9, 0.4), "open"), ((-1, -0.2), "marginal"), ((-0.6, -0.7), "closed")]:
        demo.drag("push 2", np.array(tip))
        assert demo.picture().tone == tone
    for action, count in [(demo.add_push, 6), (demo.remove_push, 1)]:
        for _ in range(7):
            demo.update(action)
        assert len(demo.pushes) == count


@pytest.mark.parametrize("shape", ["ellipse", "cup"])
def test_every_green_strip_of_the_map_is_a_closed_pinch(shape):
    demo = demos.PinchMapDemo(shape)
    strips = [mark for mark in demo.picture().scenes[1].marks if isinstance(mark, Path) and mark.fill]
    assert len(strips) > 20
    for strip in strips:
        demo.press("map", np.mean(strip.points, axis=0))
        assert ge.force_closure(demo.grasp)


def test_a_clamp_on_the_corner_locks_the_nest():
    demo = demos.EscapeDemo()
    demo.add_finger()
    assert "slide" in demo.picture().headline
    demo.drag("finger 3", np.array([0.05, 0.04]))
    assert demo.picture().headline.startswith("Form closure")


def test_the_challenge_can_be_won_and_gives_the_students_grasp_back():
    demo = demos.ChallengeDemo()
    mine = demo.grasp.points
    assert ge.epsilon(demo.grasp) < demo.target
    demo.swap()
    assert ge.epsilon(demo.grasp) > demo.target + 0.05
    demo.swap()
    assert demo.grasp.points == pytest.approx(mine)


@pytest.mark.parametrize("solid", ["box", "sphere", "cylinder"])
def test_only_two_hard_fingers_fail_in_space(solid):
    demo = demos.SpaceDemo()
    demo.solid_menu.value = solid
    assert "spin about an axis along (1, 0, 0)" in demo.picture().caption
    for hand in ("two soft fingers", "three hard fingers"):
        demo.hand_menu.value = hand
        assert demo.picture().tone == "closed"


def test_errors_cost_the_best_grasp_on_paper_its_lead():
    demo = demos.RobustnessDemo()
    assert "lower ε stays closed more often" in demo.picture().headline
    demo.position.value = 0
    assert "cannot tell" in demo.picture().headline
