"""Step 7: the design in the simulation.

Engines differ near a limit. So a claim passes if it is true of the trial as stated, or of one a little
easier or harder. One that is true of none loses its marks, and the teacher is asked to look.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..._validation import Floats, brief
from ...analysis.grasp import Grasp
from ...errors import GraspError
from ...feedback import Mistake, read_numbers
from ...simulation import lift
from .contacts import read_closed
from .job import Job
from .verdicts import Doubt, check

SECONDS = 0.4
LEAST_SQUEEZE = 0.1
OUTCOMES = ("holds", "reseats", "escapes")
#: Each factor multiplies the friction and divides the shake: the trial as stated, then easier, then harder.
_EASES = (1, 1.1, 0.9)
_REASON = "If the student's own output shows otherwise, the engines differ, so give the marks."


@check('lesson 16, "The shake test"')
def check_shake(job: Job, points: Any, squeeze: Any) -> str:
    g = read_closed(job, points)
    pushes = _read_squeeze(job, g, squeeze)
    outcomes: list[str] = []
    for outcome in _outcomes(job, g, pushes, job.shake, _EASES[:2]):
        if outcome == "holds":
            remark = " with a little more friction, which the check accepts" if outcomes else ""
            return f"Correct. The part is held{remark}."
        outcomes.append(outcome)
    raise Doubt(
        "it does not hold",
        f"In the check's run, the part {outcomes[0]}. If it moves before `trial.settled`, your squeeze does "
        "not balance, so use the normal forces of an internal force, as lesson 16 does. "
        "If it moves later, squeeze harder, or move a contact.",
        f"In the marker's simulation the part {outcomes[0]}. {_REASON}",
    )


@check('lesson 16, "Holds, reseats, escapes"')
def check_outcomes(job: Job, points: Any, squeeze: Any, outcomes: Any) -> str:
    g = read_closed(job, points)
    pushes = _read_squeeze(job, g, squeeze)
    is_sequence = isinstance(outcomes, list | tuple | np.ndarray) and np.iterable(outcomes)
    claims = list(outcomes) if is_sequence else []
    if len(claims) != 3 or not all(isinstance(claim, str) and claim in OUTCOMES for claim in claims):
        advice = f'Give a list of three, each "holds", "reseats" or "escapes", not {brief(outcomes)}.'
        raise Mistake("not three outcomes", advice)
    trials = {
        "a tenth of the squeeze": (g, pushes / 10, job.shake),
        "ten times the shake": (g, pushes, 10 * job.shake),
        "contact 0 removed": (g.replace(points=g.points[1:], normals=g.normals[1:]), pushes[1:], job.shake),
    }
    for claim, (name, trial) in zip(claims, trials.items(), strict=True):
        # Once a part slides, rounding can decide where it ends. So only whether it moves is judged.
        if not any((claim == "holds") == (seen == "holds") for seen in _outcomes(job, *trial, _EASES)):
            raise Doubt(
                "a wrong outcome",
                f'With {name} you give "{claim}", but the check\'s runs disagree. '
                "Make only that one change to the test, and keep the job's mass. "
                "Report what the simulation does, not what the analysis says.",
                f'With {name}, the marker\'s simulation does not give "{claim}". {_REASON}',
            )
    return "Correct. The check's own runs agree on the trials in which the part moves."


def _read_squeeze(job: Job, g: Grasp, answer: Any) -> Floats:
    pushes = read_numbers(answer, (len(g.points),), "`squeeze`, with one force for each contact")
    if pushes.min() < 0.999 * LEAST_SQUEEZE or pushes.max() > 1.001 * job.cap:
        advice = (
            f"Your forces range from {pushes.min():.3g} to {pushes.max():.3g} N. "
            f"Each must be from {LEAST_SQUEEZE} N to the limit on the normal force, {job.cap:g} N."
        )
        raise Mistake("a squeeze out of range", advice)
    return pushes


def _outcomes(job: Job, g: Grasp, pushes: Floats, shake: float, eases: tuple[float, ...]) -> Iterator[str]:
    for ease in eases:
        eased = g.replace(mu=ease * job.mu)
        try:
            yield lift(eased, job.part, pushes, mass=job.mass, shake=shake / ease, seconds=SECONDS).outcome
        except GraspError as error:
            reason = f"The marker could not simulate it, so its 0 may be unfair: {error}"
            raise Doubt("the simulation failed", str(error), reason) from None
