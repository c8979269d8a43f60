"""One moment of a simulated planar grasp, and a graph of the whole motion."""

import numpy as np

from .._validation import Floats
from ..analysis.grasp import Grasp
from ..analysis.matrix import rotation
from ..shapes import Shape
from ..simulation import Trial
from .graphs import Graph
from .objects import FINGER_RADIUS, add_cones, shape_scene
from .palette import contact_role
from .scene import PANEL, Scene, round_ticks
from .tracing import traced


def last_of_interest(trial: Trial, shape: Shape) -> int:
    """The frame just after the object has stopped, or in which an escaping object leaves the picture."""
    motion = trial.poses / [shape.radius, shape.radius, 1]
    final_frame = len(motion) - 1
    far = np.flatnonzero(np.linalg.norm(motion[:, :2], axis=1) > 1.5)
    if trial.outcome == "escapes" and len(far):
        return int(far[0])
    still_moving = np.flatnonzero(np.abs(motion - motion[-1]).max(axis=1) > 0.002)
    if len(still_moving):
        return int(min(still_moving[-1] + 10, final_frame))
    return final_frame


def trial_scene(
    trial: Trial, g: Grasp, shape: Shape, frame: int, size: tuple[int, int] = PANEL, cones: float = 0.6
) -> Scene:
    """The object at one frame, over a dashed outline of where it began."""
    pose, tips, forces = trial.poses[frame], trial.fingers[frame], trial.forces[frame]
    turn, centroid = rotation(pose[2]), shape.centroid + pose[:2]
    scene = shape_scene(shape, f"t = {trial.times[frame]:.2f} s", size)
    scene.alt = f"The simulated object, which {trial.outcome}"
    scene.marks.pop()  # the object at its start
    outline, *holes = ((loop - shape.centroid) @ turn.T + centroid for loop in traced(shape))
    scene.patch(outline, "body", stroke="ink", holes=holes)
    scene.patch(traced(shape)[0], None, stroke="muted", width=1, dashed=True)

    nearest, normals = shape.project((tips - centroid) @ turn + shape.centroid)
    touches = (nearest - shape.centroid) @ turn.T + centroid
    touching = np.linalg.norm(touches - tips, axis=1) < 0.02 * shape.radius
    add_cones(scene, Grasp(tips, normals @ turn.T, g.mu), cones * shape.radius, only=touching)
    # Arrows keep one scale through the film. The arrow of an impact would be far too long, so it is cut.
    usual = np.percentile(np.linalg.norm(trial.forces, axis=2).max(axis=1), 90) or 1.0
    for index, (tip, rail, force) in enumerate(zip(tips, g.normals, forces, strict=True)):
        role = contact_role(index)
        knuckle = tip - FINGER_RADIUS * scene.pixel * rail
        scene.line([g.points[index] - 40 * scene.pixel * rail, knuckle], "muted", 4)
        scene.arrow(tip, 0.5 * shape.radius * force / max(usual, np.linalg.norm(force)), role, 3.5)
        scene.handle(knuckle, f"finger {index}", role, str(index), FINGER_RADIUS)
    return scene


def motion_graph(trial: Trial, frame: int, last: int) -> Scene:
    """The shift and the turn up to the frame ``last``, with a dot on each at ``frame``."""
    times, poses = trial.times[: last + 1], trial.poses[: last + 1]
    shift = 1000 * np.linalg.norm(poses[:, :2], axis=1)
    turn = np.abs(np.degrees(poses[:, 2]))
    graph = Graph(
        "How far the object has moved",
        "A graph of the object's translation and rotation against time",
        ("time (s)", "translation (mm) and rotation (°)"),
        _ticks(times[-1]),
        _ticks(1.15 * max(shift.max(), turn.max(), 1)),
    )
    shown = np.unique(np.linspace(0, last, 150).round().astype(int))
    curves = [("translation", shift, "ink"), ("rotation", turn, "motion")]
    for row, (name, values, role) in enumerate(curves):
        graph.scene.line(graph.at(times[shown], values[shown]), role, 2.5, dashed=name == "rotation")
        graph.scene.dot(graph.at(times[frame], values[frame]), role, 5)
        key: Floats = np.array([84.0 + 140 * row, PANEL[1] - 24])
        graph.scene.line([key, key + np.array([28, 0])], role, 2.5, dashed=name == "rotation")
        graph.scene.label(key, name, role, shift=(34, 0), anchor="start", bold=True)
    return graph.scene


def _ticks(most: float) -> dict[float, str]:
    return {tick: f"{tick:g}" for tick in round_ticks(0, most, 6)}
