import numpy as np

import grasp_edu as ge
from grasp_edu import demos
from grasp_edu.plots.hulls import view_matrix
from tests.demos.try_this.reader import Reader, by_mouse_and_keyboard


def close_with_a_third_finger(mouse):
    reader = Reader(demos.Playground(mu=0.2))
    reader.push("Add finger")
    assert reader.verdict == "open"
    reader.move_finger(2, (-0.04, 0.02), mouse)
    return reader


@by_mouse_and_keyboard
def test_the_beads_proof_changes_as_push_2_comes_down(mouse):
    reader = Reader(demos.PushDemo())
    assert reader.frame["scenes"][1]["title"] == "The proof: no power is negative"
    if mouse:
        reader.drag("push 2", (-0.9, -1.2))
    else:
        reader.tap("push 2", "down", 20)
    assert reader.frame["scenes"][1]["title"] == "The proof: a combination that is zero"


@by_mouse_and_keyboard
def test_step_1_seen_from_the_side_the_gap_shuts_at_a_friction_of_a_half(mouse):
    reader = Reader(demos.Playground(mu=0.2))
    if mouse:
        reader.drag("hull", (0, 0.4))
    else:
        reader.tap("hull", "up", 4)
    upward = view_matrix(reader.demo.view.yaw, reader.demo.view.pitch)[1]
    assert np.abs(upward[:2]).max() < 0.01
    for mu, verdict in [(0.2, "open"), (0.49, "open"), (0.5, "marginal"), (0.51, "closed"), (1.5, "closed")]:
        reader.slide("Friction", mu)
        assert reader.verdict == verdict
        gap = (ge.primitive_wrenches(reader.demo.grasp) @ upward).min()
        assert (gap > 0.005) == (verdict == "open")


@by_mouse_and_keyboard
def test_step_2_a_third_finger_closes_the_grasp_with_a_clockwise_moment(mouse):
    reader = close_with_a_third_finger(mouse)
    assert reader.verdict == "closed"
    moments = ge.primitive_wrenches(reader.demo.grasp)[:, 2]
    assert moments[:4].min() > 0 > moments[4:].min()


def test_step_3_an_extra_finger_never_lowers_the_margin():
    reader = close_with_a_third_finger(mouse=True)
    margins = []
    for count in range(3, 9):
        if count > 3:
            reader.push("Add finger")
        margins.append(float(reader.words.split()[-1].rstrip(".")))
    assert len(reader.demo.positions) == 8
    assert margins == sorted(margins)
    assert margins[-1] > margins[0] > 0
