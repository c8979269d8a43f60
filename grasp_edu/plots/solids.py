"""A grasp in space: a see-through object with its fingers, pyramids and proof."""

from __future__ import annotations

import numpy as np

from .._validation import Floats, as_number, brief, explains_options, tuple_text
from ..analysis.closure import Verdict
from ..analysis.grasp import Grasp, check_grasp
from ..analysis.matrix import rotations_by
from ..analysis.proofs import balancing_squeeze, screw_axis
from ..analysis.wrenches import as_edges, cone_edges
from ..convex.faces import hull_corners
from ..errors import GraspError
from ..shapes import Mesh, Solid
from .hulls import DEFAULT_VIEW, view_matrix
from .objects import FINGER_RADIUS
from .palette import contact_role
from .raster import Raster
from .scene import PANEL, Scene, arc, titled

# On the screen, two axes that are closer than this angle cannot both be labelled.
_CROWDED = np.radians(25)


@explains_options
def solid_scene(
    g: Grasp,
    solid: Solid,
    *,
    verdict: Verdict | None = None,
    edges: int | str = "round",
    yaw: float = DEFAULT_VIEW[0],
    pitch: float = DEFAULT_VIEW[1],
    title: str = "",
    size: tuple[int, int] = PANEL,
) -> Scene:
    """Return a picture of a grasp on a solid, with z upright. A verdict's squeeze or escape is drawn too.

    Parameters
    ----------
    g : Grasp
        One grasp in space.
    solid : Solid
        The object: a `Mesh`, or a built-in solid.
    verdict : Verdict
        Its proof is drawn.
    edges : "round" or int
        Draw the friction cones as they are, or as pyramids with this many edges.
    yaw, pitch : float
        The viewer stands this many radians round the z axis, and above the horizontal.
    title : str
        A line above the panel.
    size : (int, int)
        The panel's width and height, in pixels.

    Returns
    -------
    Scene
        It shows itself as a cell's last line.

    Examples
    --------
    >>> from grasp_edu.shapes import Sphere
    >>> ball = Sphere(0.04)
    >>> solid_scene(ball.grasp_near([(-1, 0, 0), (1, 0, 0)], mu=0.5), ball)
    <Scene: 2 fingers on a sphere>
    """
    check_grasp(g, "solid_scene", single=True)
    if not isinstance(solid, Solid):
        raise GraspError(f"solid_scene takes a solid, such as shapes.Sphere(0.04), not {brief(solid)}.")
    solid.check(g)
    camera = view_matrix(as_number(yaw, "yaw"), as_number(pitch, "pitch"))
    screen, radius = camera[:2].T, solid.radius
    alt = titled(title, f"{len(g.points)} fingers on a {type(solid).__name__.lower()}")
    scene = Scene(solid.centroid @ screen, 1.15 * radius, title, alt, size)

    add_solid(scene, solid, camera)
    add_axes(scene, camera, (34, 26))
    _add_cones(scene, g, as_edges(edges, g), 0.42 * radius, screen)

    if verdict is not None and verdict.closed:
        forces = balancing_squeeze(g, verdict)
        forces *= 0.55 * radius / np.linalg.norm(forces, axis=1).max()
        for index, (point, force) in enumerate(zip(g.points, forces, strict=True)):
            scene.arrow(point @ screen, force @ screen, contact_role(index), 3.5)
    elif verdict is not None:
        _add_escape(scene, g, verdict.escape, solid, camera)
        scene.alt += f". It can {describe_screw(g, verdict.escape)}"
    for index, (point, normal) in enumerate(zip(g.points, g.normals, strict=True)):
        center = (point - FINGER_RADIUS * scene.pixel * normal) @ screen
        nearness = 1 + 0.2 * (point - solid.centroid) @ camera[2] / radius
        scene.handle(center, f"finger {index}", contact_role(index), str(index), FINGER_RADIUS * nearness)
    return scene


def _add_cones(scene: Scene, g: Grasp, edges: int | str, length: float, screen: Floats) -> None:
    all_edges = cone_edges(g, 36 if isinstance(edges, str) else edges)
    for index, (point, forces) in enumerate(zip(g.points, all_edges, strict=True)):
        role = contact_role(index)
        apex = point @ screen
        rim = (point + length * forces / np.linalg.norm(forces[0])) @ screen
        if edges == "round":
            corners = np.vstack([apex, rim])
            scene.patch(corners[hull_corners(corners)], role, 0.18, stroke=role, width=0.7)
            scene.patch(rim, role, 0.1, stroke=role, width=0.7)
        else:
            for tip, following in zip(rim, np.roll(rim, 1, axis=0), strict=True):
                scene.patch(np.array([apex, tip, following]), role, 0.1, stroke=role, width=0.7)


def describe_screw(g: Grasp, twist: Floats) -> str:
    """Put a twist in space into words, to follow "it can"."""
    axis = screw_axis(g, twist)
    if axis is None:
        return f"slide along {tuple_text(twist[:3].round(2))}"
    _, direction, advance = axis
    sliding = ", and slide along it" if abs(advance) > 0.05 * g.length else ""
    return f"spin about an axis along {tuple_text(direction.round(2))}{sliding}"


def add_axes(scene: Scene, camera: Floats, offset: tuple[int, int], size: int = 30) -> None:
    """Draw x, y and z from a point that is ``offset`` pixels from the lower left corner."""
    start = scene.bounds[0] + np.array(offset) * scene.pixel
    axes = camera[:2].T
    lengths = np.linalg.norm(axes, axis=1)
    # Of two axes that nearly coincide, only the longer is drawn. z counts double, as it points up.
    priorities = lengths * (1, 1, 2)
    for axis, length, priority, name in zip(axes, lengths, priorities, "xyz", strict=True):
        is_alongside = axes @ axis > np.cos(_CROWDED) * lengths * length
        if not (is_alongside & (priorities > priority)).any():
            scene.arrow(start, size * scene.pixel * axis, "muted", 1.2, name)


def add_solid(scene: Scene, solid: Solid, camera: Floats) -> None:
    if isinstance(solid, Mesh):
        _add_mesh(scene, solid, camera)
        return
    wires = solid.wires()
    # The points of the surface that are nearest to a very large circle in the screen's plane.
    silhouette = solid.project(arc((0, 0), 100 * solid.radius) @ camera[:2])[0]
    shadow = np.vstack([*wires, silhouette]) @ camera[:2].T
    scene.patch(shadow[hull_corners(shadow)], "body", stroke="ink")
    for wire in wires:
        # A point of a convex object is in view if a step toward the viewer leaves the object.
        steps = solid.project((wire[1:] + wire[:-1]) / 2)[0] + 1e-3 * solid.radius * camera[2]
        nearest, inward = solid.project(steps)
        hidden = ((steps - nearest) * inward).sum(axis=1) > 0
        breaks = np.flatnonzero(np.diff(hidden)) + 1
        for run in np.split(np.arange(len(hidden)), breaks):
            path = wire[run[0] : run[-1] + 2] @ camera[:2].T
            behind = bool(hidden[run[0]])
            scene.line(path, "hull" if behind else "ink", 1 if behind else 1.3, dashed=behind)


def _add_mesh(scene: Scene, mesh: Mesh, camera: Floats) -> None:
    """The near side, shaded, with the far side's edges showing through."""
    near, far = Raster(scene, camera), Raster(scene, camera * [[1], [1], [-1]])
    for raster in (near, far):
        raster.add_triangles(mesh.vertices[mesh.faces], "body")
    near.draw()
    far.draw_outlines("hull")
    near.draw_outlines("ink")


def _add_escape(scene: Scene, g: Grasp, twist: Floats, solid: Solid, camera: Floats) -> None:
    screen, radius = camera[:2].T, solid.radius
    spin = twist[3:] / g.length
    time = 0.22 * radius / (np.linalg.norm(twist[:3]) + radius * np.linalg.norm(spin))
    turn = rotations_by(time * spin)

    def moved(points: Floats) -> Floats:
        return (points - g.center) @ turn.T + g.center + time * twist[:3]

    if isinstance(solid, Mesh):
        ghost = Raster(scene, camera)
        ghost.add_triangles(moved(solid.vertices)[solid.faces], "motion")
        ghost.draw_outlines("motion", dashed=True)
    else:
        for wire in solid.wires():
            scene.line(moved(wire) @ screen, "motion", 1.3, dashed=True)
    axis = screw_axis(g, twist)
    if axis is None or np.linalg.norm(axis[0] - solid.centroid) > radius:
        slide = 0.6 * radius * twist[:3] / np.linalg.norm(twist[:3])
        scene.arrow(solid.centroid @ screen, slide @ screen, "motion", 4)
        return
    point, direction, _ = axis
    scene.line((point + np.outer([-1.25, 1.25], radius * direction)) @ screen, "motion", 2.5)
    across = np.linalg.svd(direction[None]).Vh[1]  # a unit vector at right angles to the axis
    ring = arc((0, 0), 0.24 * radius, np.linspace(0, 5.4, 28)) @ [across, np.cross(direction, across)]
    path = (point + ring) @ screen
    scene.line(path[:-3], "motion", 3)
    scene.arrow(path[-4], path[-1] - path[-4], "motion", 3)
