"""Uploaded files, and the reader's answers about them, kept beside the notebook for the next session."""

from __future__ import annotations

import hashlib
import json
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from logging.handlers import BufferingHandler
from pathlib import Path
from typing import Any

from ..._files import write_new
from ...errors import GraspError
from ...shapes import Cloud, Mesh, Polygon, load
from ...shapes.loading.choosing_a_body import SeveralBodiesError
from ...shapes.loading.units import UnitsNeededError, size_text
from .upload import Upload

FOLDER = "uploads"


class AnswerNeeded(GraspError):
    """The file leaves something open, which the reader must choose in one of the demo's controls."""

    def __init__(self, headline: str, advice: str) -> None:
        super().__init__(f"{headline} {advice}")
        self.headline, self.advice = headline, advice


@dataclass
class FileAnswers:
    """What a file does not say about itself. The thickness is in millimetres, and 0 until it is given."""

    body: int | str | None = None
    units: str | None = None
    thickness: float = 0.0
    up: str = "z"


@dataclass
class KeptFile:
    path: Path
    answers: FileAnswers = field(default_factory=FileAnswers)

    def __post_init__(self) -> None:
        #: The choices that the last reading came across, each with its description.
        self.bodies: dict[Any, str] = {}
        self.sizes: dict[Any, str] = {}
        self.is_a_drawing = False
        #: What the loader left out.
        self.notices: list[str] = []
        self._loaded: dict[tuple[Any, Any], Any] = {}

    def read(self) -> Mesh | Cloud:
        """The part, by the answers so far. Raises `AnswerNeeded` at the first question that is still open."""
        self.bodies, self.sizes, self.is_a_drawing = {}, {}, False
        name = self.path.name
        body = None
        result = self._load(body=None, units=None)
        if isinstance(result, SeveralBodiesError):
            self.bodies = dict(result.choices)
            body = self.answers.body
            if body not in self.bodies:
                question = result.message.partition(" Say which")[0]
                raise AnswerNeeded(question, "Under Body, choose what to pick up.")
            result = self._load(body, units=None)
        if isinstance(result, UnitsNeededError):
            self.sizes = {units: size_text(size) for units, size in result.sizes.items()}
            if self.answers.units not in self.sizes:
                sizes = "; ".join(unbroken(f"{units} gives {size}") for units, size in self.sizes.items())
                advice = f"Under Units, choose those that give its real size: {sizes}."
                raise AnswerNeeded(f"{name} states no units.", advice)
            result = self._load(body, self.answers.units)
        if isinstance(result, Exception):
            raise result
        if not isinstance(result, Polygon):
            return result
        self.is_a_drawing = True
        if self.answers.thickness <= 0:
            advice = f"It measures {size_text(result.extents)}. Type its Thickness, and press Enter."
            raise AnswerNeeded(f"{name} is a flat drawing. How thick is the part?", advice)
        return result.extruded(self.answers.thickness / 1000)

    def _load(self, body: int | str | None, units: str | None) -> Any:
        """The loader's result or its error. A large file takes a while, so each is remembered."""
        if (body, units) not in self._loaded:
            with _notices() as notices:
                try:
                    result: Any = load(self.path, units, body=body)
                except GraspError as error:
                    result = error
            self._loaded[body, units] = result, [record.getMessage() for record in notices]
        result, self.notices = self._loaded[body, units]
        return result


class UploadFolder:
    """The folder of uploads. Its index has each file's answers, and what each demo was showing."""

    def __init__(self) -> None:
        self._folder = Path(FOLDER).absolute()
        self._index = self._folder / "index.json"

    def files(self) -> dict[str, KeptFile]:
        return {
            name: KeptFile(self._folder / entry["path"], FileAnswers(**entry["answers"]))
            for name, entry in self._read()["files"].items()
        }

    def shown_instead_of(self, start: str) -> str | None:
        """The upload that a demo which starts with this part was showing when it was last used."""
        return self._read()["shown"].get(start)

    def store(self, upload: Upload) -> KeptFile:
        """Each version of a file gets a folder of its own, so none replaces another."""
        folder = self._folder / hashlib.sha256(upload.content).hexdigest()[:8]
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise GraspError(
                f"{upload.name} cannot be kept in {self._folder}: {error.strerror}. "
                "Open this notebook from a folder that you can write to."
            ) from None
        return KeptFile(write_new(folder / Path(upload.name).name, upload.content))

    def discard(self, file: KeptFile) -> None:
        """Remove a file that has just been stored, and that turned out to hold no part."""
        if file.path not in [kept.path for kept in self.files().values()]:
            file.path.unlink()
            if not any(file.path.parent.iterdir()):
                file.path.parent.rmdir()

    def remember(self, start: str, file: KeptFile | None) -> None:
        """Note that a demo shows this file, with its answers, or that it shows none."""
        before, index = self._read(), self._read()
        index["shown"].pop(start, None)
        if file:
            path = file.path.relative_to(self._folder).as_posix()
            index["files"][file.path.name] = {"path": path, "answers": asdict(file.answers)}
            index["shown"][start] = file.path.name
        if index != before:
            draft = self._index.with_suffix(".new")
            draft.write_text(json.dumps(index, indent=1), encoding="utf-8")
            draft.replace(self._index)

    def _read(self) -> dict[str, dict[str, Any]]:
        if not self._index.exists():
            return {"files": {}, "shown": {}}
        try:
            index = json.loads(self._index.read_text(encoding="utf-8"))
            return {"files": dict(index["files"]), "shown": dict(index["shown"])}
        except (ValueError, KeyError, TypeError):
            raise GraspError(f"{self._index} is damaged. Delete it, and upload your part again.") from None


def unbroken(text: str) -> str:
    """The text with no-break spaces, so that it stays on one line."""
    return text.replace(" ", "\u00a0")


@contextmanager
def _notices() -> Iterator[list[logging.LogRecord]]:
    """Collect the loader's warnings. From a widget's callback, they would otherwise reach no cell."""
    logger, handler = logging.getLogger("grasp_edu.shapes.loading"), BufferingHandler(1000)
    logger.addHandler(handler)
    try:
        yield handler.buffer
    finally:
        logger.removeHandler(handler)
