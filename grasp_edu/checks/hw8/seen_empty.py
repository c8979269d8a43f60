"""Question 5: the points of space that a depth image shows to be empty."""

from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...plots.scene import Scene
from ..answers import WRONG, Mistake, read_numbers
from ..cases import FAILING, arrays, drawn
from ..question import Question


def _draw(depth: Floats, pixel: Floats, z: float) -> Scene:
    rows, columns = depth.shape
    middle = (columns - 1) / 2, (1 - rows) / 2
    scene = Scene(middle, rows / 2 + 1.3, FAILING, "The image's depths, and where the point falls")
    for (v, u), reading in np.ndenumerate(depth):
        square = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]) + np.array([u, -v])
        scene.patch(square, "paper" if np.isnan(reading) else "body", stroke="muted", width=1)
        scene.label((u, -v - 0.3), f"{reading:g}", size=13)
    for u in range(columns):
        scene.label((u, 0.7), f"u = {u}", "muted", size=12)
    for v in range(rows):
        scene.label((-0.6, -v - 0.3), f"v = {v}", "muted", size=12, anchor="end")
    if z > 0:
        scene.dot(pixel * [1, -1], "contact1", 6)
    caption = f"The point has z = {z:g}" + ("" if z > 0 else ", so it is in no pixel")
    scene.label((middle[0], -rows - 0.4), caption, "contact1", bold=True)
    return scene


def _judge(
    answer: Any,
    points: Floats,
    depth: Floats,
    f: float,
    cx: float,
    cy: float,
    margin: float,
    *,
    expected: dict,
) -> None:
    yours = read_numbers(answer, (len(points),), f"True or False for each point, so shape ({len(points)},)")
    if not np.isin(yours, (0, 1)).all():
        raise Mistake(
            "not True or False", f"You return {tuple_text(yours)}. Give True or False for each point."
        )
    wrong = np.flatnonzero(yours != expected["empty"])
    if len(wrong):
        point, pixel = points[wrong[0]], expected["pixels"][wrong[0]]
        raise Mistake(
            WRONG,
            f"With f = {f:g} and (cx, cy) = ({cx:g}, {cy:g}), you return {bool(yours[wrong[0]])} for the "
            f"point {tuple_text(point)}. But {expected['reasons'][wrong[0]]}",
            _draw(depth, pixel, point[2]),
        )


_IMAGE = np.array([[0.8, 0.8, 0.8, 0.8], [0.8, 0.5, 0.6, np.nan], [0.7, 0.4, 0.7, 0.7]])


def _case(*places: tuple[float, float, float], f: float = 5.0, cx: float = 1.5) -> tuple[Any, ...]:
    """Each place is a column, a row and a depth."""
    u, v, z = arrays(*zip(*places, strict=True))
    return np.column_stack([(u - cx) * z / f, (v - 1) * z / f, z]), _IMAGE, f, cx, 1.0, 0.02


def _scattered(first: float, last: tuple[float, float], depths: tuple[float, float]) -> Floats:
    """Random places. Columns and rows both start at ``first``, and ``last`` gives the end of each."""
    return drawn(40, (first, last[0]), (first, last[1]), depths)


q5 = Question(
    judge=_judge,
    cases=[
        _case((1, 1, 0.3), (1, 1, 0.7)),
        _case((1, 1, 0.47), (1, 1, 0.49), (1, 1, 0.51)),
        _case((2, 1, 0.55), (1, 2, 0.55), (1, 0, 0.55)),
        _case((1.7, 1, 0.55), (0.7, 1.2, 0.6), (-0.3, 0, 0.5)),
        _case((0, 0, 0.76), (3, 2, 0.66)),
        _case((3, 1, 0.3), (2, 2, 0.3)),
        _case((-1, 0, 0.3), (2, -0.8, 0.3), (2, 0, 0.3)),
        _case((3.8, 0, 0.3), (1, 3, 0.3), (3, 0, 0.3)),
        _case((2, 1, -0.4), (0.2, 1.8, 0.5), f=8.0, cx=2.0),
    ],
    lesson='lesson 18, "Occlusion"',
    off_limits=["grasp_edu.planning.seen", "grasp_edu.planning.occlusion", "grasp_edu.planning.depth_image"],
    kinds=[WRONG],
    answers="hw8/seen_empty",
    confirming_cases=[
        _case(*_scattered(first=-0.4, last=(3.4, 2.4), depths=(0.2, 0.9))),
        _case(*_scattered(first=-2.4, last=(3.4, 2.4), depths=(0.2, 0.9))),
        _case(*_scattered(first=-0.4, last=(5.4, 4.4), depths=(-0.5, 0.9))),
    ],
)
