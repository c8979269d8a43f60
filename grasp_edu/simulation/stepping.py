"""Loading a model and stepping it, with the checks that MuJoCo leaves to its user."""

import re
from typing import Any

import numpy as np

from .._validation import Floats, as_number
from ..errors import GraspError, SolverError

#: The seconds between two recorded states.
FRAME = 0.01
MOST_STEPS = 500_000


def in_range(value: Any, name: str, least: float, most: float, unit: str) -> float:
    number = as_number(value, name)
    if not least <= number <= most:
        raise GraspError(
            f"{name} is {number:g} {unit}, but a simulation takes from {least:g} to {most:g} {unit}. "
            "Check its units."
        )
    return number


def whole_step(longest: float, seconds: float, remedy: str, period: float = FRAME) -> float:
    """The longest step that divides a period. Refuse one so short that the run would seem to hang."""
    step = period / np.ceil(period / longest - 1e-9)
    if seconds / step > MOST_STEPS:
        raise GraspError(
            f"Following this motion would take {seconds / step:,.0f} steps of {step:.1g} s, and the limit is "
            f"{MOST_STEPS:,}. {remedy}"
        )
    return float(step)


class OutOfWorkingMemory(SolverError):
    """The contacts did not fit in the memory that the model gives the engine."""


class World:
    """A model and its state. ``mujoco`` is the module, from `_mujoco.engine`."""

    def __init__(self, mujoco: Any, mjcf: str) -> None:
        self.mujoco = mujoco
        try:
            self.model = mujoco.MjModel.from_xml_string(mjcf)
        except ValueError as error:
            raise SolverError(f"MuJoCo could not build this model: {error}") from None
        self.data = mujoco.MjData(self.model)
        # A view of the engine's own counters, one for each kind of trouble.
        self._troubles = self.data.warning.number

    def advance(self, seconds: float = FRAME) -> None:
        try:
            self.mujoco.mj_step(self.model, self.data, round(seconds / self.model.opt.timestep))
            failed = self._troubles.any()
            kinds = self.mujoco.mjtWarning
            is_full = self._troubles[kinds.mjWARN_CONTACTFULL] or self._troubles[kinds.mjWARN_CNSTRFULL]
        except self.mujoco.FatalError as error:
            failed = True
            is_full = re.search("out of memory|stack overflow|arena", str(error))
        if is_full:
            raise OutOfWorkingMemory(
                "The fingers touch the object at more points than the simulation can follow, so it has no "
                "outcome. This does not show whether the grasp holds. Export the part with fewer triangles, "
                "or without small details such as lettering."
            )
        # After a bad step MuJoCo puts everything back at the start, which would read as "did not move".
        if failed:
            raise SolverError(
                "The simulation became unstable, so it has no outcome. This does not show whether the "
                "grasp holds. Try gentler forces, or a heavier object."
            )

    def pushes(self, bodies: slice) -> Floats:
        """The force with which each of these bodies pushes on whatever it touches, in fixed axes."""
        self.mujoco.mj_rnePostConstraint(self.model, self.data)
        return -self.data.cfrc_ext[bodies, 3:]
