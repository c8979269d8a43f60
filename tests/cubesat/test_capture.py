import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pytest import approx
from scipy.integrate import solve_ivp

import grasp_edu as ge
from grasp_edu.cubesat import PAIRINGS, Capture, attempt, capture_probability, impact, pairing
from tests.cases import repeats
from tests.cubesat import polygons

SIDE, CORNER = Capture(0.1, 0.1, 0.01), Capture(0.1, 0.1, 0.01, "corner")
every_capture = pytest.mark.parametrize(
    "c",
    [
        Capture(a, b, tip, style, opening)
        for style in ("side", "corner")
        for a, b, tip, opening in [
            (0.1, 0.1, 0.01, None),
            (0.21, 0.21, 0.05, None),
            (0.1, 0.2263, 0.01, None),
            (0.2, 0.12, 0.06, 0.25),
            (0.1, 0.13, 0.04, 0.5),
        ]
    ],
    ids=lambda c: f"{c.style}-{c.a}-{c.b}",
)


@every_capture
def test_the_formulas_agree_with_polygons(c):
    rng = np.random.default_rng(0)
    poses = rng.uniform(-1.3, 1.3, (1500, 3)) * c.limits()
    poses[:, 2] += rng.choice([0, 0, 0, 1, -1, 2, 7], len(poses)) * np.pi / 2
    expected = [polygons.captured(c, pose) for pose in poses.tolist()]
    assert 30 < sum(expected) < 1400
    assert c.contains(*poses.T).tolist() == expected
    for axis, along in enumerate("xy"):
        low, high = c.portrait(poses[:, 2], along, poses[:, 1 - axis])
        assert ((low <= poses[:, axis]) & (poses[:, axis] <= high)).tolist() == expected


@every_capture
def test_each_limit_is_the_edge_of_the_zone(c):
    for pose in np.diag(c.limits()):
        assert c.contains(*pose) and c.contains(*-pose)
        assert all(polygons.captured(c, share * pose) for share in (0.9999, -0.9999))
        assert not all(polygons.captured(c, share * pose) for share in (1.0001, -1.0001))


@pytest.mark.parametrize(
    ("c", "pose", "verdict"),
    [
        (SIDE, (0, 0.01, 0.3), "captured"),
        (SIDE, (0, 0.06, 0), "outside the zone"),
        (SIDE, (1, 0, 0), "outside the zone"),
        (SIDE, (0, 0.052, 0.6), "adjacent faces"),
        (SIDE, (0, 0.035, 0.3), "a corner in the zone"),
        (SIDE, (0, 0, np.pi / 4), "a corner in the zone"),
        (SIDE, (-0.026, 0, 0), "a tip inside the body"),
        (CORNER, (0, 0, np.pi / 2), "captured"),
        (CORNER, (0, 0.08, 0), "outside the zone"),
        (CORNER, (0, 0.01, 0), "adjacent faces"),
        (CORNER, (0, 0, 0.3), "opposite faces"),
        (CORNER, (0, 0.003, 0.03), "one corner only"),
        (CORNER, (0.005, 0, 0), "a tip inside the body"),
        (CORNER, (0, 0.05, np.pi / 4), "the wrong corners"),
        (Capture(0.1, 0.2, 0.01, "corner"), (0, 0, 2 * np.arctan(2)), "the wrong corners"),
    ],
)
def test_verdicts(c, pose, verdict):
    assert c.verdict(*pose) == verdict


def test_contains_broadcasts():
    assert SIDE.contains([[0], [0.03]], [0, 0.04, 0.05], 0).tolist() == [[True, True, False], [False] * 3]
    assert SIDE.contains([], 0, 0).shape == (0,)
    assert SIDE.contains(0, 0, 0) is True


@every_capture
def test_the_exit_time_is_the_first_moment_outside(c):
    assert c.exit_time() == np.inf
    for speed, spin, accel, spin_accel in np.random.default_rng(1).normal(0, [0.02, 0.1, 0.05, 0.3], (8, 4)):
        t = c.exit_time(speed, spin, accel, spin_accel) * np.r_[np.linspace(0.01, 0.99999, 25), 1.00001]
        poses = np.transpose([0 * t, speed * t + accel * t**2 / 2, spin * t + spin_accel * t**2 / 2])
        assert [polygons.captured(c, pose) for pose in poses.tolist()] == [True] * 25 + [False]


@pytest.mark.parametrize("speed", [1e-200, 1e-9, 1e9, 1e100])
def test_exit_times_at_extreme_speeds(speed):
    assert SIDE.exit_time(speed) * speed == approx(0.045)
    assert SIDE.exit_time(accel=-speed) * speed**0.5 == approx(0.3)


@settings(max_examples=repeats(25))
@given(st.floats(0.5, 30), st.floats(100, 1e6), st.sampled_from([0, 0.5, 1]) | st.floats(0, 3))
def test_impact_agrees_with_an_integrated_spring_and_damper(mass, stiffness, damping):
    def force(s, rate):
        return stiffness * s + 2 * damping * np.sqrt(stiffness * mass) * rate

    times = np.linspace(0, 4 * np.sqrt(mass / stiffness), 2000)
    motion = solve_ivp(
        lambda _, q: [q[1], -force(*q) / mass], times[[0, -1]], [0, 0.03], t_eval=times, rtol=1e-8, atol=1e-14
    ).y
    assert impact(mass, 0.03, stiffness, damping) == approx((force(*motion).max(), motion[0].max()), rel=1e-5)


def test_the_six_pairings():
    grasps = {name: pairing(name, 0.1, 0.1, 0.01, 0.3) for name in PAIRINGS}
    assert len(grasps) == 6
    assert [name for name, g in grasps.items() if ge.form_closure(g)] == ["C-C opposite"]
    held = [name for name, g in grasps.items() if ge.force_closure(g)]
    assert held == ["C-C opposite", "C-C adjacent", "S-S opposite"]
    for name in PAIRINGS:
        g = pairing(name, 0.1, 0.2, 0.02)
        assert (g.points * g.normals).sum(axis=1) == approx(-np.abs(g.normals) @ [0.05, 0.1])
        assert (np.abs(g.points) <= [0.05, 0.1]).all()


@every_capture
def test_the_grasp_is_where_the_shut_fingertips_are(c):
    tips = c.fingertips(c.opening - 2 * c.limits().dx).reshape(-1, 2)
    assert np.linalg.norm(c.grasp().points[:, None] - tips, axis=2).min(axis=0).max() < 1e-12


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Capture(0.1, 0.1, 0.01, opening=0.1), "cannot get between"),
        (lambda: Capture(0.1, 0.1, 0.01, "corner", 0.14), "diagonal"),
        (lambda: Capture(0.3, 0.1, 0.2), "shorter tip"),
        (lambda: Capture(0.1, 0.3, 0.2, "corner"), "each leg"),
        (lambda: Capture(0.1, 0.1, 10), "in metres"),
        (lambda: Capture(-0.1, 0.1, 0.01), "greater than 0"),
        (lambda: Capture(0.1, 0.1, 0.01, "corners"), "Did you mean 'corner'"),
        (lambda: SIDE.contains([0, 0], [0, 0, 0], 0), "broadcast"),
        (lambda: SIDE.contains(0, np.nan, 0), "finite"),
        (lambda: SIDE.verdict([0, 0], 0, 0), "one number"),
        (lambda: SIDE.portrait(0, "z"), "'x' or 'y'"),
        (lambda: SIDE.exit_time(sped=1), "Did you mean 'speed'"),
        (lambda: SIDE.closing_speed(0), "greater than 0"),
        (lambda: impact(2, 0.01, 1000, -0.1), "cannot be negative"),
        (lambda: pairing("C-S near", 0.1, 0.1, 0.06), "overlap"),
        (lambda: attempt("1U", 1), "takes a Capture"),
        (lambda: attempt(SIDE, 1, 0.01), "3 numbers"),
        (lambda: capture_probability(SIDE, 1, pose_error=(0, -1, 0)), "cannot be negative"),
        (lambda: capture_probability(SIDE, 1, trials=10**9), "100,000"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises(ge.GraspError, match=words):
        call()
