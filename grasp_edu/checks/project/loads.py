"""Step 2: the task as four wrenches. The student's check tests their form, and the teacher's their values."""

import weakref
from typing import Any

import numpy as np

from ..._validation import Floats, tuple_text
from ...feedback import Mistake, read_numbers
from ..teacher import teacher_module
from .job import Job
from .tasks import size_of
from .verdicts import FORM_IS_RIGHT, check, is_being_marked

#: A load is implausible if its size differs from the limit on the normal force by more than this factor.
_FAR = 20
_checked_loads: weakref.WeakKeyDictionary[Job, Floats] = weakref.WeakKeyDictionary()


@check('lesson 03, "Balancing a load"')
def check_loads(job: Job, loads: Any) -> str:
    _checked_loads.pop(job, None)
    given = _read(job, loads)
    if is_being_marked():
        teacher_module("project/loads").judge_loads(job, given)
        return "Correct. These are your task's four loads."
    _check_units(job, given)
    _checked_loads[job] = given
    return FORM_IS_RIGHT


def loads_to_carry(job: Job) -> Floats:
    """Return the true loads for the marker. For a student, return those that last passed `check_loads`."""
    if is_being_marked():
        return teacher_module("project/loads").true_loads(job.task)
    if job not in _checked_loads:
        advice = "This check uses your own `loads`. Run the check of step 2 first, until it passes."
        raise Mistake("there are no loads yet", advice)
    return _checked_loads[job]


def read_loads(job: Job, answer: Any) -> Floats:
    """Return the student's loads for steps 4 and 5. Wrong loads are accepted, unless they are too small."""
    given = _read(job, answer)
    if (size_of(given, job.part) < 0.5 * job.task.load_sizes(job.part.radius)).any():
        advice = (
            "At least one of your loads is less than half of its true size. "
            "This step depends on the loads, so fix step 2 first."
        )
        raise Mistake("the loads are much too small", advice)
    return given


def _read(job: Job, answer: Any) -> Floats:
    d = job.part.dimension
    names = "(fx, fy, tz)" if d == 2 else "(fx, fy, fz, tx, ty, tz)"
    return read_numbers(answer, (4, 3 * d - 3), f"`loads`, with four rows {names}")


def _check_units(job: Job, loads: Floats) -> None:
    """Compare with the force limit and the part's radius, which the student knows."""
    d = job.part.dimension
    forces, moments = np.linalg.norm(loads[:, :d], axis=1), np.linalg.norm(loads[:, d:], axis=1)
    if forces.max() > _FAR * job.cap or forces.max() < job.cap / _FAR:
        advice = (
            f"Your largest force is {forces.max():.3g} N, while a contact may push with {job.cap:g} N. "
            "Give the forces in newtons, from masses in kilograms."
        )
        raise Mistake("forces of implausible size", advice)
    if moments.max() > job.cap * job.part.radius * _FAR / 4:
        advice = (
            f"Your load {moments.argmax()} is {tuple_text(loads[moments.argmax()])}. Its moment is far too "
            "large for a part of this size. Put the force first and the moment last, and give the moment in "
            "newton-metres, from a lever arm in metres."
        )
        raise Mistake("moments of implausible size", advice)
