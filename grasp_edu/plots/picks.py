"""A shaded part, with the grippers that could pick it up."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from .._validation import Floats, Indices, as_number, brief, explains_options
from ..errors import GraspError
from ..planning import Gripper, Picks
from ..shapes import Cloud, Mesh, Solid
from ..shapes.modelling import as_mesh
from .hulls import view_matrix
from .raster import Raster
from .scene import PANEL, Scene, round_ticks, titled
from .solids import add_axes

VIEW = (0.5, 0.5)
#: More grippers than this would hide the part and each other, so they are drawn as thin forks.
MOST_WHOLE = 5
MOST_FORKS = 300

_RANK_ROLES = ("contact0", "contact4", "contact6", "contact2", "contact5")
_THIRDS = ("best third", "middle third", "worst third")
_LINE_HEIGHT = 19
# Corner i of a box is at its low or high end of x, y and z, by the three bits of i.
_CORNERS = np.array(list(np.ndindex(2, 2, 2)))
_SIDES = np.array([(0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3)])
_BOX_FACES = _SIDES[:, [[0, 1, 2], [0, 2, 3]]].reshape(-1, 3)


class Group(NamedTuple):
    """Poses that share a colour, and a line of the legend."""

    rows: Indices
    role: str
    words: str


@explains_options
def picks_scene(
    part: Solid | Cloud,
    picks: Picks | None = None,
    *,
    names: Sequence[str] | None = None,
    table: bool | float | None = None,
    wireframe: bool = False,
    yaw: float = VIEW[0],
    pitch: float = VIEW[1],
    title: str = "",
    size: tuple[int, int] = PANEL,
) -> Scene:
    """Return a shaded picture of a part and its grippers, with z upright. See lesson 17.

    Up to five grippers are drawn whole, each in its own colour. More are drawn as thin forks, coloured
    by their third of the ranking. Of more than 300, an even sample is drawn.

    Parameters
    ----------
    part : Mesh, Cloud, Box, Cylinder or Sphere
    picks : Picks
        Such as ``picks[0]`` or ``picks[:3]``, from `planning.parallel_jaw`.
    names : list of str
        For up to five poses, what the legend calls each.
    table : True or float
        Draw a table: one that the part stands on, or one at this z.
    wireframe : bool
        Draw the sides of every triangle.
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
    >>> from grasp_edu import planning, shapes
    >>> nut = shapes.parts.nut()
    >>> picks_scene(nut, planning.parallel_jaw(nut, planning.Gripper(), 0.5, 3), table=True)
    <Scene: A part of 70 × 61 × 30 mm on a table, with 3 poses of a gripper>
    """
    if not isinstance(part, Solid | Cloud):
        raise GraspError(
            f"picks_scene takes a solid or a cloud, such as shapes.parts.mug(), not {brief(part)}. "
            "For a planar shape, use grasp_scene."
        )
    if picks is not None and not isinstance(picks, Picks):
        raise GraspError(f"picks must come from planning.parallel_jaw, but it is {brief(picks)}.")
    body = part if isinstance(part, Cloud) else as_mesh(part, "picks_scene")
    camera = view_matrix(as_number(yaw, "yaw"), as_number(pitch, "pitch"))
    groups = grouped(picks, names)
    whole = picks is None or len(picks) <= MOST_WHOLE
    grippers = []
    if picks:
        rod = None if whole else min(picks.gripper.thickness / 8, body.radius / 40)
        grippers = [gripper_triangles(picks[group.rows], rod) for group in groups]
    top = table_triangles(body, table)

    sizes = " × ".join(f"{1000 * extent:.0f}" for extent in part.extents)
    alt = titled(title, f"A part of {sizes} mm")
    if len(top):
        alt += " on a table"
    if picks:
        noun = "poses" if len(picks) > 1 else "pose"
        alt += f", with {len(picks):,} {noun} of a gripper"
    everything = np.vstack([points_of(body), *(triangles.reshape(-1, 3) for triangles in (*grippers, top))])
    key_height = max(len(groups), 2) * _LINE_HEIGHT + 10
    scene = _framing(everything @ camera[:2].T, key_height, title, alt, size)

    raster = Raster(scene, camera)
    if camera[2, 2] > 0:  # from below, the table would hide everything
        raster.add_triangles(top, "grid", outlined=False)
    if isinstance(body, Cloud):
        raster.add_points(body.points, body.normals, "hull")
    else:
        raster.add_triangles(body.vertices[body.faces], "body")
    for group, triangles in zip(groups, grippers, strict=True):
        raster.add_triangles(triangles, group.role, outlined=whole)
    raster.draw(every_side=bool(wireframe))
    _add_key(scene, camera, groups)
    return scene


def yaw_between_the_fingers(pose: Floats, center: Floats) -> float:
    """A yaw from which neither the fingers nor the part, whose centre is given, hides the other."""
    yaw = float(np.arctan2(pose[1, 0], pose[0, 0])) + 0.4
    is_in_front = view_matrix(yaw, 0)[2] @ (pose[:3, 3] - center) >= 0
    return yaw if is_in_front else yaw + np.pi


def grouped(picks: Picks | None, names: Sequence[str] | None = None) -> list[Group]:
    """One group for each of a few poses, or else one for each third of the ranking."""
    count = len(picks) if picks else 0
    if names is not None and (not isinstance(names, list | tuple) or not len(names) == count <= MOST_WHOLE):
        raise GraspError(
            f"names must be a list with one name for each pose, of {MOST_WHOLE} poses at most. "
            f"Here there are {count:,} poses, and names is {brief(names)}."
        )
    if not picks:
        return []
    if count <= MOST_WHOLE:
        starts = [f"{name}: " for name in names] if names else [""] * count
        return [
            Group(np.array([row]), _RANK_ROLES[row], f"{starts[row]}score {picks.scores[row]:.2f}")
            for row in range(count)
        ]
    groups = []
    stride = 1 + (count - 1) // MOST_FORKS
    thirds = np.array_split(np.argsort(-picks.scores, kind="stable"), 3)
    for rows, role, name in zip(thirds, _RANK_ROLES, _THIRDS, strict=False):
        high, low = picks.scores[rows[[0, -1]]]
        groups.append(Group(rows[::stride], role, f"{name}: {high:.2f} to {low:.2f}"))
    return groups


def gripper_triangles(picks: Picks, rod: float | None = None) -> Floats:
    """The ``(m, 3, 3)`` triangles of the grippers, or of forks whose rods are ``rod`` metres thick."""
    boxes = _forks(picks.gripper, picks.openings, rod) if rod else picks.gripper.boxes(picks.openings)
    return box_triangles(boxes, picks.poses)


def box_triangles(boxes: Floats, poses: Floats) -> Floats:
    """The triangles of ``(n, b, 2, 3)`` boxes, which are given in the frames of ``(n, 4, 4)`` poses."""
    rotations, origins = poses[:, None, :3, :3], poses[:, None, None, :3, 3]
    corners = boxes[:, :, _CORNERS, np.arange(3)] @ rotations.mT + origins
    return corners[:, :, _BOX_FACES].reshape(-1, 3, 3)


def table_triangles(body: Mesh | Cloud, table: Any) -> Floats:
    """A table's top, a little wider than the part. With no table, there are no triangles."""
    is_flag = isinstance(table, bool | np.bool_)
    if table is None or (is_flag and not table):
        return np.empty((0, 3, 3))
    points = points_of(body)
    margin = 0.3 * body.radius
    low, high = points.min(axis=0) - margin, points.max(axis=0) + margin
    height = points[:, 2].min() if is_flag else as_number(table, "table")
    # The table is drawn slightly lower, so that it does not show through the part's base.
    z = height - 1e-4 * body.radius
    corners = np.array(
        [(low[0], low[1], z), (high[0], low[1], z), (high[0], high[1], z), (low[0], high[1], z)]
    )
    return corners[[[0, 1, 2], [0, 2, 3]]]


def points_of(body: Mesh | Cloud) -> Floats:
    return body.points if isinstance(body, Cloud) else body.vertices


def _forks(gripper: Gripper, openings: Floats, rod: float) -> Floats:
    """Two thin prongs that end level with the origin, a bar, and a stem, as ``(n, 4, 2, 3)`` boxes."""
    depth = gripper.depth
    prongs = Gripper(gripper.opening, depth, rod, rod).boxes(openings)
    stem = np.array([(-rod / 2, -rod / 2, -1.3 * depth), (rod / 2, rod / 2, -depth)])
    return np.concatenate([prongs, np.broadcast_to(stem, (len(openings), 1, 2, 3))], axis=1)


def _framing(points: Floats, key_height: int, title: str, alt: str, size: tuple[int, int]) -> Scene:
    """An empty scene round some points, above a strip for the key."""
    low, high = points.min(axis=0), points.max(axis=0)
    room = np.maximum(np.array(size) - (16, 12 + key_height), 1)
    pixel = float(((high - low) / room).max()) or 1e-3
    return Scene((low + high) / 2 - (0, pixel * key_height / 2), pixel * min(size) / 2, title, alt, size)


def _add_key(scene: Scene, camera: Floats, groups: list[Group]) -> None:
    """Along the bottom: the axes, the legend, and a bar for scale."""
    corner, pixel = scene.bounds[0], scene.pixel
    add_axes(scene, camera, (30, 26), 24)
    for line, group in enumerate(reversed(groups)):
        at = corner + pixel * np.array([max(92, scene.size[0] / 2 - 90), 14 + _LINE_HEIGHT * line])
        scene.dot(at, group.role, 6)
        scene.label(at, group.words, shift=(11, 0), anchor="start")
    ticks = round_ticks(0, 25 * pixel, most=1)
    length = float(ticks[1] - ticks[0])
    end = corner + pixel * np.array([scene.size[0] - 10, 10])
    scene.line([end - (length, 0), end], "muted", 2)
    scene.label(end, f"{1000 * length:g} mm", "muted", shift=(0, 11), size=12, anchor="end")
