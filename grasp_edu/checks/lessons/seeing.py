"""Practice in lesson 18."""

from typing import Any

import numpy as np

from ...feedback.units import MILLIMETRES
from .expect import Judges, expect
from .units import TANGENT_OF_DEGREES, in_wrong_units, work_out


def _pixel(answer: Any) -> str:
    pixel, unit_mistakes = work_out(
        lambda z: np.array([320 + 500 * 60 / z, 240 - 500 * 45 / z]), ("the depth", 300, MILLIMETRES)
    )
    mistakes = [
        ((100, -75), "Those count from the optical axis. Add (cx, cy), to count from the image's corner."),
        ((420, 315), "Your column is right. The camera's y points down as the rows do, so keep its sign."),
        ((220, 315), "Both offsets have the wrong sign. From x = (u − cx) z / f, u = cx + f x / z."),
        ((165, 420), "That is the row and then the column, as NumPy indexes. Give (u, v): the column first."),
        ((356, 213), "That multiplies by z / f, which takes a pixel to a point. Go the other way: f / z."),
        *unit_mistakes,
    ]
    expect(answer, pixel, mistakes, "Solve x = (u − cx) z / f for u, and likewise for v.")
    return "In NumPy that pixel is depth[165, 420], since the row comes first."


def _pixels_apart(answer: Any) -> str:
    def apart(error: float = 4, errors: int = 2, pixel: float = 2, angle: float = np.radians(10)) -> float:
        return errors * error / np.tan(angle) / pixel

    mistakes = [
        (apart(error=1), "That keeps the error at 1 mm. It grows with the depth squared."),
        (apart(pixel=1), "That is the distance in millimetres. At this depth, a pixel spans z / f = 2 mm."),
        (apart(error=2), "That doubles the error. At twice the depth, it is four times as large."),
        (apart(errors=1), "That lets only one depth be wrong. At worst the two errors add."),
        (apart(angle=10), TANGENT_OF_DEGREES),
        *in_wrong_units(apart),
    ]
    rounded_up = isinstance(answer, int | float | np.number) and answer == np.ceil(apart())
    if not rounded_up:
        expect(
            answer,
            apart(),
            mistakes,
            "Find the error e at 1 m, then s from tan 10° = 2e / s, and then s f / z.",
        )
    return (
        "That is 45 mm, which is wider than many faces. Moving the camera closer makes the normals much "
        "more accurate."
    )


def _auc(answer: Any) -> str:
    mistakes = [
        (
            2 / 12,
            "That is the fraction of pairs in the wrong order. The AUC counts those in the right order.",
        ),
        (
            5 / 7,
            "That is the accuracy, with a threshold of 0.5. The AUC compares pairs, and needs no threshold.",
        ),
        (
            10 / 21,
            "That divides by all 21 pairs. Count only pairs of one pose that works and one that fails.",
        ),
        (10, "That is the number of pairs in the right order. Divide it by the number of pairs."),
        (1000 / 12, "That is a percentage. Give a fraction, from 0 to 1."),
    ]
    expect(
        answer,
        10 / 12,
        mistakes,
        "Pair each pose that works with each pose that fails. How often does the pose that works have "
        "the higher score?",
    )
    return "Only the order matters: squaring every score would leave the AUC as it is."


JUDGES: Judges = {"18.1": _pixel, "18.2": _pixels_apart, "18.3": _auc}
