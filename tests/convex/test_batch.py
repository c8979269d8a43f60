"""The tuned batch methods against the plain one."""

import re
import tracemalloc

import numpy as np
import pytest
import scipy

import grasp_edu as ge
from grasp_edu import _progress
from grasp_edu.convex import batch, locate_origin
from tests.cases import BLOCK

KINDS = [
    (2, 1, 0.5),
    (2, 2, 0),
    (2, 2, 0.5),
    (2, 3, 1),
    (2, 4, 0),
    (2, 9, 0.25),
    (3, 2, 0.5),
    (3, 4, 1),
    (3, 12, 0),
]


def on_a_grid(dimension, contacts, mu, noise):
    rng = np.random.default_rng(contacts)
    shape = (60 if dimension == 2 else 24, contacts, dimension)
    normals = rng.integers(-1, 2, shape).astype(float)
    normals[~normals.any(axis=-1), 0] = 1
    points = rng.integers(-2, 3, shape) / 2
    return ge.Grasp(
        points + noise * rng.normal(size=shape), normals + noise * rng.normal(size=shape), mu, length=1
    )


@pytest.mark.parametrize("noise", [0, 1e-13, 1e-8, 0.3])
@pytest.mark.parametrize(("dimension", "contacts", "mu"), KINDS)
def test_batches_agree_with_the_plain_method(dimension, contacts, mu, noise):
    g = on_a_grid(dimension, contacts, mu, noise)
    for verdict in (ge.force_closure(g, edges=4), ge.form_closure(g)):
        plain = np.array([locate_origin(rows).margin for rows in verdict.wrenches])
        assert verdict.margin == pytest.approx(plain, abs=1e-9)
        assert np.sign(verdict.margin).tolist() == np.sign(plain).tolist()
        assert verdict.status.tolist() == [("marginal", "closed", "open")[int(x)] for x in np.sign(plain)]


def test_ordinary_grasps_rarely_need_the_plain_method(monkeypatch):
    doubtful = []

    def plain_method(rows, **options):
        doubtful.append(rows)
        return locate_origin(rows, **options)

    monkeypatch.setattr(batch, "locate_origin", plain_method)
    ball, cube = ge.shapes.Sphere(1), ge.shapes.Box(1, 1, 1)
    assert (ge.epsilon(ge.Grasp(*ball.sample((40, 4)), 0.5)) > 0).any()
    assert (ge.epsilon(BLOCK.grasp(np.random.default_rng(0).random((500, 3)), 0.5)) > 0).any()
    assert set(ge.form_closure(ge.Grasp(*cube.sample((500, 10)))).status) == {"closed", "marginal", "open"}
    assert len(doubtful) <= 2


def test_a_wrong_solver_is_caught_in_batches_too(monkeypatch):
    g = ge.Grasp(*ge.shapes.Sphere(1).sample((8, 3)), 0.4)
    right = ge.epsilon(g, edges=4)
    monkeypatch.setattr(scipy.optimize, "nnls", lambda system, target: (np.ones(system.shape[1]), 0.0))
    assert ge.epsilon(g, edges=4) == pytest.approx(right)


def test_each_grasp_of_a_batch_keeps_its_own_settings():
    rng = np.random.default_rng(0)
    points, normals = ge.shapes.Sphere(1).sample((2, 3, 3))
    settings = {"center": rng.normal(0, 0.2, (2, 3, 3)), "length": rng.uniform(1, 2, (2, 3))}
    soft = ge.Grasp(points, normals, rng.uniform(0.5, 1, (2, 3, 3)), torsion=[[[0.0]], [[0.2]]], **settings)
    flat = ge.Grasp(
        points[..., :2], normals[..., :2], soft.mu, center=soft.center[..., :2], length=soft.length
    )
    measures = [
        lambda g: ge.epsilon(g, 4, "edge"),
        lambda g: ge.epsilon(g, 4, limit="each"),
        lambda g: ge.hull_volume(g, 4),
        lambda g: ge.task_quality(g, np.ones(3 * g.dimension - 3)),
        ge.min_singular_value,
    ]
    for g in (soft, flat):
        for measure in measures:
            assert measure(g).ravel() == pytest.approx([measure(g[index]) for index in np.ndindex(2, 3)])


def test_an_empty_batch_gives_empty_answers():
    g = BLOCK.grasp(np.zeros((0, 3)), 0.5)
    assert ge.epsilon(g).shape == ge.force_closure(g).status.shape == (0,)
    assert ge.force_closure(g).escape.shape == (0, 3)


def test_memory_does_not_grow_with_the_batch():
    def peak(count):
        g = BLOCK.grasp(np.random.default_rng(0).random((count, 4)), 0.5)
        tracemalloc.start()
        ge.epsilon(g)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    assert peak(20_000) < peak(2_000) + 100 * 18_000


def test_only_long_work_shows_progress(capsys, monkeypatch):
    g = BLOCK.grasp(np.random.default_rng(0).random((3000, 2)), 0.5)
    monkeypatch.setattr(_progress, "QUIET_SECONDS", 1000)
    ge.epsilon(g)
    assert capsys.readouterr().err == ""
    monkeypatch.setattr(_progress, "QUIET_SECONDS", -1)
    ge.epsilon(g)
    assert re.search("grasps: 100%.* 3000/3000", capsys.readouterr().err)
