import numpy as np
import pytest

from grasp_edu import GraspError, cubesat
from grasp_edu.hands import SliderCrank


def test_the_rod_keeps_its_length_and_its_thrust_balances_the_motor():
    random = np.random.default_rng(0)
    for _ in range(50):
        crank, angles = random.uniform(0.005, 0.05), random.uniform(0.01, 3.13, 20)
        gripper = SliderCrank(crank, crank * random.uniform(1.05, 6))
        pin = crank * np.exp(1j * angles)
        rod = gripper.opening(angles) / 2 - pin
        assert abs(rod) == pytest.approx(gripper.rod)
        assert gripper.angle(gripper.opening(angles)) == pytest.approx(angles)

        # Statics alone: a rod pulls along itself, and the two rods' moments add.
        pull = gripper.force(angles, 0.3) * rod / rod.real
        assert 2 * (pin.conj() * pull).imag == pytest.approx(-0.3)
        closing = (gripper.opening(angles - 2e-6) - gripper.opening(angles + 2e-6)) / 4e-6
        assert gripper.speed(angles, 2) == pytest.approx(closing, abs=1e-8)


def test_at_a_dead_point_the_jaws_stop_and_the_force_has_no_bound():
    gripper = SliderCrank()
    assert gripper.opening(gripper.dead_points) == pytest.approx([0.16, 0.08])
    assert gripper.angle([0.16, 0.08]) == pytest.approx(gripper.dead_points, abs=1e-7)
    for angle in gripper.dead_points:
        assert (gripper.speed(angle, 5), gripper.force(angle, 0.3), gripper.force(angle, 0)) == (0, np.inf, 0)
    assert gripper.force(np.pi + 0.1, 0.3) == pytest.approx(-gripper.force(np.pi - 0.1, 0.3))


def test_our_dimensions_open_and_shut_on_a_1u_away_from_the_dead_points():
    side = cubesat.SIZES["1U"].a
    assert np.degrees(SliderCrank().angle([1.5 * side, side])) == pytest.approx([36.07, 110.49], abs=0.01)


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: SliderCrank(0.06, 0.02), "Make the rod longer than the crank"),
        (lambda: SliderCrank(0), "greater than 0"),
        (lambda: SliderCrank().angle(100), "from 0.08 to 0.16 m, and never to 100"),
        (lambda: SliderCrank().force("wide", 1), "real numbers"),
    ],
)
def test_bad_input_is_explained(call, words):
    with pytest.raises(GraspError, match=words):
        call()
