"""By default, verdicts and forces in space are true of Coulomb's round cones.

The oracle is SciPy's linear programming on fine pyramids of its own: one inside each cone and one around it.
"""

import copy

import numpy as np
import pytest
from scipy.linalg import null_space
from scipy.optimize import linprog
from scipy.spatial.transform import Rotation

import grasp_edu as ge
from grasp_edu import demos, plots
from grasp_edu.convex import conic

SIDES = 96
ORDER = ["open", "marginal", "closed"]


def oracle_rows(g, around):
    angles = 2 * np.pi * np.arange(SIDES) / SIDES
    circle = np.column_stack([np.cos(angles), np.sin(angles)]) / (np.cos(np.pi / SIDES) if around else 1)
    rows = []
    for point, normal, mu, torsion in zip(g.points - g.center, g.normals, g.mu, g.torsion, strict=True):
        forces = normal + mu * circle @ null_space(normal[None]).T
        rows += list(np.hstack([forces, np.cross(point, forces)]))
        rows += [[*normal, *(np.cross(point, normal) + twist * normal)] for twist in (torsion, -torsion)]
    return np.array(rows)


def least_total(rows, load):
    result = linprog(np.ones(len(rows)), A_eq=rows.T, b_eq=-load)
    return result.fun if result.status == 0 else np.inf


def oracle_status(rows):
    if np.linalg.matrix_rank(rows, 1e-9) == 6 and np.isfinite(least_total(rows, rows.mean(axis=0))):
        return "closed"
    average = np.column_stack([rows, np.ones(len(rows))])
    return "marginal" if np.isfinite(least_total(average, -np.eye(7)[6])) else "open"


def assert_proof_holds_for_round_cones(g, verdict):
    """Check it here with plain vectors, as well as through `verify`."""
    assert verdict.verify()
    assert np.sign(verdict.margin) == ORDER.index(verdict.status) - 1
    if verdict.closed:
        parts = (verdict.weights[:, None] * verdict.wrenches).reshape(len(g.points), -1, 6).sum(axis=1)
        forces, moments = parts[:, :3], parts[:, 3:] * g.length
        twists = moments - np.cross(g.points - g.center, forces)
        normal = (forces * g.normals).sum(axis=1)
        friction = np.linalg.norm(forces - normal[:, None] * g.normals, axis=1)
        twisting = np.abs((twists * g.normals).sum(axis=1))
        assert np.abs(parts.sum(axis=0)).max() < 1e-9
        assert np.abs(np.cross(twists, g.normals)).max() < 1e-9
        assert (friction / (g.mu + 1e-6) + twisting / (g.torsion + 1e-6) < normal * (1 + 1e-6)).all()
    else:
        spin = verdict.escape[3:] / g.length
        velocities = verdict.escape[:3] + np.cross(spin, g.points - g.center)
        leaving = (velocities * g.normals).sum(axis=1)
        sliding = np.linalg.norm(np.cross(velocities, g.normals), axis=1)
        clearance = leaving - np.maximum(g.mu * sliding, g.torsion * np.abs(g.normals @ spin))
        assert clearance.min() > (0 if verdict.status == "open" else -1e-8)


def mixed_batch(count, contacts, seed):
    """Hard, soft and frictionless fingers, roughly facing the origin."""
    rng = np.random.default_rng(seed)
    points = rng.normal(size=(count, contacts, 3))
    normals = 0.2 * rng.normal(size=points.shape) - points
    mu = rng.choice([0, 0.4, 0.8, 1.2], (count, contacts), p=[0.1, 0.3, 0.3, 0.3])
    return ge.Grasp(points, normals, mu, torsion=rng.choice([0, 0, 0.2], (count, contacts)))


def ring(latitude, extra_friction):
    """Three fingers at one latitude of the unit sphere. They are marginal at mu = tan(latitude).

    The ring is tilted, so that no pyramid has an edge where the friction is needed.
    """
    around = np.array([0, 2, 4.3])
    points = np.column_stack([np.cos(around), np.sin(around), np.full(3, np.tan(latitude))])
    points = Rotation.from_rotvec([0.5, 0.3, 0]).apply(points * np.cos(latitude))
    return ge.Grasp(points, -points, np.tan(latitude) + extra_friction)


def stacked(grasps):
    points, normals, mu, torsion = (
        np.array([getattr(g, name) for g in grasps]) for name in ("points", "normals", "mu", "torsion")
    )
    return ge.Grasp(points, normals, mu, torsion=torsion)


@pytest.mark.parametrize("contacts", [1, 2, 3, 4, 6])
def test_verdicts_lie_between_those_of_fine_pyramids(contacts):
    batch = mixed_batch(16, contacts, seed=contacts)
    together = ge.force_closure(batch)
    assert together.verify()
    for index, status in enumerate(together.status):
        g, verdict = batch[index], ge.force_closure(batch[index])
        inner, outer = (ORDER.index(oracle_status(oracle_rows(g, around))) for around in (False, True))
        assert inner <= ORDER.index(status) <= outer
        assert (verdict.status, verdict.margin) == (status, pytest.approx(together.margin[index]))
        assert_proof_holds_for_round_cones(g, verdict)


def test_grasps_that_only_the_pyramids_call_open_are_closed():
    batch = ge.Grasp(*ge.shapes.Sphere(1).sample((300, 3)), mu=0.6)
    verdicts, pyramids, quality = ge.force_closure(batch), ge.force_closure(batch, 8), ge.epsilon(batch)
    missed = verdicts.closed & ~pyramids.closed
    assert missed.sum() >= 5
    assert (pyramids.closed == (quality > 0)).all()
    assert verdicts.margin[~missed] == pytest.approx(quality[~missed])
    assert verdicts.margin == pytest.approx(
        np.einsum("nmd,nd->nm", verdicts.wrenches, verdicts.weakest).max(1)
    )
    for index in np.flatnonzero(missed):
        g = batch[index]
        assert oracle_status(oracle_rows(g, around=True)) == "closed"
        assert 0 < verdicts.margin[index] <= ge.epsilon_bounds(g)[1]
        assert_proof_holds_for_round_cones(g, ge.force_closure(g))


def test_a_batch_with_two_axes_and_some_soft_fingers_has_every_proof():
    hard = ring(0.5, 1e-3)
    batch = stacked([hard, hard.replace(torsion=0.1), ring(0.5, 0), ring(0.5, -1e-3)])[
        np.array([[0, 1], [2, 3]])
    ]
    verdicts = ge.force_closure(batch)
    assert verdicts.status.tolist() == [["closed", "closed"], ["marginal", "open"]]
    assert verdicts.verify()
    assert np.isnan(verdicts.escape[0]).all()
    assert np.isnan(verdicts.weights[1]).all()
    assert ge.force_closure(batch[0, :0]).status.shape == (0,)


@pytest.mark.parametrize(("extra", "status"), [(1e-6, "closed"), (0, "marginal"), (-1e-6, "open")])
def test_the_verdict_changes_exactly_at_the_critical_friction(extra, status):
    rings = [ring(latitude, extra) for latitude in np.linspace(0.1, 1.2, 12)]
    assert set(ge.force_closure(stacked(rings)).status) == {status}
    # The line between these two fingers is at a slope of 0.5 from their normals.
    soft = ge.Grasp([(-1, -0.4, -0.3), (1, 0.4, 0.3)], [(1, 0, 0), (-1, 0, 0)], 0.5 + extra, torsion=0.1)
    for g in [*rings, soft]:
        verdict = ge.force_closure(g)
        assert verdict.status == status
        assert_proof_holds_for_round_cones(g, verdict)
    assert ge.force_closure(soft.replace(torsion=0)).status == status.replace("closed", "marginal")


@pytest.mark.parametrize("scale", [1e-9, 1, 1e9])
@pytest.mark.parametrize("distance", [0, 1e6])
@pytest.mark.parametrize("length", [None, 1])
def test_units_and_origin_change_no_verdict(scale, distance, length):
    one_way = ge.Grasp([(-1, 0, 0), (1, 0, 0), (0, 1, 0)], [(1, 0, 0), (-1, 0, 0), (0, -0.6, 0.8)], 0.5)
    cases = stacked([ring(0.5, 1e-3), ring(0.5, 0), ring(0.5, -1e-3), one_way])
    moved = cases.replace(points=scale * (cases.points + distance), length=length)
    singles = [ge.force_closure(moved[index]) for index in range(4)]
    expected = ["closed", "marginal", "open", "marginal"]
    assert [verdict.status for verdict in singles] == ge.force_closure(moved).status.tolist() == expected
    assert [np.sign(verdict.margin) for verdict in singles] == [1, 0, -1, 0]
    assert all(verdict.verify() for verdict in singles)


def test_an_escape_from_the_pyramids_alone_does_not_verify():
    g = ring(0.5, -1e-3)
    forged = copy.copy(ge.force_closure(g))
    forged.__dict__["escape"] = ge.force_closure(g, edges=8).escape
    assert not forged.verify()


def test_a_solver_that_fails_gives_no_verdict(monkeypatch):
    def lost(cost, rows, offsets, sizes):
        return conic.LastIterate(np.ones(len(cost)), np.ones(len(rows)))

    monkeypatch.setattr(conic, "minimise_over_cones", lost)
    with pytest.raises(ge.SolverError, match="neither verdict"):
        bool(ge.force_closure(ring(0.5, -1e-3)))


@pytest.mark.parametrize("contacts", [2, 3, 5])
def test_forces_lie_between_those_of_fine_pyramids(contacts):
    batch = mixed_batch(20, contacts, seed=10 + contacts)
    for index, load in enumerate(np.random.default_rng(0).normal(size=(20, 6))):
        g = batch[index]
        most, least = (least_total(oracle_rows(g, around), load) for around in (False, True))
        try:
            found = ge.contact_forces(g, load)
            total = found.normal_forces.sum()
        except ge.Infeasible as refusal:
            found, total = refusal, np.inf
        assert found.verify()
        assert least * (1 - 1e-6) <= total <= most * (1 + 1e-6)
        assert ge.task_quality(g, load) == pytest.approx(1 / total)


def test_what_is_built_on_them_uses_round_cones_too():
    g, ball, load = ring(0.5, 1e-3), ge.shapes.Sphere(1), [0, 0, -1, 0, 0, 0]
    assert ge.closure_probability(g, ball, trials=20).probability == 1
    assert ge.closure_probability(g, ball, trials=20, edges=8).probability == 0
    assert ge.task_quality(g, load) > ge.task_quality(g, load, edges=8) == 0
    assert "spin" not in plots.solid_scene(g, ball, verdict=ge.force_closure(g)).alt
    with pytest.raises(ge.GraspError, match="Did you mean 'round'"):
        ge.force_closure(g, "rond")


def test_the_demo_explains_a_verdict_that_epsilon_or_the_pyramids_contradict():
    demo, g = demos.SpaceDemo("three hard fingers", mu=0.55), ring(0.5, 0)
    demo.solid_menu.value = "sphere"
    demo._aims = 0.04 * g.points
    picture = demo.picture()
    assert picture.headline.startswith("Closed")
    assert "only a lower bound" in picture.caption
    demo.edge_menu.value = "8"
    assert demo.picture().headline == "The pyramids call this grasp open."
    assert "With round cones, the grasp is in force closure" in demo.picture().caption
