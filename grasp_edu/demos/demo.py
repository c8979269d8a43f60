"""What every demo shares: controls above a live picture, which also shows any error."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from .._validation import Floats
from ..errors import GraspError
from ..plots.scene import Picture
from .controls import Control
from .frames import FrameWriter, from_pixels


class Demo:
    """Rows of controls and a picture, in plain Python that a notebook or a web page can show.

    A subclass keeps its state in plain attributes, describes it in `picture`, and changes it in
    `press`, `drag` and `step`. It calls this constructor last, once that state exists.
    """

    #: For a demo that needs more than NumPy, the sentence that the website shows in its place.
    why_not_live = ""

    def __init__(self, *rows: Sequence[Control]) -> None:
        self.rows = rows
        self._writer = FrameWriter()
        self._is_updating = False
        self._shown = self.picture()
        self._draw(self._shown)
        for control in self.controls:
            control.listeners.append(self._follow_control)

    @property
    def controls(self) -> list[Control]:
        return [control for row in self.rows for control in row]

    def picture(self) -> Picture:
        """Describe the present state."""
        raise NotImplementedError

    def press(self, target: str, at: Floats) -> None:
        """The pointer went down on a handle or surface, at a point in its scene's units."""

    def drag(self, target: str, at: Floats) -> None:
        """The pointer moved while it held a handle or surface."""

    def step(self, target: str, direction: Floats) -> None:
        """An arrow key was pressed on a handle or surface. ``direction`` is a unit vector, with y up."""

    def update(self, change: Callable[[], object] = lambda: None) -> None:
        """Make a change and redraw once. Nobody would see an error raised here, so the picture shows it."""
        self._is_updating = True
        try:
            change()
            self._shown = self.picture()
            self._draw(self._shown)
        except Exception as error:
            caption = str(error) if isinstance(error, GraspError) else f"{type(error).__name__}: {error}"
            self._draw(replace(self._shown, headline="That did not work.", caption=caption, tone="open"))
        finally:
            self._is_updating = False

    def _follow_control(self) -> None:
        if not self._is_updating:
            self.update()

    def _follow_event(self, event: dict[str, Any]) -> None:
        """React to a press, a drag or an arrow key, as canvas.js reports it."""

        def react() -> None:
            if event["kind"] == "step":
                self.step(event["target"], np.array(event["direction"], dtype=float))
                return
            at = from_pixels(self._shown.scenes[event["panel"]], event["at"])
            if event["kind"] == "press":
                self.press(event["target"], at)
            else:
                self.drag(event["target"], at)

        self.update(react)

    def _draw(self, picture: Picture) -> None:
        self._frame_json = self._writer.write(picture)

    def __repr__(self) -> str:
        return f"<{type(self).__name__}>"
