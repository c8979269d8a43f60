"""The fixed drawings of lesson 19."""

import json
from pathlib import Path
from typing import Any

import numpy as np
from IPython.display import Image

from ..._validation import Floats
from ...friction import Patch, push, rotation_twist
from ...friction.measured import EXPERIMENTS, TRIANGLE
from ...plots.scene import Picture, Scene
from ...plots.sliding import FRICTION, LOAD, add_friction_arrows, add_rotation_center
from .book import add_book, evenly_loaded, grid

_SMALL = (286, 240)
_FINGER = np.array([0.06, -0.08])
#: `python -m benchmarks.measured_pushes` writes these two from the logs.
SUMMARY, SCATTER = (Path(__file__).with_name(f"measured_pushes.{ending}") for ending in ("json", "png"))


def book_push() -> Scene:
    """The question: a book from above, and a finger that pushes it off-centre."""
    alt = "A book of 240 by 160 mm, from above. A finger pushes its near edge, 60 mm right of the centre"
    scene = Scene((0, -0.015), 0.13, alt=alt, size=(560, 320))
    add_book(scene)
    scene.line([(0, 0), (0, -0.115)], "muted", 1, dashed=True)
    scene.dot((0, 0))
    scene.label((0, 0), "centre", shift=(0, 15))
    _add_dimension(scene, (0, -0.105), (0.055, -0.105), "60 mm", (0, -14))
    _add_dimension(scene, (-0.12, 0.09), (0.12, 0.09), "240 mm", (0, 12))
    _add_dimension(scene, (-0.13, -0.08), (-0.13, 0.08), "160 mm", (-34, 0))
    scene.arrow((0.06, -0.135), (0, 0.04), "ink", 2.5)
    scene.label((0.068, -0.122), "the finger moves this way", anchor="start", size=13)
    scene.handle(_FINGER - (0, 8 * scene.pixel), None, LOAD, radius=8)
    _add_axes(scene, (0.145, 0.02), 0.035)
    return scene


def two_feet() -> Picture:
    """Free-body diagrams of a bar on two feet, in three motions."""
    feet = np.array([(-0.1, 0), (0.1, 0)])
    motions = {
        "(a) Translation": np.array([0.0, 1.0, 0.0]),
        "(b) Rotation about the middle": rotation_twist((0, 0)),
        "(c) Rotation about (0, 75) mm": rotation_twist((0, 0.075)),
    }
    scenes = []
    for title, twist in motions.items():
        scene = Scene((0, 0.01), 0.135, title, f"{title}: each foot's friction opposes its velocity", _SMALL)
        scene.patch(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (0.112, 0.013), "body", stroke="muted")
        for foot in feet:
            velocity = twist[:2] + twist[2] * foot[::-1] * [-1, 1]
            along = velocity / np.linalg.norm(velocity)
            if twist[0]:
                scene.line([(0, 0.075), foot], "muted", 1, dashed=True)
            scene.arrow(foot, 0.05 * along, "motion", 2, "u")
            scene.arrow(foot, -0.055 * along, FRICTION, 3.5)
            scene.label(foot - 0.055 * along, "1 N", FRICTION, shift=(0, -13 * np.sign(along[1])), bold=True)
            scene.dot(foot, FRICTION, 5)
        scene.dot((0, 0), radius=3)
        if twist[0]:
            scene.label((0.073, 0.052), "125 mm", "muted", size=12)
        scene.label((0.03, -0.028), "100 mm", "muted", size=12)
        add_rotation_center(scene, twist)
        scenes.append(scene)
    return Picture(scenes)


def friction_fields() -> Picture:
    """The friction under the book, for three centres of rotation."""
    patch = evenly_loaded(grid(48, 32))
    scenes = []
    for title, x in (
        ("About the centre", 0),
        ("About a point 80 mm away", -0.08),
        ("About a point 1 m away", -1),
    ):
        twist = rotation_twist((x, 0))
        fx, fy, moment = patch.wrench(twist)
        totals = f"force {np.hypot(fx, fy):.2f} N, moment {abs(moment):.3f} N·m"
        scene = Scene((0, -0.012), 0.115, title, f"{title}: {totals}", _SMALL)
        add_book(scene)
        add_friction_arrows(scene, 0.95 * grid(6, 4), twist, 21)
        add_rotation_center(scene, twist)
        scene.label((0, -0.105), totals, size=13, bold=True)
        scenes.append(scene)
    return Picture(scenes)


def pushed_book() -> Scene:
    """The free-body diagram of the pushed book."""
    alt = "The finger's force f acts at r. The table's friction cancels that force and its moment"
    scene = Scene((0, -0.02), 0.125, alt=alt, size=(520, 320))
    add_book(scene)
    force = 0.022 * push(evenly_loaded(grid(24, 16)).ellipsoid(), _FINGER, (0, 1), (0, 1), mu=1).force
    scene.arrow((0, 0), _FINGER, "muted", 1.5)
    scene.label(0.4 * _FINGER, "r", "muted", shift=(6, 14), size=17, bold=True)
    scene.arrow(_FINGER, force, LOAD, 3.5, "f")
    scene.arrow((0.06, -0.135), (0, 0.04), "motion", 2.5)
    scene.label((0.053, -0.12), "the finger's velocity, u", "motion", anchor="end", bold=True)
    scene.arrow((0, 0), -force, FRICTION, 3.5, "−f")
    scene.turn((0, 0), 30, -1, FRICTION, 3)
    scene.label((0, 0.038), "the table's friction: −f and −τ", FRICTION, bold=True)
    scene.dot((0, 0))
    scene.handle(_FINGER - (0, 8 * scene.pixel), None, LOAD, radius=8)
    return scene


def robot_sliders() -> Picture:
    """The triangle that the robot pushed, on three feet and on its whole face."""
    scenes = []
    for name in ("three feet", "whole face"):
        scene = Scene((0.02, 0.02), 0.1, name.capitalize(), f"A right-angled triangle: {name}", (250, 210))
        scene.patch(TRIANGLE.vertices, "body", stroke="muted")
        if name == "whole face":
            scene.patch(TRIANGLE.vertices, FRICTION, 0.25)
        else:
            _add_feet(scene, EXPERIMENTS[name].patch())
        scene.dot((0, 0))
        scene.label((0.025, -0.062), "150 mm", "muted", size=13)
        scene.label((-0.06, 0.025), "150 mm", "muted", size=13, upright=True)
        scenes.append(scene)
    return Picture(scenes)


def measured_summary() -> dict[str, Any]:
    """Our results on the measured pushes, by experiment.

    Each holds every model's ``median error`` in degrees, the ``median error by scale`` for each of the
    ``scales`` by which the supports are spread, and the ``held-out error`` of the fitted scale.
    """
    return json.loads(SUMMARY.read_text(encoding="utf-8"))


def measured_scatter() -> Image:
    """Our stored plot of the measured wrenches against the predicted ones."""
    alt = (
        "The measured tilt of each wrench against the predicted tilt. With three feet the pushes lie along "
        "the diagonal. On the whole face, the measured tilt is larger than the predicted one"
    )
    return Image(SCATTER.read_bytes(), width=860, alt=alt)


def _add_feet(scene: Scene, patch: Patch) -> None:
    for foot, share in zip(patch.points, patch.normal_forces / patch.normal_forces.sum(), strict=True):
        scene.dot(foot, FRICTION, 7)
        scene.label(foot, f"{share:.0%}", FRICTION, shift=(11, 6), anchor="start", bold=True)


def _add_dimension(scene: Scene, start: Any, end: Any, text: str, shift: tuple[float, float]) -> None:
    middle: Floats = (np.array(start) + end) / 2
    for tip in (start, end):
        scene.arrow(middle, tip - middle, "muted", 1)
    scene.label(middle, text, "muted", shift=shift, size=13)


def _add_axes(scene: Scene, origin: tuple[float, float], length: float) -> None:
    scene.arrow(origin, (length, 0), "muted", 1.2, "x")
    scene.arrow(origin, (0, length), "muted", 1.2, "y")
