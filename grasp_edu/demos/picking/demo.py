"""A part in a 3-D view, beside the ranking of the poses that can pick it up."""

from __future__ import annotations

import contextlib
import io
import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from ..._constants import GRAVITY
from ..._validation import Floats, as_vector, explains_options, tuple_text
from ...errors import GraspError
from ...planning import Gripper, Picks, TooFewPoses, parallel_jaw
from ...planning.contact import picks_at
from ...planning.gripper import check_gripper
from ...plots.picks import VIEW, picks_scene, yaw_between_the_fingers
from ...plots.scene import Picture
from ...shapes import Cloud, Mesh, Solid
from ...shapes.loading.units import size_text
from ...shapes.modelling import as_mesh
from ..controls import Button, Embedded, Menu, Slider
from ..widget import DemoWidget
from .kept import FOLDER, AnswerNeeded, unbroken
from .ranking import ranking_scene, row_at
from .shelf import Shelf
from .upload import Upload, UploadButton
from .viewer import Viewer

POSES, POSES_AT_A_CONTACT = 30, 9


class Request(NamedTuple):
    """Everything that the poses depend on."""

    part: Solid | Cloud
    #: The rotation vector that has stood the part up.
    turn: tuple[float, ...]
    gripper: Gripper
    mu: float
    table: bool
    contact: tuple[float, ...] | None


class PickDemo(DemoWidget):
    """Turn a part, click a contact on it, and step through the gripper's poses. Lesson 17 uses it.

    Parameters
    ----------
    part : str, Mesh, Cloud, Box, Cylinder or Sphere
        The name of one of `shapes.parts`, or a part of your own. The demo can also upload a solid, a cloud or
        a drawing. It keeps uploads in the folder ``uploads``, and shows the last one again after a restart.
    gripper : Gripper
        Sliders change its opening and its depth.
    mu : float
        The friction coefficient.
    table : bool
        Whether the part stands on a table.
    """

    why_not_live = "This demo plans on a mesh with SciPy and trimesh, which this website cannot run."

    @explains_options
    def __init__(
        self,
        part: str | Solid | Cloud = "mug",
        gripper: Gripper | None = None,
        mu: float = 0.5,
        table: bool = True,
    ) -> None:
        self._gripper = Gripper() if gripper is None else gripper
        check_gripper(self._gripper)
        if not isinstance(table, bool):
            raise GraspError("In this demo, table is True or False: the part stands on it, or there is none.")
        self._shelf = Shelf(part)
        self._viewer = Viewer(self.touch)
        self._upload = UploadButton(lambda name: self._say(f"Reading {name}…"), self.receive)
        self.table_menu = Menu("Table", ["yes", "no"], "yes" if table else "no")
        self.friction = Slider("Friction μ", mu, 0.2, 1.5, 0.05)
        self.opening = Slider("Opening (mm)", 1000 * self._gripper.opening, 20, 200, 5)
        self.depth = Slider("Depth (mm)", 1000 * self._gripper.depth, 10, 120, 5)
        for control in (self.friction, self.opening, self.depth):
            control.continuous_update = False  # every new value needs a new search
        #: Which of `picks` is on show.
        self.row = 0
        self._contact: tuple[float, ...] | None = None
        self._asked: Request | None = None
        self._answer = lru_cache(maxsize=2)(_answer)
        self._on_show: Picks | None = None
        super().__init__(
            [*self._shelf.controls, Embedded(self._upload)],
            [
                self.friction,
                self.opening,
                self.depth,
                self.table_menu,
                Button("Whole part", self._forget_contact),
            ],
        )
        self.children: list[widgets.Widget] = [
            *self.children[:-1],
            widgets.VBox([self._viewer.plot]),
            self._canvas,
        ]
        self.add_class("ge-picking")

    @property
    def part(self) -> Solid | Cloud:
        """The part on show, in metres, turned as **Up** says."""
        return self._shelf.part

    @property
    def gripper(self) -> Gripper:
        return replace(self._gripper, opening=self.opening.value / 1000, depth=self.depth.value / 1000)

    @property
    def picks(self) -> Picks:
        """The poses on show, best first. If there are none, the error says why.

        They are in the axes of `part`. Their ``write_json`` and ``write_csv`` turn them back into the file's.
        """
        picks, error = self._answer(self._request())
        if picks is None:
            raise error or GraspError("There are no poses.")
        return picks

    def touch(self, point: ArrayLike) -> None:
        """Show the best poses that put a finger at the part's nearest point to this one, as a click does."""
        place = as_vector(point, "point", 3, "x, y and z")

        def choose() -> None:
            part = self.part
            if isinstance(part, Cloud):
                nearest = part.points[np.linalg.norm(part.points - place, axis=1).argmin()]
            else:
                nearest = part.project(place)[0]
            self._contact = tuple(nearest.tolist())

        self.update(choose)

    def receive(self, upload: Upload) -> None:
        self.update(lambda: self._shelf.receive(upload))

    def press(self, target: str, at: Floats) -> None:
        if picks := self._on_show:
            self.row = row_at(at[0], len(picks))

    drag = press

    def step(self, target: str, direction: Floats) -> None:
        if picks := self._on_show:
            self.row = int(np.clip(self.row + direction[0] - direction[1], 0, len(picks) - 1))

    def update(self, change: Callable[[], object] = lambda: None) -> None:
        def apply() -> None:
            change()
            self._shelf.follow_controls()
            with contextlib.suppress(GraspError):  # the picture says why there is no part
                if self._request() != self._asked:
                    self._say("Searching…")

        super().update(apply)

    def picture(self) -> Picture:
        try:
            request = self._request()
        except GraspError as reason:
            return self._without_a_part(reason)
        if request != self._asked:
            self._asked, self.row = request, 0
            self._body = (
                request.part if isinstance(request.part, Cloud) else as_mesh(request.part, "PickDemo")
            )
        picks, error = self._answer(request)
        self._on_show = picks
        contact = None if request.contact is None else np.array(request.contact)
        self._viewer.show(self._body, request.table, picks, self.row, contact)

        scene = ranking_scene(picks, self.row)
        about = self._about(request.part)
        where = "" if contact is None else f" at {tuple_text((1000 * contact).round())} mm"
        if picks is None:
            return Picture([scene], f"No pose found{where}.", f"{error} {about}", "open")
        score, opening = picks.scores[self.row], 1000 * picks.openings[self.row]
        lift = (
            f"Lifting 100 g takes a squeeze of about {0.1 * GRAVITY / score:.1f} N."
            if score >= 0.005
            else "It can lift almost nothing."
        )
        onward = "Click the part to choose a contact, or drag to turn it." if contact is None else ""
        # The error says in brackets how to get at the poses that were found. Here they are on show already.
        shortage = re.sub(r" \(.*?\.picks.*?\)", "", str(error or ""))
        caption = f"{lift} The gripper opens to {opening:.0f} mm. {shortage or onward} {about}"
        return Picture(
            [scene], f"Pose {self.row + 1} of {len(picks)}{where}: score\u00a0{score:.2f}", caption
        )

    def _without_a_part(self, error: GraspError) -> Picture:
        """A question about an upload, or the reason why it cannot be read, under an empty view."""
        self._asked = self._on_show = self._contact = None
        self._viewer.clear()
        if isinstance(error, AnswerNeeded):
            return Picture([ranking_scene(None, 0)], error.headline, error.advice, "marginal")
        return Picture([ranking_scene(None, 0)], "This part cannot be shown.", str(error), "open")

    def _about(self, part: Solid | Cloud) -> str:
        sentences = [f"The object ({self._shelf.menu.value}) measures {unbroken(size_text(part.extents))}."]
        if isinstance(part, Cloud):
            sentences.append("It is only points, so the planner guesses the surface between and behind them.")
        elif isinstance(part, Mesh) and not part.watertight:
            sentences.append("It is not watertight, so its centre of mass is an estimate.")
        if file := self._shelf.file:
            sentences += [*file.notices, f"Your file is kept in the folder {FOLDER}, beside this notebook."]
        return " ".join(sentences)

    def _request(self) -> Request:
        if self._asked and self._asked.part is not self.part:
            self._contact = None
        table = self.table_menu.value == "yes"
        turn = tuple(self._shelf.turn.tolist())
        return Request(self.part, turn, self.gripper, self.friction.value, table, self._contact)

    def _forget_contact(self) -> None:
        self._contact = None

    def _say(self, headline: str, caption: str = "") -> None:
        self._draw(replace(self._shown, headline=headline, caption=caption, tone="marginal"))

    def _still_picture(self) -> Picture:
        scenes, picks = list(self._shown.scenes), self._on_show
        if self._asked:
            pick = picks[self.row] if picks else None
            yaw = yaw_between_the_fingers(pick.poses[0], self.part.centroid) if pick else VIEW[0]
            scenes.insert(0, picks_scene(self.part, pick, table=self._asked.table, yaw=yaw, size=(400, 300)))
        return replace(self._shown, scenes=scenes)


def _answer(request: Request) -> tuple[Picks | None, GraspError | None]:
    """The poses, if any, and the reason why there are not more."""
    part, turn, gripper, mu, table, contact = request
    picks: Picks | None
    try:
        with contextlib.redirect_stderr(io.StringIO()):  # a progress bar would land outside the demo
            if contact is None:
                picks = parallel_jaw(part, gripper, mu, POSES, table=table)
            else:
                picks = picks_at(part, np.array(contact), gripper, mu, POSES_AT_A_CONTACT, table)
    except TooFewPoses as error:
        if error.picks is None:
            return None, error
        return replace(error.picks, part_turn=turn), error
    except GraspError as error:
        return None, error
    return replace(picks, part_turn=turn), None
