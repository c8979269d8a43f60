"""The live renderer in a notebook: a widget that draws any Picture as SVG."""

import json
from typing import Any

import anywidget
import traitlets

from ..plots.scene import Picture
from .frames import FrameWriter, browser_file, colours

STILL_NOTICE = "Only a picture. For the live demo, run its cell and those above."


class Canvas(anywidget.AnyWidget):
    _esm = browser_file("canvas.js")
    _css = colours(
        ".ge-canvas", '[data-jp-theme-light="false"] .ge-canvas, .vscode-dark .ge-canvas'
    ) + browser_file("canvas.css")
    # One string travels much faster than nested lists, which ipywidgets walks and copies at both ends.
    frame_json = traitlets.Unicode().tag(sync=True)
    # The browser clears its own copy of this when it loses the kernel, and then shows the notice.
    live = traitlets.Bool(True).tag(sync=True)
    still_notice = traitlets.Unicode(STILL_NOTICE).tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self._writer = FrameWriter()

    @property
    def frame(self) -> dict[str, Any]:
        """What the browser was last told to draw."""
        return json.loads(self.frame_json)

    def show(self, picture: Picture) -> None:
        self.frame_json = self._writer.write(picture)
