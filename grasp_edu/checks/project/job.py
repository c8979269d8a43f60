"""A student's job: their part and choices, and the numbers that their id sets."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..._validation import Floats, read_only, tuple_text
from ...analysis.grasp import Grasp
from ...plots.scene import Picture, Scene
from ...problems.dice import Dice
from ...shapes import Mesh, Polygon
from .pictures import job_picture
from .tasks import TASKS, ProjectTask

ROUTES = ("grasp", "fixture")
#: How many contacts are allowed, by route and dimension.
_COUNTS = {
    ("grasp", 2): range(2, 4),
    ("grasp", 3): range(3, 5),
    ("fixture", 2): range(4, 6),
    ("fixture", 3): range(7, 10),
}
#: The limit on a normal force as a multiple of the largest load, by route and dimension.
_CAPS = {("grasp", 2): 1.5, ("grasp", 3): 1.5, ("fixture", 2): 1.5, ("fixture", 3): 2.0}
#: In radii of the part: how far a contact must be from any other, and from the point P.
_SPACING, _CLEARANCE = 0.15, 0.25
# This direction breaks ties, because no face of a real part is exactly perpendicular to it.
_ASKEW = np.array([0.61, 0.37, 0.83])


@dataclass(frozen=True, eq=False, repr=False)
class Job:
    """The project's notebook says what each of these means."""

    student: str
    part: Polygon | Mesh
    route: str
    task: ProjectTask
    mu: float
    counts: range
    spacing: float
    clearance: float
    cap: float
    errors: dict[str, float]
    shake: float

    @classmethod
    def drawn(cls, student: str, part: Polygon | Mesh, route: str, task_name: str) -> "Job":
        dice = Dice("project job", student)
        kind = (route, part.dimension)
        mass, mu, shake = dice.number(0.2, 0.8, 0.01), dice.number(0.4, 0.6, 0.01), dice.number(5, 10, 0.5)
        task = TASKS[task_name].drawn(dice, part, mass, _corner(dice, part))
        radius = part.radius
        has_friction = route == "grasp"
        errors = {
            "position": _three_figures(0.005 * radius),
            "angle": 0.01,
            "placement": _three_figures(0.01 * radius),
            "friction": 0.05 if has_friction else 0.0,
        }
        return cls(
            student=student,
            part=part,
            route=route,
            task=task,
            mu=mu if has_friction else 0.0,
            counts=_COUNTS[kind],
            spacing=_three_figures(_SPACING * radius),
            clearance=_three_figures(_CLEARANCE * radius),
            cap=_three_figures(_CAPS[kind] * task.load_sizes(radius).max()),
            errors=errors,
            shake=shake,
        )

    @property
    def mass(self) -> float:
        return self.task.mass

    @property
    def point(self) -> Floats:
        return self.task.point

    def grasp(self, points: ArrayLike) -> Grasp:
        """Return the contacts that are nearest to some points, with the job's friction."""
        nearest, _ = self.part.project(points)
        # Where two facets meet, rounding would choose the normal, and differently on each computer.
        nudge = 1e-5 * self.part.radius * _ASKEW[: self.part.dimension]
        return self.part.grasp_near(nearest + nudge, self.mu)

    def picture(self, points: ArrayLike | None = None) -> Scene | Picture:
        """Return a picture of the part, its centroid and the point P, with any contacts."""
        return job_picture(self.part, self.point, None if points is None else self.grasp(points))

    def __repr__(self) -> str:
        errors = ", ".join(f"{name} {value:g}" for name, value in self.errors.items())
        lines: dict[str, Any] = {
            "student": self.student or "nobody: this is only the example. Type your id at the top.",
            "route": self.route,
            "part": f"{self.part}, with its centroid at {tuple_text(self.part.centroid.round(5))} m",
            "mass": f"{self.mass:g} kg",
            "point": f"P = {tuple_text(self.point.round(5))} m",
            **{f"task.{name}": text for name, text in self.task.givens().items()},
            "mu": f"{self.mu:g}",
            "counts": f"{self.counts[0]} to {self.counts[-1]} contacts",
            "spacing": f"{self.spacing:g} m",
            "clearance": f"{self.clearance:g} m",
            "cap": f"{self.cap:g} N",
            "errors": errors,
            "shake": f"{self.shake:g} m/s²",
        }
        return "\n".join(f"job.{name:19}{text}" for name, text in lines.items())


def _corner(dice: Dice, part: Polygon | Mesh) -> Floats:
    """The part's farthest vertex in a random direction."""
    direction = np.array([dice.signed(3, 10) for _ in range(3)]) + _ASKEW
    heights = part.vertices @ direction[: part.dimension]
    return read_only(part.vertices[heights.argmax()])


def _three_figures(value: float) -> float:
    return float(f"{value:.3g}")
