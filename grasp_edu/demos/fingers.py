"""The base of every demo in which fingers slide round an object."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from .._validation import Floats, check_choice
from ..analysis.grasp import Grasp
from ..errors import GraspError
from ..shapes import Shape
from ..shapes.gallery import GALLERY
from .controls import Button, Menu
from .demo import Demo

_OWN_SHAPE = "your shape"


class FingerDemo(Demo):
    """Fingers on the outline of a shape from the gallery, or of the student's own.

    Attributes
    ----------
    positions : list of float
        Where each finger is on the outline, as `Shape.contact` counts.
    """

    most_fingers = 8
    _contact_word = "finger"
    # Where the fingers start on the block, unless they are given.
    _usual_fingers: ArrayLike = ((-0.04, -0.02), (0.04, 0.02))

    def _place_fingers(self, shape: str | Shape, fingers: ArrayLike | None) -> None:
        self._shapes = dict(GALLERY)
        if isinstance(shape, Shape):
            name = _OWN_SHAPE
            self._shapes[name] = shape
        else:
            name = shape
        check_choice(name, "shape", list(self._shapes))
        self.shape_menu = Menu("Shape", list(self._shapes), name)
        if fingers is None:
            fingers = _fitted(self._usual_fingers, shape) if isinstance(shape, Shape) else self._usual_fingers
        on_outline = self.shape.grasp_near(fingers).points
        self.positions = np.ravel(self.shape.locate(on_outline)).tolist()
        if len(self.positions) > self.most_fingers:
            raise GraspError(f"This demo has room for {self.most_fingers} fingers. Start it with fewer.")

    def _finger_buttons(self) -> Sequence[Button]:
        return [
            Button(f"Add {self._contact_word}", self.add_finger),
            Button(f"Remove {self._contact_word}", self.remove_finger),
        ]

    @property
    def shape(self) -> Shape:
        return self._shapes[self.shape_menu.value]

    @property
    def grasp(self) -> Grasp:
        """The grasp on show."""
        return self.shape.grasp(self.positions)

    def add_finger(self) -> None:
        """Put a finger in the longest stretch of free outline."""
        if len(self.positions) == self.most_fingers:
            raise GraspError(f"This demo has room for {self.most_fingers} fingers. Move one instead.")
        taken = np.sort(np.mod(self.positions, 1))
        gaps = np.diff(taken, append=taken[0] + 1)
        widest = np.argmax(gaps.round(9))
        # Not the very middle, which on a symmetric grasp is often a corner.
        self.positions.append(float(taken[widest] + 0.44 * gaps[widest]) % 1)

    def remove_finger(self) -> None:
        """Take away the finger with the highest number."""
        if len(self.positions) == 1:
            raise GraspError("A grasp needs a finger. Add another before you remove this one.")
        self.positions.pop()

    def drag(self, target: str, at: Floats) -> None:
        # A grid (1 mm on the block) lets the reader make exact cases, such as two level fingers.
        grid = self.shape.radius / 50
        free, snapped = self.shape.locate([at, np.round(at / grid) * grid]).tolist()
        in_hole = self.shape._loop_at([free, snapped]).any()  # which may be smaller than the grid
        self.positions[finger_number(target)] = free if in_hole else snapped

    def step(self, target: str, direction: Floats) -> None:
        finger = finger_number(target)
        position = self.positions[finger]
        loop_length = float(np.diff(self.shape._seams)[self.shape._loop_at(position)])
        stride = min(self.shape.radius / 25 / self.shape.perimeter, loop_length / 16)
        # The finger stays, goes forward or goes back: whichever takes it furthest in the key's direction.
        options = self.shape._slide(position, stride * np.array([0, 1, -1]))
        points, _ = self.shape.contact(options)
        progress = points @ direction / self.shape.radius
        self.positions[finger] = float(options[np.argmax(progress.round(9))] % 1)


def _fitted(on_block: ArrayLike, shape: Shape) -> Floats:
    """The same places on another shape, which may be of any size and far from the origin."""
    middle = shape.outline().min(axis=0) + shape.extents / 2
    return middle + np.asarray(on_block) * shape.extents / GALLERY["block"].extents


def finger_number(target: str) -> int:
    return int(target.removeprefix("finger "))
