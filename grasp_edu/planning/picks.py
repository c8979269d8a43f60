"""What the planner returns: ranked poses, or the reasons why there are too few."""

from __future__ import annotations

import csv
import io
import json
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np
import scipy

from .._files import write_new
from .._validation import Floats
from ..analysis.grasp import Grasp
from ..errors import GraspError
from .gripper import Gripper

FRAME = (
    "The gripper's pose in the part's own axes, in metres. Its origin is midway between the fingers, "
    "half their width behind their tips. They close along x, and z is the way that the gripper advances."
)

#: For each reason: what happened to those tries, and what might fix it.
REASONS = {
    "not antipodal": ("found no second contact inside the friction cones", "Raise mu."),
    "too wide": (
        "were wider than the opening, less the margin for errors of pose",
        "Use a gripper that opens wider or is aimed more exactly, or check the part's units.",
    ),
    "table": ("put the gripper into the table", "Stand the part another way, or use slimmer fingers."),
    "no room": ("left no room for the fingers or the palm", "Use slimmer or longer fingers."),
    "hidden": (
        "put the gripper into the part, or into space that the camera did not see",
        "Add a view from another side, or from higher up.",
    ),
}


@dataclass(frozen=True, eq=False, repr=False)
class Picks:
    """n poses of a gripper, best first. ``picks[:5]`` and ``picks[0]`` are `Picks` too.

    Attributes
    ----------
    poses : (n, 4, 4) array
        Each has the gripper's x, y and z axes and its origin as columns, in the part's axes: see `Gripper`.
    openings : (n,) array
        How far apart the fingers are as they advance, in metres.
    grasp : Grasp
        The n antipodal pinches from which the poses were made, with soft fingers. Contact 0 is on the
        gripper's −x side. Each pinch's line is parallel to x, and passes through both pads.
    scores : (n,) array
        As from `lift_scores`.
    gripper : Gripper
    ruled_out : dict
        How many tries failed for each reason.
    part_turn : (3,) tuple
        The rotation vector with which `demos.PickDemo` stood the part up before planning. The exports
        undo it, so that they are in the axes of the part's own file.
    """

    poses: Floats
    openings: Floats
    grasp: Grasp
    scores: Floats
    gripper: Gripper
    ruled_out: dict[str, int]
    part_turn: tuple[float, ...] = (0.0, 0.0, 0.0)

    def __len__(self) -> int:
        return len(self.poses)

    def __getitem__(self, index: Any) -> Picks:
        rows = np.atleast_1d(np.arange(len(self))[index])
        poses, openings, scores = self.poses[rows], self.openings[rows], self.scores[rows]
        return replace(self, poses=poses, openings=openings, grasp=self.grasp[rows], scores=scores)

    def write_json(self, path: str | Path) -> Path:
        """Write the frame, the gripper, and each pose as a matrix with its opening, score and contacts."""
        poses, points = self._in_the_files_axes()
        picks = [
            {"pose": pose.tolist(), "opening": opening, "score": score, "contacts": contacts.tolist()}
            for pose, opening, score, contacts in zip(poses, self.openings, self.scores, points, strict=True)
        ]
        content = {"frame": FRAME, "gripper": asdict(self.gripper), "picks": picks}
        return write_new(path, json.dumps(content, indent=1) + "\n")

    def write_csv(self, path: str | Path) -> Path:
        """Write a row for each pose: its origin, and its turn as a unit quaternion whose scalar is last."""
        text = io.StringIO()
        table = csv.writer(text)
        table.writerow(["rank", "score", "opening_m", "x_m", "y_m", "z_m", "qx", "qy", "qz", "qw", "frame"])
        for index, pose in enumerate(self._in_the_files_axes()[0]):
            turn = scipy.spatial.transform.Rotation.from_matrix(pose[:3, :3]).as_quat()
            table.writerow([index + 1, self.scores[index], self.openings[index], *pose[:3, 3], *turn, FRAME])
        return write_new(path, text.getvalue())

    def _in_the_files_axes(self) -> tuple[Floats, Floats]:
        """The poses and their contacts."""
        back = np.eye(4)
        back[:3, :3] = scipy.spatial.transform.Rotation.from_rotvec(self.part_turn).as_matrix().T
        return back @ self.poses, self.grasp.points @ back[:3, :3].T

    def __repr__(self) -> str:
        if len(self) == 1:
            return f"<Picks: 1 pose, with score {self.scores[0]:.2f}>"
        span = f", with scores from {self.scores.max():.2f} to {self.scores.min():.2f}" if len(self) else ""
        return f"<Picks: {len(self):,} poses{span}>"


class TooFewPoses(GraspError):
    """The search found fewer poses than were wanted. That is no proof that no more exist.

    Attributes
    ----------
    wanted : int
    picks : Picks or None
        Those that it did find.
    ruled_out : dict
        How many tries failed for each reason.
    advice : str
        What to change, if an argument seems to be in the wrong units. Otherwise it is empty.
    """

    def __init__(self, wanted: int, picks: Picks | None, ruled_out: dict[str, int], advice: str = "") -> None:
        self.wanted, self.picks, self.ruled_out, self.advice = wanted, picks, ruled_out, advice
        reasons = [reason for reason in REASONS if ruled_out.get(reason)]
        failures = "; ".join(f"{ruled_out[reason]:,} {REASONS[reason][0]}" for reason in reasons)
        # REASONS is in the order of the tests. The last test that many tries fail gets the first advice.
        common = [reason for reason in reasons if ruled_out[reason] >= max(ruled_out.values()) / 10]
        fixes = advice or " ".join(REASONS[reason][1] for reason in reversed(common))
        found = f"only {len(picks):,} (this error's .picks holds them)" if picks else "none"
        super().__init__(
            f"Of {wanted:,} poses wanted, the search found {found}. Of its tries, {failures}. {fixes}"
        )

    def __reduce__(self) -> tuple[type, tuple[int, Picks | None, dict[str, int], str]]:
        return type(self), (self.wanted, self.picks, self.ruled_out, self.advice)
