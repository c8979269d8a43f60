"""What canvas.js is given to draw: a picture in pixels, and the colours of its roles."""

import json
from pathlib import Path as FilePath
from typing import Any

import numpy as np

from .._validation import Floats
from ..plots.marks import Mark, Path, Point
from ..plots.palette import ROLES
from ..plots.scene import Picture, Scene

# Where a panel's top left corner is, and the size of a pixel, in scene units.
_View = tuple[float, float, float]
_encode = json.JSONEncoder(allow_nan=False, check_circular=False, separators=(",", ":")).encode


def browser_file(name: str) -> str:
    """The text of one of this package's scripts or style sheets."""
    return FilePath(__file__).with_name(name).read_text(encoding="utf-8")


def colours(light_selector: str, dark_selector: str) -> str:
    """CSS that gives each role its colour in the two themes."""
    rules = []
    for shade, selector in enumerate((light_selector, dark_selector)):
        variables = "".join(f"--ge-{role}: {shades[shade]};" for role, shades in ROLES.items())
        rules.append(f"{selector} {{{variables}}}\n")
    return "".join(rules)


def frame_json(picture: Picture) -> str:
    return FrameWriter().write(picture)


class FrameWriter:
    """Writes pictures as JSON. It reuses the text of any mark, such as a ruler's, that the last one had."""

    def __init__(self) -> None:
        # Each entry holds its mark, so that no other mark can be given the same id.
        self._texts: dict[tuple[int, _View], tuple[Mark, str]] = {}

    def write(self, picture: Picture) -> str:
        earlier, self._texts = self._texts, {}
        scenes = []
        for scene in picture.scenes:
            left, top = from_pixels(scene, (0, 0)).tolist()
            view = (left, top, float(scene.pixel))
            marks = []
            for mark in scene.marks:
                key = id(mark), view
                self._texts[key] = earlier.get(key) or (mark, _encode(_mark_in_pixels(mark, *view)))
                marks.append(self._texts[key][1])
            about = {"size": scene.size, "title": scene.title, "alt": scene.alt, "surface": scene.surface}
            scenes.append(json_with(about, "marks", f"[{','.join(marks)}]"))
        words = {"headline": picture.headline, "caption": picture.caption, "tone": picture.tone}
        return json_with(words, "scenes", f"[{','.join(scenes)}]")


def json_with(fields: dict[str, Any], name: str, written: str) -> str:
    """Some fields as a JSON object, with one more whose value is JSON already."""
    return f'{_encode(fields)[:-1]},"{name}":{written}}}'


def from_pixels(scene: Scene, pixels: Any) -> Floats:
    """SVG's units, which start at the top left and run down, to the scene's."""
    return scene.center + (np.asarray(pixels) - np.array(scene.size) / 2) * [1, -1] * scene.pixel


def _mark_in_pixels(mark: Mark, left: float, top: float, pixel: float) -> dict[str, Any]:
    """A mark's fields, with places to a tenth of a pixel. For short lists, Python is quicker than NumPy."""
    scale = 10 / pixel

    def in_pixels(points: list[Point]) -> list[Point]:
        return [(round((x - left) * scale) / 10, round((top - y) * scale) / 10) for x, y in points]

    fields = vars(mark) | {"kind": type(mark).__name__}
    if isinstance(mark, Path):
        return fields | {"points": in_pixels(mark.points), "holes": [in_pixels(hole) for hole in mark.holes]}
    return fields | {"at": in_pixels([mark.at])[0]}
