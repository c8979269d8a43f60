"""Step 1: the student's choices become a job, if the part is fit for one."""

from typing import Any

import numpy as np
import scipy
from IPython.display import display

from ..._ids import tidy_id
from ..._validation import brief
from ...feedback import UNANSWERED, Mistake, announce, announce_sheet
from ...problems.dice import Dice
from ...shapes import Body, Cloud, Mesh, Polygon
from ...shapes.modelling import extruded
from .job import ROUTES, Job
from .tasks import TASKS
from .verdicts import Doubt, reporting_mistakes

#: A mesh with this many faces is still small enough to send from the student's process to the judge's.
MAX_FACES = 300_000
_RADII = 0.01, 0.5  # the least and the greatest radius of a part, in metres
_FULLEST = 0.97  # the largest fraction of its convex hull that a part may fill
_REREAD = 'lesson 17, "Bring your own part"'
_PLAIN = "the part is too simple"
Corners = list[tuple[float, float]]


def start(student: Any, part: Any, route: Any, task: Any) -> Job:
    """Return a student's job, and show it."""
    announce_sheet(tidy_id(student))
    with reporting_mistakes(_REREAD):
        job = _job(tidy_id(student), part, route, task)
    announce("check", kind=None, reread=_REREAD)
    print(job)
    display(job.picture())
    return job


def _job(student: str, part: Any, route: Any, task: Any) -> Job:
    if part is None or route is None or task is None:
        raise Mistake(UNANSWERED, "Put your three choices in place of `None`, and run their cell.")
    for name, choice, options in [("route", route, ROUTES), ("task", task, TASKS)]:
        if not isinstance(choice, str) or choice not in options:
            choices = ", ".join(f'"{option}"' for option in options)
            raise Mistake(f"an unknown {name}", f"Your {name} is {brief(choice)}. Choose from {choices}.")
    is_generated = isinstance(part, str) and part in ("planar", "solid")
    try:
        body = generated_part(student, part) if is_generated else _read_own_part(part)
    except Mistake as unfit:
        raise Doubt(unfit.kind, unfit.advice, "The part was refused, so no other check could run.") from None
    return Job.drawn(student, body, route, task)


def _read_own_part(part: Any) -> Polygon | Mesh:
    if isinstance(part, Cloud):
        raise Mistake(
            "only points", "A point cloud has no surface to hold. Export your part as a mesh, such as STL."
        )
    if not isinstance(part, Body):
        raise Mistake(
            "not a part",
            f'Your part is {brief(part)}. Give "planar", "solid", or what `shapes.load("name.stl")` returns, '
            f"with at most {MAX_FACES:,} faces.",
        )
    if not isinstance(part, Polygon | Mesh):
        raise Mistake(_PLAIN, "The lessons already use that shape. Load a file, or use a generated part.")
    if isinstance(part, Mesh) and len(part.faces) > MAX_FACES:
        raise Mistake(
            "too many faces",
            f"Your part has {len(part.faces):,} faces, but the limit is {MAX_FACES:,}. Export it more "
            "coarsely, or simplify it with Blender's Decimate or with MeshLab. "
            "With about 20,000 faces, every step is quick.",
        )
    if not _RADII[0] <= part.radius <= _RADII[1]:
        raise Mistake(
            "too large or too small a part",
            f"Its farthest point is {1000 * part.radius:.4g} mm from its centroid, but that distance must be "
            "from 10 to 500 mm. Did you load it with the right `units`?",
        )
    size = part.volume if isinstance(part, Mesh) else part.area
    share = size / scipy.spatial.ConvexHull(part.vertices).volume  # in the plane, SciPy's volume is the area
    if share > _FULLEST:
        raise Mistake(
            _PLAIN,
            f"It fills {share:.1%} of its convex hull, but it may fill at most {_FULLEST:.0%}. "
            "Choose a part with a step, a bend, a narrow section or a hole.",
        )
    return part


def generated_part(student: str, kind: str) -> Polygon | Mesh:
    """Return a "planar" outline, or the "solid" that stands on it."""
    dice = Dice("project part", student)
    width, height = dice.number(90, 130, 2), dice.number(60, 84, 2)
    draw_corners = dice.choice([_angle, _tee, _fork, _step])
    outline = np.array(draw_corners(dice, width, height)) / 1000
    return Polygon(outline) if kind == "planar" else extruded(outline, dice.number(40, 56, 2) / 1000)


def _angle(dice: Dice, width: float, height: float) -> Corners:
    foot, post, web, lean = dice.number(22, 30), dice.number(30, 40), dice.number(10, 18), dice.number(0, 8)
    inside = [(post + web, foot), (post, foot + web), (post, height)]
    return [(0, 0), (width, 0), (width, foot), *inside, (lean, height)]


def _tee(dice: Dice, width: float, height: float) -> Corners:
    bar, left, stem, taper = dice.number(22, 30), dice.number(18, 32), dice.number(34, 42), dice.number(2, 6)
    post = [(left + stem, bar), (left + stem - taper, height), (left + taper, height), (left, bar)]
    return [(0, 0), (width, 0), (width, bar), *post, (0, bar)]


def _fork(dice: Dice, width: float, height: float) -> Corners:
    floor = dice.number(22, 28)
    prong = dice.number(24, 30)
    short = dice.number(6, 16)
    bevel = dice.number(8, 16)
    slot = [(width - prong, height - short), (width - prong, floor), (prong, floor), (prong, height)]
    return [(0, 0), (width - bevel, 0), (width, bevel), (width, height - short), *slot, (0, height)]


def _step(dice: Dice, width: float, height: float) -> Corners:
    thickness, start, slope = dice.number(24, 30), dice.number(20, 30), dice.number(4, 16)
    underside = [(start + 32, 0), (start + 32 + slope, height - thickness), (width, height - thickness)]
    return [(0, 0), *underside, (width, height), (start + slope, height), (start, thickness), (0, thickness)]
