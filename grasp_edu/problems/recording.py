"""Problems as plain data, for students whose library has no generators.

A recording is a zip. Each member has one line of JSON for each problem, so one problem can be read
without parsing the others.
"""

import io
import json
import zipfile
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from .asks import Ask
from .problem import Problem

if TYPE_CHECKING:
    from ..plots import Scene

Json = dict[str, Any]


@dataclass(frozen=True)
class Statement:
    """The part of a problem that a student sees before solving it. It tells nothing of the answer."""

    text: str
    givens: Mapping[str, Any]
    picture: Callable[[], "Scene"]
    asks: Sequence[Ask]
    is_design: bool
    #: Where the method is taught.
    reread: str

    @classmethod
    def of(cls, problem: Problem, reread: str) -> "Statement":
        return cls(
            text=problem.statement,
            givens=problem.givens,
            picture=problem.picture,
            asks=problem.asks,
            is_design=problem.is_design,
            reread=reread,
        )

    @classmethod
    def from_json(cls, fields: Json) -> "Statement":
        return cls(
            text=fields["text"],
            givens=fields["givens"],
            picture=partial(_scene_from_json, fields["picture"]),
            asks=[Ask(*ask) for ask in fields["asks"]],
            is_design=fields["is_design"],
            reread=fields["reread"],
        )

    def as_json(self) -> Json:
        return vars(self) | {"picture": _scene_as_json(self.picture())}


def write_recording(members: Mapping[str, Iterable[Json]]) -> bytes:
    """The same problems always give the same bytes, so a second release rewrites nothing."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, problems in members.items():
            lines = "\n".join(json.dumps(problem, separators=(",", ":")) for problem in problems)
            archive.writestr(zipfile.ZipInfo(name), lines, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def read_recording(path: Path, member: str) -> list[bytes]:
    """Return a member's lines of JSON."""
    with zipfile.ZipFile(path) as archive:
        return archive.read(member).split(b"\n")


def _scene_as_json(scene: "Scene") -> Json:
    return {
        "center": _shortened(scene.center.tolist()),
        "reach": _shortened(float(scene.pixel * min(scene.size) / 2)),
        "title": scene.title,
        "alt": scene.alt,
        "size": scene.size,
        "marks": [[type(mark).__name__, *map(_shortened, vars(mark).values())] for mark in scene.marks],
    }


def _scene_from_json(fields: Json) -> "Scene":
    from ..plots import Scene, marks

    scene = Scene(fields["center"], fields["reach"], fields["title"], fields["alt"], tuple(fields["size"]))
    scene.marks = [getattr(marks, kind)(*values) for kind, *values in fields["marks"]]
    return scene


def _shortened(value: Any) -> Any:
    """Five significant figures place a mark to well within a pixel, and make the file much smaller."""
    if isinstance(value, float):
        return float(f"{value:.5g}")
    return [_shortened(part) for part in value] if isinstance(value, list | tuple) else value
