"""What canvas.js is given to draw: a picture in pixels, and the colours of its roles."""

import json
from pathlib import Path as FilePath
from typing import Any

import numpy as np

from .._validation import Floats
from ..plots.marks import Mark, Path, Point
from ..plots.palette import ROLES
from ..plots.scene import Picture, Scene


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
    frame = {
        "scenes": [_scene_in_pixels(scene) for scene in picture.scenes],
        "headline": picture.headline,
        "caption": picture.caption,
        "tone": picture.tone,
    }
    return json.dumps(frame, allow_nan=False, separators=(",", ":"))


def from_pixels(scene: Scene, pixels: Any) -> Floats:
    """SVG's units, which start at the top left and run down, to the scene's."""
    return scene.center + (np.asarray(pixels) - np.array(scene.size) / 2) * [1, -1] * scene.pixel


def _scene_in_pixels(scene: Scene) -> dict[str, Any]:
    view = (*from_pixels(scene, (0, 0)).tolist(), float(scene.pixel))
    return {
        "size": scene.size,
        "title": scene.title,
        "alt": scene.alt,
        "surface": scene.surface,
        "marks": [_mark_in_pixels(mark, *view) for mark in scene.marks],
    }


def _mark_in_pixels(mark: Mark, left: float, top: float, pixel: float) -> dict[str, Any]:
    """To a tenth of a pixel. For such short lists, plain Python is quicker than NumPy."""
    scale = 10 / pixel

    def in_pixels(points: list[Point]) -> list[Point]:
        return [(round((x - left) * scale) / 10, round((top - y) * scale) / 10) for x, y in points]

    fields = vars(mark) | {"kind": type(mark).__name__}
    if isinstance(mark, Path):
        return fields | {"points": in_pixels(mark.points), "holes": [in_pixels(hole) for hole in mark.holes]}
    return fields | {"at": in_pixels([mark.at])[0]}
