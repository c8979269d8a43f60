"""The three experiments: what the slider rested on, and where their logs are."""

from __future__ import annotations

import os
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..._constants import GRAVITY
from ...errors import GraspError
from ...shapes.polygon import Polygon
from ..patch import Patch

_COMMIT = "4d86db9438203f51c4368e5b886def5c402955f3"
_ADDRESS = f"https://raw.githubusercontent.com/robinzhoucmu/MLab_EXP/{_COMMIT}/PushExp/sensor_log/"

#: The slider's centre of mass, in metres from its right-angled corner, which is the logs' origin.
CENTER_OF_MASS = np.array([0.05, 0.05])
#: The slider's outline, with its centre of mass at the origin.
TRIANGLE = Polygon(np.array([(0, 0), (0.15, 0), (0, 0.15)]) - CENTER_OF_MASS)
_WEIGHT = 1.518 * GRAVITY  # the slider's, in newtons


@dataclass(frozen=True)
class Experiment:
    """One log of 50 pushes. ``feet`` are in millimetres from the corner, or None for the whole face."""

    file: str
    sha256: str
    feet: tuple[tuple[float, float], ...] | None = None

    def patch(self, mu: float = 1.0) -> Patch:
        """Return the slider's supports, about its centre of mass. No direction depends on ``mu``."""
        if self.feet is None:
            return Patch.uniform(TRIANGLE, _WEIGHT, mu)
        points = np.array(self.feet) / 1000 - CENTER_OF_MASS
        # Three normal forces add up to the weight, and have no moment about the centre of mass.
        normal_forces = np.linalg.solve([np.ones(3), *points.T], [_WEIGHT, 0, 0])
        return Patch(points, normal_forces, mu)


EXPERIMENTS = {
    "three feet": Experiment(
        "10_90_10_10_30_130/exp_08_15_50.txt",
        "0d2ef35de2a973c2f3e3a8b005f9c9ebf10aea1383420f1fa44f3f39a401fc67",
        feet=((10, 10), (90, 30), (10, 130)),
    ),
    "whole face": Experiment(
        "patch/exp_08_18_1435_50.txt", "b5f4bcb6f100ea95dd21e74af190d0d849d2e5303382e01594fd404f6185d517"
    ),
    "whole face on wood": Experiment(
        "wood_patch/exp_08_17_0839_50.txt", "e30da8bd9d1e4e16b528d3b5e5c27673cfcc3ae84c6b780dd3e38bf5fccc8da8"
    ),
}


def fetch_logs(folder: str | os.PathLike[str] | None = None) -> dict[str, Path]:
    """Return the path of each experiment's log, by the experiment's name.

    With no ``folder``, the three logs (6 MB) are downloaded from their authors' repository, checked against
    their checksums, and kept in the user's cache for next time. A ``folder`` is only read. The logs may be
    anywhere inside it, under their original names.
    """
    if folder is None:
        return {name: _download(experiment) for name, experiment in EXPERIMENTS.items()}
    return {name: _find(experiment, Path(folder).expanduser()) for name, experiment in EXPERIMENTS.items()}


def _download(experiment: Experiment) -> Path:
    import pooch

    address, cache = _ADDRESS + experiment.file, pooch.os_cache("grasp-edu")
    try:
        name = Path(experiment.file).name
        return Path(pooch.retrieve(address, known_hash=experiment.sha256, fname=name, path=cache))
    except ValueError as error:
        raise GraspError(
            f"The file that came from {address} is not the authors' log, because its checksum is wrong. "
            "It was deleted. If this network has a sign-in page, sign in and try again."
        ) from error
    except OSError as error:
        raise GraspError(
            f"Could not download {address} into {cache} ({type(error).__name__}). Check your connection, or "
            'get the logs on another computer and name their folder, as in fetch_logs("Downloads").'
        ) from None


def _find(experiment: Experiment, folder: Path) -> Path:
    if not folder.is_dir():
        raise GraspError(f"There is no folder {folder.resolve()}. Name the folder that holds the logs.")
    name = Path(experiment.file).name
    found = next(folder.rglob(name), None)
    if found is None:
        raise GraspError(
            f"{folder} holds no file called {name}. Save {_ADDRESS}{experiment.file} there, "
            "or name no folder to have the logs downloaded."
        )
    return found
