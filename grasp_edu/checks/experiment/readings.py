"""Question 1: the student's own readings. Only what is impossible, or too little to analyse, is refused."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

import numpy as np

from ..._validation import Floats, brief
from ...feedback import Mistake, announce_doubt, read_number, read_numbers
from ...feedback.units import WRONG_UNIT
from ..question import Question

INCOMPLETE = "some readings are missing"
IMPOSSIBLE = "an impossible reading"
_OUT_OF_RANGE = "a size outside the experiment's range"

#: The least and the greatest value of each length, in millimetres.
_LENGTHS = {"width": (80, 600), "depth": (50, 450), "distance": (30, 200)}
_KEYS = (*_LENGTHS, "tilts", "pushes")
_LEAST_TILTS = 5
_LEAST_OFFSETS = 5
_LEAST_REPEATS = 3
_MOST_READINGS = 200
_LEAST_SPACING = 15
#: Every angle of this experiment is less than a right angle, so a reading in radians is smaller than this.
_RIGHT_ANGLE = np.pi / 2


def read_readings(answer: Any) -> dict[str, Any]:
    """Return the readings as floats and arrays, or raise Mistake."""
    if not isinstance(answer, Mapping):
        raise Mistake(INCOMPLETE, f"Return a dictionary, as in the question. You return {brief(answer)}.")
    if missing := [key for key in _KEYS if key not in answer]:
        raise Mistake(INCOMPLETE, f'Your dictionary has no "{missing[0]}". It needs: {", ".join(_KEYS)}.')
    readings: dict[str, Any] = {key: _read_length(answer[key], key) for key in _LENGTHS}
    readings["tilts"] = read_numbers(answer["tilts"], (None,), 'a list of angles for "tilts"')
    readings["pushes"] = read_numbers(answer["pushes"], (None, 2), 'rows of (offset, turn) for "pushes"')
    if max(len(readings["tilts"]), len(readings["pushes"])) > _MOST_READINGS:
        raise Mistake(_OUT_OF_RANGE, f"Give at most {_MOST_READINGS} tilts and {_MOST_READINGS} pushes.")
    _check_tilts(readings["tilts"])
    _check_offsets(readings["pushes"][:, 0], readings["width"])
    _check_turns(readings["pushes"])
    return readings


def _read_length(value: Any, name: str) -> float:
    length = read_number(value, f'one number for "{name}"')
    least, most = _LENGTHS[name]
    if least <= length <= most:
        return length
    for unit, millimetres in (("centimetres", 10), ("metres", 1000)):
        if least <= length * millimetres <= most:
            raise Mistake(
                WRONG_UNIT,
                f"Your {name} is {length:g}, but it must be from {least} to {most} millimetres. If you mean "
                f"{length:g} {unit}, write {length * millimetres:g}. For inches, multiply by 25.4.",
            )
    raise Mistake(
        IMPOSSIBLE if length <= 0 else _OUT_OF_RANGE,
        f"Your {name} is {length:g}, but it must be from {least} to {most} millimetres.",
    )


def _check_tilts(tilts: Floats) -> None:
    if len(tilts) < _LEAST_TILTS:
        raise Mistake(INCOMPLETE, f"Tilt the board at least {_LEAST_TILTS} times. You give {len(tilts)}.")
    for tilt in tilts:
        if not 0 < tilt < 90:
            raise Mistake(
                IMPOSSIBLE,
                f"One tilt is {tilt:g}°, but a book starts to slide between 0° and 90°. "
                "Give the size of the board's angle from the horizontal.",
            )
        if tilt < _RIGHT_ANGLE:
            raise Mistake(
                WRONG_UNIT,
                f"One tilt is {tilt:g}. As an angle in degrees, that is too small even for ice, so it may "
                "be in radians or be a value of μ. Give every tilt in degrees.",
            )


def _check_offsets(offsets: Floats, width: float) -> None:
    values, repeats = np.unique(offsets, return_counts=True)
    farthest = np.abs(values).max(initial=0)
    if farthest > width / 2:
        raise Mistake(
            IMPOSSIBLE,
            f"One push is {farthest:g} mm from the middle, but the edge ends {width / 2:g} mm from it. "
            'Measure offsets from the middle of the edge that you push, whose length is "width".',
        )
    if 0 < farthest <= width / 20:
        raise Mistake(
            WRONG_UNIT,
            f"Your largest offset is {farthest:g}, on an edge that is {width:g} mm long. It looks like "
            "centimetres or metres. Give every offset in millimetres.",
        )
    for low, high in pairwise(values):
        if high - low < _LEAST_SPACING:
            raise Mistake(
                _OUT_OF_RANGE,
                f"The offsets {low:g} and {high:g} are less than {_LEAST_SPACING} mm apart. Check that both "
                "are in millimetres, and give the repeats of one push exactly the same offset.",
            )
    if len(values) < _LEAST_OFFSETS:
        raise Mistake(INCOMPLETE, f"Push at {_LEAST_OFFSETS} offsets or more. You have {len(values)}.")
    if values.min() >= 0 or values.max() <= 0:
        raise Mistake(INCOMPLETE, "Push on both sides of the middle. An offset to the left is negative.")
    if repeats.min() < _LEAST_REPEATS:
        raise Mistake(
            INCOMPLETE,
            f"Repeat each push at least {_LEAST_REPEATS} times. At the offset {values[repeats.argmin()]:g} "
            f"you have {repeats.min()}.",
        )


def _check_turns(pushes: Floats) -> None:
    offsets, turns = pushes.T
    largest = turns[np.abs(turns).argmax()]
    if abs(largest) >= 90:
        raise Mistake(
            IMPOSSIBLE,
            f"One turn is {largest:g}°, but after 90° the pencil could no longer push that edge. Measure "
            "from the line on which the edge started, and write a clockwise turn as a negative number.",
        )
    # A protractor gives whole or half degrees, and a phone gives tenths. Radians have more digits.
    is_suspect = (np.abs(turns) < _RIGHT_ANGLE) & ~np.isclose(turns, turns.round(1))
    if abs(largest) < _RIGHT_ANGLE and is_suspect.any():
        raise _in_radians(f"Your largest turn is {largest:g}.")
    # One reading may be in radians, if converting it makes it agree with the other turns at its offset.
    for offset, turn in pushes[is_suspect]:
        others = turns[(offsets == offset) & (np.abs(turns) > 5)]
        if len(others) and abs(np.degrees(turn) / np.median(others) - 1) < 0.3:
            raise _in_radians(f"At the offset {offset:g}, one turn is {turn:g} and another is {others[0]:g}.")


def _in_radians(seen: str) -> Mistake:
    announce_doubt(f"{seen} This was taken for radians, but it may be a real reading in degrees.")
    advice = "That looks like radians. Give every turn in degrees, rounded to one decimal place."
    return Mistake(WRONG_UNIT, f"{seen} {advice}")


def _judge(answer: Any) -> None:
    read_readings(answer)


q1 = Question(
    judge=_judge,
    cases=[()],
    lesson='lesson 19, "Pushing with one finger"',
    kinds=[INCOMPLETE, IMPOSSIBLE, WRONG_UNIT, _OUT_OF_RANGE],
)
