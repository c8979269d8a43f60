"""From what a file holds to a Mesh or a Cloud, in metres."""

import logging
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np

from ..._validation import LARGEST_NUMBER
from ...errors import GraspError
from ..cloud import Cloud
from ..mending import mended
from ..mesh import Mesh
from ..self_intersection import refuse_self_intersection
from ..shells import wound_outward
from ..triangles import area_vectors, compacted
from ..uniting import united
from .choosing_a_body import chosen_bodies, notices
from .contents import Points, Triangles
from .files import reading, unreadable
from .gltf import read_glb
from .meshes import read_obj, read_off, read_stl
from .pcd import read_pcd
from .ply import read_ply
from .points import read_xyz
from .step import read_step
from .threemf import read_3mf
from .units import METRES, metres_per_unit

_MANY_COPIES = 10

_READERS = {
    ".stl": read_stl,
    ".obj": read_obj,
    ".ply": read_ply,
    ".off": read_off,
    ".3mf": read_3mf,
    ".glb": read_glb,
    ".step": read_step,
    ".stp": read_step,
    ".xyz": read_xyz,
    ".pcd": read_pcd,
}


def read_object(path: Path, units: str | None, body: int | str | None) -> Mesh | Cloud:
    with reading(path), _quietly():
        found = _READERS[path.suffix.lower()](path)
    if isinstance(found, Triangles):
        return _mesh(path, found, units, body)
    if body is not None:
        raise GraspError(f"{path.name} holds points, which have no bodies. Leave body out.")
    return _cloud(path, found, units)


def _mesh(path: Path, found: Triangles, units: str | None, body: int | str | None) -> Mesh:
    vertices, faces = found.vertices, found.faces
    if not len(faces):
        raise GraspError(f"{path.name} is empty: it has no triangles. Select the part, and export it again.")
    if not (np.abs(vertices) < LARGEST_NUMBER)[faces].all():
        raise unreadable(path, "a corner has a coordinate that is not a number, or is huge")
    with _uniting(path):
        vertices, faces = mended(vertices, faces)
    if not area_vectors(vertices[faces]).any():
        raise GraspError(f"None of the triangles in {path.name} has any area. Export it with more digits.")

    with _uniting(path):
        skin = wound_outward(vertices, faces)
    if (found.winding_is_reliable or body == "all") and skin.doubtful.any():
        # A solid that lies wholly inside another adds nothing to their union.
        kept = ~skin.doubtful
        skin = skin._replace(faces=skin.faces[kept], bodies=skin.bodies[kept], doubtful=skin.doubtful[kept])
    chosen = chosen_bodies(path, skin, body, found.stated or METRES.get(units or ""))
    kept = chosen[skin.bodies]
    vertices, faces = compacted(skin.vertices, skin.faces[kept])
    metres = metres_per_unit(path, np.ptp(vertices, axis=0), units, found.stated)
    with _uniting(path):
        vertices, faces, count = united(vertices, faces, skin.bodies[kept])
        refuse_self_intersection(vertices, faces)
    for notice in notices(skin, chosen, body):
        logging.getLogger(__name__).warning("%s: %s", path.name, notice)
    return Mesh._as_is(vertices * metres, faces, count)


def _cloud(path: Path, found: Points, units: str | None) -> Cloud:
    kept = np.isfinite(found.points).all(axis=1)  # a depth camera writes NaN where it saw nothing
    at_the_origin = ~found.points.any(axis=1)
    if at_the_origin.sum() >= _MANY_COPIES:  # other cameras write (0, 0, 0) instead
        kept &= ~at_the_origin
    if not kept.any():
        raise GraspError(f"{path.name} is empty: it has no points. Select the scan, and export it again.")
    inward = None
    if found.outward is not None:
        has_normal = kept & np.isfinite(found.outward).all(axis=1) & found.outward.any(axis=1)
        if has_normal.sum() > 0.9 * kept.sum():
            kept, inward = has_normal, -found.outward[has_normal]
    points = found.points[kept]
    metres = metres_per_unit(path, np.ptp(points, axis=0), units)
    viewpoint = None if found.viewpoint is None else found.viewpoint * metres
    return Cloud(points * metres, inward, viewpoint)


@contextmanager
def _uniting(path: Path) -> Iterator[None]:
    """Add the file's name to an error from joining its triangles into one solid."""
    try:
        yield
    except GraspError as error:
        raise GraspError(f"{path.name} cannot be made into one solid. {error}") from None


@contextmanager
def _quietly() -> Iterator[None]:
    """Silence trimesh's remarks on colours, normals and textures, none of which is used."""
    log = logging.getLogger("trimesh")
    level = log.level
    log.setLevel(logging.CRITICAL)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            # An older NumPy only warns when it stops at a word among the numbers.
            warnings.filterwarnings("error", "string or file could not be read")
            yield
    finally:
        log.setLevel(level)
