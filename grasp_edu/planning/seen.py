"""A cloud as the search needs it: a guess at the part's surface, and the space to keep out of."""

import numpy as np
import scipy

from .._validation import Bools, Floats
from ..errors import GraspError
from ..shapes import Cloud, Mesh
from ..shapes.normals import spacing_of
from .gripper import Gripper
from .occlusion import Grid, occupancy
from .pads import Pads, touch
from .score import Scoring

#: A larger cloud is thinned to this many points, at random.
MOST_POINTS = 40_000
#: What is left of a score when a pad touches only surface that was guessed.
TRUST_IN_A_GUESS = 0.7
#: If the first pad would turn the part by this many radians before the second arrives, a score falls by 30%.
HARMFUL_TURN = 0.125
_SMOOTHINGS = 4
# Two normals that differ by less than this belong to one face.
_SAME_FACE = np.radians(40)


class Seen:
    """What a cloud says about a part that stands on a table at this height, or on none if that is −inf.

    Attributes
    ----------
    space : Occupancy
    guess : Mesh
        The surface of the space that is probably solid. The search looks for pinches on it.
    obstacles : (n, 3) array
        Points, in random order, on the boundary of the space that may be solid.
    """

    def __init__(self, cloud: Cloud, gripper: Gripper, table: float) -> None:
        rng = np.random.default_rng(0)
        _, distinct = np.unique(cloud.points, axis=0, return_index=True)
        kept = rng.permutation(np.sort(distinct))[:MOST_POINTS]
        points = cloud.points[kept]
        self._gripper = gripper
        if spacing_of(points) > gripper.thickness:
            raise GraspError(
                f"A finger {1000 * gripper.thickness:g} mm thick could pass between the points of {cloud}. "
                "Check that they are in metres. If they are, move the camera closer, or use more pixels."
            )
        if cloud.normals is None:
            normals = Cloud(points)._seen_in(cloud.views).with_normals().normals
        else:
            normals = cloud.normals[kept]
        self._normals = np.asarray(normals)
        step = min(gripper.thickness, gripper.width / 2) / 5
        self.space = occupancy(points, self._normals, cloud.views, table, step)
        self.guess = _surface_of(self.space.grid, self.space.probable)
        boundary = self.space.possible & ~scipy.ndimage.binary_erosion(self.space.possible)
        self.obstacles = rng.permutation(self.space.grid.centers(np.argwhere(boundary)))
        self._tree = scipy.spatial.KDTree(points)
        self._gyration_squared = 2 / 3 * points.var(axis=0).sum()

    def sample(self, count: int, rng: np.random.Generator) -> tuple[Floats, Floats]:
        """Points of the guessed surface. Where it was seen, the cloud's normals are better than its own."""
        points, normals = self.guess.sample(count, rng)
        gaps, rows = self._tree.query(points, distance_upper_bound=2 * self.space.grid.step)
        fitted = self._normals[rows % len(self._normals)]  # the tree marks "none" with the row after the last
        is_seen = np.isfinite(gaps) & ((fitted * normals).sum(axis=1) > np.cos(_SAME_FACE))
        return points, np.where(is_seen[:, None], fitted, normals)

    def spans(self, pairs: Floats) -> Floats:
        """Move both ends of each of ``(..., 2, 3)`` pairs outward along its line, to the last solid cell."""
        ends = pairs.reshape(-1, 3).copy()
        outward = (pairs - pairs[..., ::-1, :]).reshape(-1, 3)
        steps = self.space.grid.step * outward / np.linalg.norm(outward, axis=1, keepdims=True)
        going = np.arange(len(ends))
        for _ in range(round(self._gripper.opening / self.space.grid.step)):
            next_cells = self.space.grid.cells(ends[going] + steps[going])
            going = going[self.space.possible[next_cells]]
            ends[going] += steps[going]
        return ends.reshape(pairs.shape)

    def scores(self, scoring: Scoring, poses: Floats, openings: Floats) -> Floats:
        """The lift scores on the guess, lowered if a contact was not seen or the part may be pushed askew."""
        pads = touch(self.guess, self._gripper, poses, openings)
        gaps, _ = self._tree.query(pads.contacts, distance_upper_bound=self._gripper.width)
        trust = 1 - (1 - TRUST_IN_A_GUESS) * np.minimum(gaps / self._gripper.width, 1)
        turns = self._turns_while_closing(pads, scoring.center)
        return scoring.of_pads(pads) * trust.prod(axis=1) / np.hypot(1, turns / HARMFUL_TURN)

    def _turns_while_closing(self, pads: Pads, center: Floats) -> Floats:
        """The fingers are centred on the unknown space, so one pad may arrive first and push the part.

        A free body that is pushed through p, at the arm e from its centre, turns by p e / (e² + ρ²).
        """
        pushes = np.abs(pads.peaks[:, 1] - pads.peaks[:, 0]) / 2
        arms = np.linalg.norm(np.cross(center - pads.contacts.mean(axis=1), pads.poses[:, :3, 0]), axis=1)
        return pushes * arms / (arms**2 + self._gyration_squared)


def _surface_of(grid: Grid, solid: Bools) -> Mesh:
    """Put a square between each solid cell and each empty one beside it, and smooth the steps away."""
    squares = []
    for axis, one, other in ((0, 1, 2), (1, 2, 0), (2, 0, 1)):
        changes = np.diff(solid.astype(np.int8), axis=axis)
        cells = np.argwhere(changes)
        ahead, first, second = np.eye(3, dtype=np.intp)[[axis, one, other]]
        corners = cells[:, None] + ahead + np.array([0 * first, first, first + second, second])
        leaves_the_solid = changes[tuple(cells.T)] < 0
        squares.append(np.where(leaves_the_solid[:, None, None], corners, corners[:, ::-1]))

    # Number the corners of the cells, so that neighbouring squares share their vertices.
    shape = np.array(grid.shape) + 1
    numbers = np.ravel_multi_index(np.vstack(squares).T, shape).T
    used, quads = np.unique(numbers, return_inverse=True)
    quads = quads.reshape(-1, 4)
    used_corners = np.column_stack(np.unravel_index(used, shape))
    vertices = grid.centers(used_corners) - grid.step / 2

    # Laplacian smoothing moves each vertex to the mean of its neighbours.
    sides = quads.ravel(), np.roll(quads, 1, axis=1).ravel()
    neighbours = scipy.sparse.csr_array((np.ones(quads.size), sides))
    for _ in range(_SMOOTHINGS):
        vertices = neighbours @ vertices / neighbours.sum(axis=1)[:, None]
    triangles = quads[:, [[0, 1, 2], [0, 2, 3]]].reshape(-1, 3)
    return Mesh._as_is(vertices, triangles, bodies=1)
