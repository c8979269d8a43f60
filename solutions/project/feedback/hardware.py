"""The answer to step 5 of the project, and the common mistakes in it."""

import tomllib
from pathlib import Path

import numpy as np

from grasp_edu._validation import Floats
from grasp_edu.analysis.grasp import Grasp
from grasp_edu.analysis.matrix import moment
from grasp_edu.feedback import CANNOT_TELL, CommonMistake, Mistake, close, diagnose

SAFETY = 1.5
#: The greatest pressure that a pad may put on the part, in pascals.
PRESSURE = 500_000
_TOLERANCE = 0.02

_NO_SAFETY = "no safety factor", f"Size the hardware for {SAFETY} times your forces."
_ONE_LOAD = "only one load", "Each contact has its own worst load, so take its largest size for the four."


def were_limits_stated() -> bool:
    """Work that was done from a statement with no upper limits on the hardware is not held to them."""
    listed = Path(__file__).with_name("earlier_statements.toml").read_text(encoding="utf-8")
    earlier = tomllib.loads(listed)["no_upper_limits"]
    # `grasp-edu grade` lists what it found in the student's notebook. nbgrader runs us beside the notebook.
    sources = [Path("earlier_statements.txt"), Path("project.ipynb")]
    return not any(earlier in path.read_text(encoding="utf-8") for path in sources if path.is_file())


def judge_sizes(g: Grasp, forces: Floats, given: Floats, knuckle: Floats | None) -> str:
    """Return a remark on right sizes, and raise Mistake for wrong ones. A fixture has no knuckle."""
    right, mistakes = _pads(g, forces) if knuckle is None else _motors(g, forces, knuckle)
    if not close(given, right, _TOLERANCE):
        worst = np.abs(given - right).argmax()
        seen = Mistake("a wrong size", f"You give {given[worst]:.3g} for contact {worst}.")
        fitting = [each for each in mistakes if close(given, each.answer, _TOLERANCE)]
        raise diagnose(seen, fitting, f"{CANNOT_TELL} Work that contact out by hand.")
    if knuckle is None:
        return f"The largest pad is {1000 * right.max():.1f} mm across."
    return f"The largest motor needs {right.max():.3g} N·m."


def _motors(g: Grasp, forces: Floats, knuckle: Floats) -> tuple[Floats, list[CommonMistake]]:
    def torques(pivot: Floats, forces: Floats) -> Floats:
        """By load and by finger."""
        return SAFETY * np.linalg.norm(moment(g.points - pivot, forces), axis=-1)

    by_load = torques(knuckle, forces)
    right = by_load.max(axis=0)
    normal_parts = (forces * g.normals).sum(axis=-1, keepdims=True) * g.normals
    distances = np.linalg.norm(g.points - knuckle, axis=1)
    mistakes = [
        CommonMistake(*_NO_SAFETY, right / SAFETY),
        *(CommonMistake(*_ONE_LOAD, row) for row in by_load),
        CommonMistake(
            "friction is left out",
            "The motor must supply the whole contact force, and not only its normal component.",
            torques(knuckle, normal_parts).max(axis=0),
        ),
        CommonMistake(
            "moments about the centroid",
            "Take the moments about the knuckle.",
            torques(g.center, forces).max(axis=0),
        ),
        CommonMistake(
            "a distance in place of a lever arm",
            "The lever arm is the distance from the knuckle to the force's line, and not to the contact.",
            SAFETY * distances * np.linalg.norm(forces, axis=-1).max(axis=0),
        ),
        CommonMistake("newton-millimetres", "Give the torques in newton-metres.", 1000 * right),
    ]
    if g.dimension == 2:
        signed = SAFETY * moment(g.points - knuckle, forces)[..., 0]
        advice = "A motor must supply the torque with the largest magnitude, in either direction."
        mistakes.append(CommonMistake("signed torques", advice, signed.max(axis=0)))
    return right, mistakes


def _pads(g: Grasp, forces: Floats) -> tuple[Floats, list[CommonMistake]]:
    areas = SAFETY * (forces * g.normals).sum(axis=-1).clip(0) / PRESSURE
    by_load = np.sqrt(4 * areas / np.pi)
    right = by_load.max(axis=0)
    return right, [
        CommonMistake(*_NO_SAFETY, right / np.sqrt(SAFETY)),
        *(CommonMistake(*_ONE_LOAD, row) for row in by_load),
        CommonMistake(
            "the safety factor is on the diameter",
            "The safety factor multiplies the force.",
            right * np.sqrt(SAFETY),
        ),
        CommonMistake("a radius in place of a diameter", "A pad's area is πd²/4.", right / 2),
        CommonMistake("millimetres", "Give the diameters in metres.", 1000 * right),
    ]
