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


_ARM = "A joint swings everything beyond it, so its arm runs from that joint all the way to the tip."
_AXIS = "A motor supplies only the part of the moment along its axis. Its bearing carries the rest."
_SLIDE = "A sliding joint moves the tip along its axis at 1 m/s, wherever the tip is."

expected = answer
mistake = mistake_maker(answer)

MISTAKES = [
    mistake("every sign is reversed", "The force is the tip's push on the object, so τ = +Jᵀf.", sign=-1),
    mistake(
        "the turning joints' signs are reversed",
        "The tip's velocity is axis × (tip − origin), in that order.",
        arms=lambda origins, tip: origins - tip,
    ),
    mistake("the arm starts at the origin", _ARM, arms=lambda origins, tip: tip + 0 * origins),
    mistake("the arm is one link", _ARM, arms=lambda origins, tip: np.diff([*origins, tip], axis=0)),
    mistake("the whole moment is used", _AXIS, about=lambda moments, axes: np.linalg.norm(moments, axis=1)),
    mistake("every axis is taken to be z", _AXIS, about=lambda moments, axes: moments[:, 2]),
    mistake("a sliding joint is taken to turn", _SLIDE, sliding=lambda along, moments: moments),
    mistake("a sliding joint supplies nothing", _SLIDE, sliding=lambda along, moments: 0),
]
TOGETHER = 2
