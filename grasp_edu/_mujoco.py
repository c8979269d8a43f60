"""The only place that imports MuJoCo, which is loaded on first use and is absent from some computers."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .errors import GraspError


@contextmanager
def engine() -> Iterator[Any]:
    """Yield the `mujoco` module. Do all the work with it inside the block.

    By default, MuJoCo prints its warnings and adds them to MUJOCO_LOG.TXT in the current folder.
    Inside the block it does neither, so whoever simulates must read the counters in `MjData.warning`.
    """
    try:
        import mujoco
    except (ImportError, OSError) as error:
        raise GraspError(
            f"This needs the MuJoCo engine, which could not be loaded ({error}). "
            "If mujoco-core is missing, `grasp-edu doctor` gives the command that installs it. "
            "That package is not built for Intel Macs: "
            "on one, use another computer for this part of the course."
        ) from error

    before = mujoco.get_mju_user_warning()
    mujoco.set_mju_user_warning(lambda message: None)
    try:
        yield mujoco
    finally:
        mujoco.set_mju_user_warning(before)
