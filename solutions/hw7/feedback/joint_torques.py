"""The right answer and the common mistakes of question 4."""

from collections.abc import Callable
from typing import Any

import numpy as np

from grasp_edu._validation import Bools, Floats
from grasp_edu.checks.teacher import mistake_maker


def answer(
    origins: Floats,
    axes: Floats,
    slides: Bools,
    tip: Floats,
    force: Floats,
    *,
    arms: Callable[[Floats, Floats], Floats] = lambda origins, tip: tip - origins,
    about: Callable[[Floats, Floats], Floats] = np.vecdot,
    sliding: Callable[[Floats, Floats], Any] = lambda along, moments: along,
    sign: int = 1,
) -> Floats:
    moments = about(np.cross(arms(origins, tip), force), axes)
    return sign * np.where(slides, sliding(axes @ force, moments), moments)


_ARM = "A joint rotates all the links beyond it, so the moment uses the vector from that joint to the tip."
_AXIS = (
    "A motor supplies only the component of the moment along its axis. "
    "The joint's bearing carries the other components."
)
_SLIDE = "At a unit rate, a sliding joint moves the tip along the joint's axis at 1 m/s, wherever the tip is."

expected = answer
mistake = mistake_maker(answer)

MISTAKES = [
    mistake(
        "every sign is reversed",
        "The given force is the one that the tip applies to the object, so τ = +Jᵀf.",
        sign=-1,
    ),
    mistake(
        "the rotating joints' signs are reversed",
        "The tip's velocity is axis × (tip − origin), in that order.",
        arms=lambda origins, tip: origins - tip,
    ),
    mistake("the moment is taken about the palm's origin", _ARM, arms=lambda origins, tip: tip + 0 * origins),
    mistake(
        "the moment uses only one link", _ARM, arms=lambda origins, tip: np.diff([*origins, tip], axis=0)
    ),
    mistake(
        "the magnitude of the whole moment is used",
        _AXIS,
        about=lambda moments, axes: np.linalg.norm(moments, axis=1),
    ),
    mistake("every axis is assumed to be z", _AXIS, about=lambda moments, axes: moments[:, 2]),
    mistake("a sliding joint is treated as a rotating joint", _SLIDE, sliding=lambda along, moments: moments),
    mistake("a sliding joint is given no force", _SLIDE, sliding=lambda along, moments: 0),
]
TOGETHER = 2
