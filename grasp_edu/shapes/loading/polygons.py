"""Cutting the polygons of an OBJ or PLY file into triangles. trimesh would cover their notches."""

import numpy as np
import scipy
import shapely

from ..._validation import Floats, Indices
from ..triangles import area_vectors, filling


def triangulated(vertices: Floats, polygons: Indices) -> Indices:
    """The triangles that fill ``(m, n)`` polygons."""
    if polygons.shape[1] == 3:
        return polygons
    # A fan of triangles from the first corner will do, unless one of them faces the other way.
    fan = [(0, k, k + 1) for k in range(1, polygons.shape[1] - 1)]
    fans = polygons[:, np.array(fan, dtype=np.intp).reshape(-1, 3)]
    vectors = area_vectors(vertices[fans.reshape(-1, 3)]).reshape(fans.shape)
    normals = vectors.sum(axis=1)
    folded = ((vectors * normals[:, None]).sum(axis=2) < 0).any(axis=1)
    concave = [_filled(vertices, polygons[index], normals[index]) for index in np.flatnonzero(folded)]
    return np.vstack([fans[~folded].reshape(-1, 3), *concave])


def _filled(vertices: Floats, corners: Indices, normal: Floats) -> Indices:
    flat = np.delete(vertices[corners], np.abs(normal).argmax(), axis=1)
    # A polygon with a hole is written with a slit that leads to it, which Shapely must remove first.
    region = shapely.make_valid(shapely.Polygon(flat), method="structure", keep_collapsed=False)
    _, nearest = scipy.spatial.KDTree(flat).query(filling(region))
    return corners[nearest]
