"""Reading a log of pushes."""

from __future__ import annotations

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..._validation import Floats
from ...errors import GraspError


@dataclass(frozen=True, eq=False, repr=False)
class LoggedPush:
    """One push. A pose is ``(x, y, angle)`` in the table's axes, in metres and radians.

    Attributes
    ----------
    before, after : (3,) array
        The pose of the slider's right-angled corner, before and after the push.
    times : (n,) array
        When each force was read, in seconds from the first reading.
    forces : (n, 2) array
        The finger's force on the slider, in the table's axes, in newtons.
    fingers : (n, 2) array
        Where the finger was at each of those times.
    """

    before: Floats
    after: Floats
    times: Floats
    forces: Floats
    fingers: Floats

    def __repr__(self) -> str:
        return f"<LoggedPush: {len(self.times)} readings in {self.times[-1]:.1f} s>"


def read_log(path: str | os.PathLike[str]) -> list[LoggedPush]:
    """Return the pushes in one of the Carnegie Mellon logs.

    A log is text, whose first line is the number of pushes. Each push starts with two lines for the pose of
    the triangle's right-angled corner, before and after: x, y and z in mm, and a quaternion with w first.
    Two tables follow, each after a line with its number of rows. In the first, a row is a time in seconds
    and the sensor's fx and fy in newtons. In the second, a row is a time and the pose of the robot's finger.
    """
    try:
        lines = _Lines(Path(path))
    except (OSError, UnicodeDecodeError) as error:
        raise GraspError(f"Could not read {path} as a log of pushes: {error}") from None
    return [_read_push(lines) for _ in range(lines.count("the number of pushes"))]


def rotated(vectors: Floats, angles: Floats | float) -> Floats:
    """Turn ``(..., 2)`` vectors counter-clockwise."""
    x, y, cos, sin = vectors[..., 0], vectors[..., 1], np.cos(angles), np.sin(angles)
    return np.stack([cos * x - sin * y, sin * x + cos * y], axis=-1)


def _read_push(lines: _Lines) -> LoggedPush:
    before, after = _planar(np.array([lines.row(7, "a pose of the slider") for _ in range(2)]))
    sensor = lines.table(3, "a time and two forces")
    robot = lines.table(8, "a time and a pose of the robot")
    # The robot's pose is logged less often than the force.
    poses = _planar(robot[:, 1:])
    x, y, angles = (np.interp(sensor[:, 0], robot[:, 0], column) for column in poses.T)
    # The first reading is the sensor's zero. The sensor is turned by 45° on the robot's wrist, and it
    # measures the force on the finger, which is opposite to the force on the slider.
    forces = -(sensor[:, 1:] - sensor[0, 1:]) @ np.array([[1, 1], [1, -1]]) / np.sqrt(2)
    times = sensor[:, 0] - sensor[0, 0]
    return LoggedPush(before, after, times, rotated(forces, angles), np.column_stack([x, y]))


def _planar(poses: Floats) -> Floats:
    """Rows of (x, y, z) in millimetres and a quaternion, as rows of (x, y, angle) with no jumps of 2π."""
    w, x, y, z = poses[:, 3:].T
    angles = np.arctan2(2 * (w * z + x * y), w * w + x * x - y * y - z * z)
    return np.column_stack([poses[:, :2] / 1000, np.unwrap(angles)])


class _Lines:
    """A log's lines, taken in order. An error names the line, and what belongs there."""

    def __init__(self, path: Path) -> None:
        self._path = path
        numbered = enumerate(path.read_text(encoding="utf-8").splitlines(), start=1)
        self._lines: Iterator[tuple[int, str]] = (pair for pair in numbered if pair[1].strip())
        self._number = 0

    def row(self, width: int, meaning: str) -> Floats:
        self._number, line = next(self._lines, (0, ""))
        if not line:
            raise GraspError(f"{self._path} ends where {meaning} should be. Copy or download it again.")
        try:
            numbers = np.array(line.split(), dtype=float)
        except ValueError:
            raise self._error(meaning) from None
        if len(numbers) != width or not np.isfinite(numbers).all():
            raise self._error(meaning)
        return numbers

    def count(self, meaning: str) -> int:
        (number,) = self.row(1, meaning)
        if number < 1 or number % 1:
            raise self._error(meaning)
        return int(number)

    def table(self, width: int, meaning: str) -> Floats:
        return np.array([self.row(width, meaning) for _ in range(self.count("a number of readings"))])

    def _error(self, meaning: str) -> GraspError:
        return GraspError(
            f"Line {self._number} of {self._path} should hold {meaning}, but it does not. "
            "Check that this file is a log of pushes, and copy or download it again."
        )
