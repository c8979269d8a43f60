"""The answer to step 2 of the project, and the common mistakes in it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from grasp_edu._constants import GRAVITY
from grasp_edu._validation import Bools, Floats, tuple_text
from grasp_edu.analysis.matrix import moment
from grasp_edu.checks.project.job import Job
from grasp_edu.checks.project.tasks import Carry, Machine, ProjectTask, Turn, size_of
from grasp_edu.feedback import CANNOT_TELL, CommonMistake, Mistake, diagnose


def true_loads(task: ProjectTask) -> Floats:
    at_centroid, at_point = _forces(task)
    return np.hstack([at_centroid + at_point, moment(task.point - task.centroid, at_point)])


def _forces(task: ProjectTask) -> tuple[Floats, Floats]:
    """The ``(4, d)`` forces at the centroid, and those at the point P."""
    gravity = -GRAVITY * np.eye(len(task.point))[-1]
    if isinstance(task, Machine):
        return np.tile(task.mass * gravity, (len(task.tool_forces), 1)), task.tool_forces
    if isinstance(task, Carry):
        felt = gravity - task.accelerations
    else:
        assert isinstance(task, Turn)
        felt = np.zeros((len(task.angles), len(task.point)))
        felt[:, -2:] = -GRAVITY * np.column_stack([np.sin(task.angles), np.cos(task.angles)])
    return task.mass * felt, task.payload * felt


def judge_loads(job: Job, given: Floats) -> None:
    """Raise Mistake unless every load is right to 1% of the largest."""

    def misses(loads: Floats) -> Bools:
        return size_of(given - loads, job.part) > 0.01 * size_of(loads, job.part).max()

    right = true_loads(job.task)
    if not misses(right).any():
        return
    row = misses(right).argmax()
    force_error = np.linalg.norm((given - right)[row, : job.part.dimension])
    if force_error <= 0.005 * size_of(right, job.part).max():
        kind, otherwise = "a wrong moment", "Its force is right. Only the force at P has a moment."
    else:
        kind, otherwise = (
            "a wrong force",
            f"{CANNOT_TELL} Draw a free-body diagram with the part's two forces.",
        )
    fitting = [each for each in _common_mistakes(job.task) if not misses(each.answer).any()]
    raise diagnose(Mistake(kind, f"Your load {row} is {tuple_text(given[row])}."), fitting, otherwise)


def _common_mistakes(task: ProjectTask) -> Iterator[CommonMistake]:
    right, (at_centroid, at_point) = true_loads(task), _forces(task)
    forces, moments = np.hsplit(right, [len(task.point)])

    def mistake(kind: str, advice: str, forces: Floats = forces, moments: Floats = moments) -> CommonMistake:
        return CommonMistake(kind, advice, np.hstack([forces, moments]))

    yield CommonMistake(
        "the opposite sign",
        "A load acts on the part. You give the wrench that the contacts must supply.",
        -right,
    )
    yield mistake("no moment", "The force at P does not pass through the centroid.", moments=0 * moments)
    yield mistake(
        "the moment's sign", "The moment is r × f, with r from the centroid to P.", moments=-moments
    )
    yield mistake(
        "moments about the origin",
        "Take the moments about `job.part.centroid`.",
        moments=moments + moment(task.centroid, forces),
    )
    yield mistake(
        "a lever arm from the origin",
        "The lever arm is `job.point` minus the centroid.",
        moments=moment(task.point, at_point),
    )
    yield mistake(
        "moments in newton-millimetres", "Give the moments in newton-metres.", moments=1000 * moments
    )
    yield mistake("the part's own mass is left out", "That mass acts at the centroid.", forces=at_point)
    yield mistake(
        "the force at P is left out",
        "The force at P adds to the net force, as well as to the moment.",
        forces=at_centroid,
    )
    if isinstance(task, Carry):
        yield CommonMistake(
            "the acceleration's sign",
            "If the part accelerates upward, the load on it is larger than its weight.",
            true_loads(replace(task, accelerations=-task.accelerations)),
        )
    if isinstance(task, Turn):
        yield CommonMistake(
            "the turn's sign",
            "Seen from the part, gravity turns the other way.",
            true_loads(replace(task, angles=-task.angles)),
        )
    if isinstance(task, Machine):
        yield mistake(
            "a mass in place of a weight",
            "Multiply the mass in kilograms by 9.81 m/s².",
            forces=at_centroid / GRAVITY + at_point,
        )
