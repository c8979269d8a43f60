"""A depth camera, and what it cannot see."""

import numpy as np

from ..._validation import Bools, Floats
from ...planning import Gripper
from ...planning.seen import Seen
from ...plots.scene import Picture, Scene, arc
from ...plots.tables import pixel_scene
from ...shapes import Cloud, Mesh, Solid
from ...shapes.modelling import as_mesh, extruded


def pinhole() -> Scene:
    """The two similar triangles that take a pixel to its point, seen from above."""
    scene = pixel_scene("", "A ray from the pinhole, through a pixel, to a point on an object", (620, 270))
    eye, point = np.array([70, 210]), np.array([470, 90])
    pixel = eye + 0.4 * (point - eye)
    scene.patch(arc(point + np.array([50, -14]), 52), "body", stroke="ink")
    scene.arrow(eye, (510, 0), "muted", 1.2)
    scene.label((580, 210), "optical axis", "muted", shift=(0, -16), anchor="end")
    scene.line([(pixel[0], 120), (pixel[0], 225)], "hull", 5)
    scene.label((pixel[0], 105), "image", "muted")
    scene.line([eye, point], "ink", 1.5, dashed=True)
    for end, role, across, along, height in [
        (pixel, "contact0", "u − cₓ", "f", 228),
        (point, "contact1", "x", "z", 252),
    ]:
        scene.line([(end[0], eye[1]), end], role, 3)
        scene.dot(end, role, 6)
        scene.label((end[0] + 10, (eye[1] + end[1]) / 2), across, role, size=17, anchor="start", bold=True)
        middle = np.array([(eye[0] + end[0]) / 2, height])
        scene.label(middle, along, role, size=17, bold=True)
        for side in (-1, 1):
            scene.arrow((middle[0] + 12 * side, height), (side * (middle[0] - eye[0] - 12), 0), role, 1.2)
    scene.dot(eye, "ink", 6)
    scene.label(eye, "pinhole", shift=(-6, -22))
    return scene


def plane_fit() -> Picture:
    """The lesson's four offsets, with their distances from a poor line and from the best one."""
    offsets = np.array([(-3, -2), (-1, 0), (1, 0), (3, 2)])
    scenes = []
    for name, normal in [("A poor fit", np.array([0, 1])), ("The best fit", np.array([-0.526, 0.851]))]:
        distances, along = offsets @ normal, np.array([normal[1], -normal[0]])
        title = f"{name}: the squares add up to {distances @ distances:.2g}"
        scene = Scene((0, 0), 3.2, title, title, (350, 250))
        scene.line([-4.2 * along, 4.2 * along], "hull", 3)
        for offset, distance in zip(offsets, distances, strict=True):
            scene.line([offset, offset - distance * normal], "open", 2.5)
            scene.dot(offset, radius=6)
        scene.arrow((0, 0), 2 * normal, "motion", 3, "n")
        scenes.append(scene)
    return Picture(scenes, caption="The red segments are the points' distances from the line.")


def hidden_space(cloud: Cloud, part: Solid, title: str = "A cut through the part") -> Scene:
    """What the planner knows of an upright plane through the part, along the first line of sight."""
    import trimesh

    mesh = as_mesh(part, "hidden_space")
    table = float(mesh.vertices[:, 2].min())
    sight = (mesh.centroid - cloud.views[0].position) * (1, 1, 0)
    axes = np.array([sight / np.linalg.norm(sight), (0, 0, 1)])
    origin, size = np.array([*mesh.centroid[:2], table]), mesh.radius
    alt = f"{title}. The part's true outline, with the space that is unknown or probably solid"
    scene = Scene((0.4 * size, 0.7 * size), 1.6 * size, title, alt, (330, 300))

    space = Seen(cloud, Gripper(), table).space
    across, upward = (np.arange(low, high, space.grid.step / 2) for low, high in scene.bounds.T)
    cells = space.grid.cells(origin + np.stack(np.meshgrid(across, upward), axis=-1) @ axes)
    scene.patch([scene.bounds[0], (across[-1], upward[0]), (across[-1], 0), (across[0], 0)], "grid", 0.5)
    for solid, role, opacity in [(space.possible, "hull", 0.4), (space.probable, "contact4", 0.8)]:
        _fill(scene, across, upward, solid[cells], role, opacity)
    triangles = trimesh.Trimesh(mesh.vertices, mesh.faces, process=False)
    for ends in trimesh.intersections.mesh_plane(triangles, np.cross(*axes), origin):
        scene.line((ends - origin) @ axes.T, "ink", 1.5)
    for view in cloud.views:
        ray = axes @ (mesh.centroid - view.position)
        ray *= size / np.linalg.norm(mesh.centroid - view.position)
        scene.arrow(axes @ (mesh.centroid - origin) - 1.3 * ray, 0.4 * ray, "motion", 3)
    key = [
        ("contact4", "probably solid"),
        ("hull", "unknown"),
        ("ink", "the true outline"),
        ("motion", "line of sight"),
    ]
    for index, (role, words) in enumerate(key):
        column, row = divmod(index, 2)
        at = scene.bounds[0] + scene.pixel * np.array([30 + 150 * column, 38 - 22 * row])
        scene.dot(at, role, 6)
        scene.label(at, words, shift=(11, 0), anchor="start")
    return scene


def _fill(scene: Scene, across: Floats, upward: Floats, inside: Bools, role: str, opacity: float) -> None:
    """Draw the samples that are inside, by joining each row's runs of them into outlines."""
    import shapely

    rows, ends = np.nonzero(np.diff(inside, axis=1, prepend=False, append=False))
    region = shapely.union_all(shapely.box(ends[::2], rows[::2], ends[1::2], rows[::2] + 1))
    step = across[1] - across[0]
    corner = np.array([across[0], upward[0]]) - step / 2
    for piece in shapely.get_parts(region.simplify(0)):
        rings = [corner + step * np.array(ring.coords) for ring in (piece.exterior, *piece.interiors)]
        scene.patch(rings[0], role, opacity, holes=rings[1:])


def twins() -> tuple[Mesh, Mesh]:
    """A plate that faces along x, and a wedge with the same front and top, whose back slopes away."""
    plate = extruded(np.array([(-0.015, -0.04), (0, -0.04), (0, 0.04), (-0.015, 0.04)]), 0.04)
    corners = plate.vertices.copy()
    corners[(corners[:, 0] < 0) & (corners[:, 2] == 0), 0] -= 0.04
    return plate, Mesh(corners, plate.faces)
