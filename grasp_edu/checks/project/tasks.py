"""The three tasks, with the numbers that a student's id sets."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass

import numpy as np

from ..._constants import GRAVITY
from ..._validation import Floats, read_only, tuple_text
from ...problems.dice import Dice
from ...shapes import Body
from ..cases import listed


@dataclass(frozen=True, eq=False)
class ProjectTask(ABC):
    """Four loads. Each is one force at the centroid, and one at ``point``."""

    mass: float
    point: Floats
    centroid: Floats

    @classmethod
    @abstractmethod
    def drawn(cls, dice: Dice, part: Body, mass: float, point: Floats) -> ProjectTask: ...

    @abstractmethod
    def givens(self) -> dict[str, str]: ...

    def load_sizes(self, radius: float) -> Floats:
        """Return each load's size, as `size_of` measures it. These set the limit on the normal forces.

        Students have this code, so it works with lengths and dot products, and never forms a load.
        """
        arm = self.point - self.centroid
        net_squared, at_point_squared, along_arm = self._products(arm)
        moment_squared = (arm @ arm) * at_point_squared - along_arm**2
        return np.sqrt(net_squared + moment_squared / radius**2)

    @abstractmethod
    def _products(self, arm: Floats) -> tuple[Floats, Floats, Floats]:
        """For each load: the squares of the net force and of the force at P, and ±(arm · force at P)."""


@dataclass(frozen=True, eq=False)
class Carry(ProjectTask):
    payload: float
    accelerations: Floats

    @classmethod
    def drawn(cls, dice: Dice, part: Body, mass: float, point: Floats) -> Carry:
        return cls(mass, point, part.centroid, _payload(dice, mass), _four_ways(dice, part, 6, 14, 0.5))

    def givens(self) -> dict[str, str]:
        return {"payload": f"{self.payload:g} kg", "accelerations": f"{listed(self.accelerations)} m/s²"}

    def _products(self, arm: Floats) -> tuple[Floats, Floats, Floats]:
        squared = (self.accelerations**2).sum(axis=1) + 2 * GRAVITY * self.accelerations[:, -1] + GRAVITY**2
        along = self.accelerations @ arm + GRAVITY * arm[-1]
        return (self.mass + self.payload) ** 2 * squared, self.payload**2 * squared, self.payload * along


@dataclass(frozen=True, eq=False)
class Turn(ProjectTask):
    payload: float
    angles: Floats

    @classmethod
    def drawn(cls, dice: Dice, part: Body, mass: float, point: Floats) -> Turn:
        angles = [0, dice.number(0.7, 1.3, 0.05), dice.number(1.7, 2.2, 0.05), dice.number(2.6, 3, 0.05)]
        return cls(mass, point, part.centroid, _payload(dice, mass), read_only(angles))

    def givens(self) -> dict[str, str]:
        return {"payload": f"{self.payload:g} kg", "angles": f"{tuple_text(self.angles)} rad"}

    def _products(self, arm: Floats) -> tuple[Floats, Floats, Floats]:
        squared = np.full(len(self.angles), GRAVITY**2)
        along = GRAVITY * np.hypot(*arm[-2:]) * np.cos(self.angles - np.arctan2(*arm[-2:]))
        return (self.mass + self.payload) ** 2 * squared, self.payload**2 * squared, self.payload * along


@dataclass(frozen=True, eq=False)
class Machine(ProjectTask):
    tool_forces: Floats

    @classmethod
    def drawn(cls, dice: Dice, part: Body, mass: float, point: Floats) -> Machine:
        return cls(mass, point, part.centroid, _four_ways(dice, part, 6, 20, 1))

    def givens(self) -> dict[str, str]:
        return {"tool_forces": f"{listed(self.tool_forces)} N"}

    def _products(self, arm: Floats) -> tuple[Floats, Floats, Floats]:
        weight = self.mass * GRAVITY
        squared = (self.tool_forces**2).sum(axis=1)
        return squared - 2 * weight * self.tool_forces[:, -1] + weight**2, squared, self.tool_forces @ arm


TASKS: dict[str, type[ProjectTask]] = {"carry": Carry, "turn": Turn, "machine": Machine}


def size_of(wrenches: Floats, part: Body) -> Floats:
    """Return each wrench's size in newtons, with the moment divided by the part's radius."""
    d = part.dimension
    is_force = np.arange(3 * d - 3) < d  # a wrench has 3 entries in the plane, and 6 in space
    return np.linalg.norm(wrenches / np.where(is_force, 1, part.radius), axis=-1)


def _payload(dice: Dice, mass: float) -> float:
    return dice.number(round(mass / 2, 2), mass, 0.01)


def _four_ways(dice: Dice, part: Body, least: float, most: float, step: float) -> Floats:
    """Vectors toward the four corners of a square or a tetrahedron, so that loads come from all sides."""
    signs = np.array([(1, 1, 1), (-1, 1, -1), (-1, -1, 1), (1, -1, -1)])
    sizes = np.array([[dice.number(least, most, step) for _ in row] for row in signs])
    return read_only((signs * sizes)[:, : part.dimension])
