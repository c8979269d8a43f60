"""Round cones, objectives and limits."""

import dataclasses
import pickle
import subprocess
import sys

import numpy as np
import pytest
from scipy.optimize import linprog

import grasp_edu as ge
from grasp_edu.convex import conic
from grasp_edu.course.running.worker import values
from tests.cases import pinch, tripod

FINGER = ge.Grasp([[0, 0, 0]], [[0, 0, 1]], 0.5)
PINCH, WEIGHT = pinch(0, 0.5), [0, -10, 0]
# Joint 0 drives the left finger inwards with an arm of 0.1 m. Joint 1 lifts the right one with 0.02 m.
LEVERS = np.array([[[0.1, 0], [0, 0]], [[0, 0], [0, 0.02]]])


def refusal(*args, **options):
    with pytest.raises(ge.Infeasible) as caught:
        ge.contact_forces(*args, **options)
    assert caught.value.verify()
    return caught.value


def cost(g, load, edges, objective="total", **limits):
    """The checked optimum, or infinity if there is a checked proof that there is none."""
    try:
        best = ge.contact_forces(g, load, edges, objective=objective, **limits)
    except ge.Infeasible as error:
        assert error.verify()
        return np.inf
    assert best.verify()
    return best.normal_forces.sum() if objective == "total" else best.normal_forces.max()


def random_problem(seed, limited):
    rng = np.random.default_rng(seed)
    k = rng.integers(2, 6)
    points = rng.normal(size=(k, 3))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    torsion = rng.uniform(0, 0.3, k) * (rng.random(k) < 0.7) * (seed % 3 == 0)
    normals = -points + 0.1 * rng.normal(size=(k, 3))
    g = ge.Grasp(points, normals, rng.uniform(0.3, 1.2, k), torsion=torsion, center=0.1 * rng.normal(size=3))
    options = {"objective": ["total", "largest"][seed % 2]}
    if limited:
        options |= {"jacobian": rng.normal(size=(k, 6, 5)), "torque_limits": rng.uniform(0.5, 5, 5)}
        options["max_normal"] = np.where(rng.random(k) < 0.3, rng.uniform(1, 4, k), np.inf)
    return g, rng.normal(size=6) * [1, 1, 1, 0.4, 0.4, 0.4], options


def by_linprog(g, load, edges, objective, jacobian=None, torque_limits=None, max_normal=None):
    """The pyramids' optimum, sharing no code with the cone program."""
    rows = ge.primitive_wrenches(g.replace(length=1), edges)
    k = len(g.points)
    owner = np.arange(k).repeat(len(rows) // k)
    each = np.eye(k)[:, owner]
    upper, bounds = [np.c_[each, -np.ones(k)]], [np.zeros(k)]
    if jacobian is not None:
        twists = rows[:, 3:] - np.cross(g.points[owner] - g.center, rows[:, :3])
        joints = np.einsum("pdj,pd->jp", jacobian[owner], np.c_[rows[:, :3], twists])
        upper.append(np.pad(np.r_[joints, -joints, each], [(0, 0), (0, 1)]))
        bounds += [torque_limits, torque_limits, np.minimum(max_normal, 1e6)]
    price = np.r_[np.full(len(rows), objective == "total"), objective == "largest"].astype(float)
    program = price, np.vstack(upper), np.concatenate(bounds), np.c_[rows.T, np.zeros(6)], -load
    found = linprog(*program)
    if found.status == 4:  # the simplex method lost its way
        found = linprog(*program, method="highs-ipm")
    assert found.status in (0, 2)
    return found.fun if found.status == 0 else np.inf


@pytest.mark.parametrize("limited", [False, True])
def test_round_cones_lie_between_a_fine_inner_and_outer_pyramid(limited):
    carried = 0
    for seed in range(200):
        g, load, options = random_problem(seed, limited)
        exact = cost(g, load, "round", **options)
        outer = by_linprog(g.replace(mu=g.mu / np.cos(np.pi / 48)), load, 48, **options)
        assert outer * (1 - 1e-6) <= exact <= by_linprog(g, load, 48, **options) * (1 + 1e-6), seed
        carried += np.isfinite(exact)
    assert 50 < carried < 170


def test_pyramids_with_limits_agree_with_a_plain_linear_program():
    for seed in range(60):
        g, load, options = random_problem(seed, limited=seed % 4 > 0)
        assert cost(g, load, 5, **options) == pytest.approx(by_linprog(g, load, 5, **options), rel=1e-6)


@pytest.mark.parametrize(
    ("load", "total"),
    [
        ([0, 0, -1, 0, 0, 0], 2),
        ([1, 0, 0, 0, 0, 0], 1),
        ([0, 0, -1, 0, 0, 1], 2 * np.sqrt(2)),
        ([0.3, 0.2, -1, 0.1, 0, 0.2], 2.284224),
        ([0, 0, 0, 0, 0, 0], 0),
    ],
)
def test_three_fingers_round_a_sphere(load, total):
    assert cost(tripod(), load, "round") == pytest.approx(total, abs=1e-6)


def test_when_only_the_pyramid_refuses_the_message_says_so():
    load = [-0.44, -0.19, -1, 0, 0, 0]
    assert ge.contact_forces(FINGER, load).forces[0] == pytest.approx([0.44, 0.19, 1])
    assert 'edges="round"' in str(refusal(FINGER, load, edges=8))
    assert "round" not in str(refusal(FINGER, [-0.6, 0, -1, 0, 0, 0], edges=8))
    assert 'edges="round"' in str(refusal(tripod(), [0, 0, -1, 0, 0, 0.4], edges=8, max_normal=0.73))


@pytest.mark.parametrize("excess", [1e-2, 1e-5])
def test_a_load_either_side_of_the_round_cone(excess):
    def load(lean):
        return [lean * np.cos(1), lean * np.sin(1), -1, 0, 0, 0]

    assert cost(FINGER, load(0.5 - excess), "round") == pytest.approx(1)
    assert cost(FINGER, load(0.5), "round") == pytest.approx(1)
    assert refusal(FINGER, load(0.5 + excess), "round").proof.blame == "friction"


def test_two_fingers_resist_a_twist_about_their_line_only_if_soft():
    hard = ge.Grasp([[-1, 0, 0], [1, 0, 0]], [[1, 0, 0], [-1, 0, 0]], 0.5)
    load = [0, 0.6, -0.8, 0.2, 0, 0]
    assert refusal(hard, load, "round").proof.twist == pytest.approx([0, 0, 0, 1, 0, 0], abs=1e-6)
    assert cost(hard.replace(torsion=0.1), load, "round", "largest") == pytest.approx(2)
    assert cost(hard.replace(mu=0), [3, 0, 0, 0, 0, 0], "round") == pytest.approx(3)


def test_the_least_largest_force_spreads_the_load():
    table = ge.Grasp([[-1, 0], [0, 0], [2, 0]], [[0, 1]] * 3)
    assert ge.contact_forces(table, [0, -5, 0], objective="largest").normal_forces == pytest.approx([2, 2, 1])
    assert ge.contact_forces(table, [0, -5, 0], max_normal=[np.inf, 0.5, 9]).normal_forces[1] <= 0.5 + 1e-8


@pytest.mark.parametrize(
    ("limits", "blame", "words"),
    [
        ({"max_normal": [20, 8]}, "cap", "limit max_normal on contact 1 .* 80%"),
        ({"max_normal": [0, 20]}, "cap", "contact 0 .* almost none"),
        ({"max_normal": 20, "torque_limits": [0.5, 1]}, "joint", "limit of joint 0 .* 50%"),
        ({"torque_limits": [np.inf, 0.025]}, "joint", "limit of joint 1 .* 25%"),
        ({"torque_limits": [9, 0]}, "joint", "limit of joint 1 .* almost none"),
    ],
)
def test_a_refusal_names_the_limit_to_blame(limits, blame, words):
    with pytest.raises(ge.Infeasible, match=words) as caught:
        ge.contact_forces(PINCH, WEIGHT, jacobian=LEVERS, **limits)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.proof.blame, error.verify()) == (blame, True)
    assert not dataclasses.replace(error.proof, twist=-error.proof.twist).verify()
    roomy = error.proof.limits._replace(max_normal=np.full(2, 10.1), torque_limits=np.array([1.01, 0.11]))
    assert not dataclasses.replace(error.proof, limits=roomy).verify()
    unlimited = roomy.without_caps().without_torque_limits()
    assert not dataclasses.replace(error.proof, limits=unlimited).verify()


def test_friction_is_blamed_before_any_limit_and_two_limits_may_share_the_blame():
    assert (
        refusal(pinch(0, 0), WEIGHT, max_normal=1, jacobian=LEVERS, torque_limits=0).proof.blame == "friction"
    )
    twins = ge.Grasp([[0, 0]] * 2, [[0, 1]] * 2)
    error = refusal(twins, WEIGHT, max_normal=[4, np.inf], jacobian=LEVERS, torque_limits=0.1)
    assert error.proof.blame == "cap and joint"
    assert "90%" in str(error)


def test_limits_that_are_just_enough():
    best = ge.contact_forces(PINCH, WEIGHT, "round", max_normal=10, jacobian=LEVERS, torque_limits=[1, 0.1])
    assert best.joint_torques == pytest.approx([1, 0.1])
    assert cost(PINCH, WEIGHT, 8, max_normal=1e30) == pytest.approx(20)


@pytest.mark.parametrize(("metre", "newton"), [(1e3, 1), (1e-3, 1), (1e6, 1e-9), (1e-6, 1e9)])
def test_units_make_no_difference(metre, newton):
    for seed in range(16):
        g, load, options = random_problem(seed, limited=True)
        scaled = g.replace(points=g.points * metre, torsion=g.torsion * metre, center=g.center * metre)
        rescaled = options | {
            "jacobian": options["jacobian"] * np.repeat([metre, 1], 3)[:, None],
            "torque_limits": options["torque_limits"] * metre * newton,
            "max_normal": options["max_normal"] * newton,
        }
        there = cost(scaled, load * newton * np.repeat([1, metre], 3), "round", **rescaled)
        assert there / newton == pytest.approx(cost(g, load, "round", **options), rel=1e-6)


def test_verify_finds_each_kind_of_fault():
    best = ge.contact_forces(PINCH, WEIGHT, max_normal=11, jacobian=LEVERS, torque_limits=1.2)

    def squeezed(normal, lift=5, **changes):
        forces = np.array([[normal, lift], [-normal, lift]], dtype=float)
        return dataclasses.replace(best, forces=forces, normal_forces=np.full(2, normal), **changes).verify()

    assert squeezed(10.5)
    assert not any([squeezed(10.5, lift=4), squeezed(9), squeezed(11.5)])
    assert squeezed(11.5, limits=best.limits.without_caps())
    assert not squeezed(12.5, limits=best.limits.without_caps())
    leaning = ge.contact_forces(FINGER, [-0.44, -0.19, -1, 0, 0, 0], "round")
    assert not dataclasses.replace(leaning, edges=8).verify()
    assert values.unpack(values.pack(best))[0].verify()
    with pytest.raises(ge.GraspError, match="do not record which grasp"):
        ge.ContactForces(best.forces, best.torques, best.normal_forces).verify()


@pytest.mark.parametrize("rubbish", [0.0, 1.0, np.nan])
def test_the_cone_solver_is_not_taken_at_its_word(monkeypatch, rubbish):
    def broken(price, rows, *rest):
        return conic.LastIterate(np.full(len(price), rubbish), np.full(len(rows), rubbish))

    monkeypatch.setattr(conic, "minimise", broken)
    with pytest.raises(ge.SolverError, match="does not show whether"):
        ge.contact_forces(tripod(), [0, 0, -1, 0, 0, 0], "round", max_normal=5)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"edges": "Round"}, "Did you mean 'round'"),
        ({"objective": "max"}, "'total' or 'largest'"),
        ({"max_normal": -1}, "0 or more"),
        ({"max_normal": [1, np.nan]}, r"max_normal\[1\] is nan"),
        ({"max_normal": [1, 2, 3]}, "each of the 2 contacts"),
        ({"max_normal": [1, None]}, "np.inf for no limit"),
        ({"torque_limits": 1}, "needs jacobian"),
        ({"jacobian": np.ones((4, 3))}, r"reshape\(2, 2, -1\)"),
        ({"jacobian": np.ones((2, 2, 201))}, "200 joints"),
        ({"jacobian": LEVERS, "torque_limits": [1, 2, 3]}, "each of the 2 joints"),
    ],
)
def test_bad_options_are_explained(options, words):
    with pytest.raises(ge.GraspError, match=words):
        ge.contact_forces(PINCH, WEIGHT, **options)


def test_too_many_edges_are_refused():
    with pytest.raises(ge.GraspError, match="10,000 edges"):
        ge.contact_forces(ge.Grasp(np.ones((100, 3)), np.ones((100, 3))), np.ones(6), 128, max_normal=1)


def test_clarabel_loads_only_when_needed():
    script = (
        "import sys, grasp_edu as ge; g = ge.Grasp([[0, 0, 0]], [[0, 0, 1]]); w = [0, 0, -1, 0, 0, 0]\n"
        "for edges in (8, 'round'): ge.contact_forces(g, w, edges); print('clarabel' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "True"]
