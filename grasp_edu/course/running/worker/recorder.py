"""Collecting what one cell prints, draws and raises, up to the limits."""

import base64
import io
import re
import sys
import traceback

from ....feedback.announcing import Announcement, DoubtRaised, Judgement, Measurements, SheetUsed
from ..messages import CellReport

MAX_CHARACTERS = 5000
MAX_PICTURES, MAX_PICTURE_BYTES = 4, 750_000
MAX_JUDGEMENTS = 1000
TEST_FILE = "<test>"


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return 1  # which leads nowhere

    def close(self) -> None:
        """Stay open for the cells that follow."""


class CellRecorder(Stream):
    def __init__(self) -> None:
        self.report = CellReport()

    def begin(self) -> None:
        self.report = CellReport()
        sys.stdout, sys.stderr = self, Complaints()

    def write(self, text: str) -> int:
        room = MAX_CHARACTERS - len(self.report.printed)
        if room > 0:
            self.report.printed += text if len(text) < room else text[:room] + "\n[the rest is cut]"
        return len(text)

    def show(self, data: dict, metadata: dict | None) -> None:
        picture = data.get("image/png")
        if isinstance(picture, str):
            picture = base64.b64decode(picture)
        if picture is None:
            self.write(f"{data['text/plain']}\n" if "text/plain" in data else "")
        elif len(picture) <= MAX_PICTURE_BYTES and len(self.report.pictures) < MAX_PICTURES:
            description = (metadata or {}).get("image/png", {}).get("alt", "A picture that this cell drew")
            self.report.pictures.append((picture, str(description)[:500]))

    def fail(self, error: BaseException) -> None:
        name, message = type(error).__name__, "".join(traceback.format_exception_only(error))
        if name == "NotYet":
            message = str(error)
        else:
            frames = traceback.extract_tb(error.__traceback__)
            lines = [f.line for f in frames if f.line and f.filename.startswith((TEST_FILE, "<ipython"))]
            message += f"at the line `{lines[-1]}`" if lines else ""
        self.report.error = message.strip()[:MAX_CHARACTERS] or name
        self.note_missing_name(message)

    def note_missing_name(self, message: str) -> None:
        """By the words, since a Question passes the answer's error on as text."""
        if name := re.search(r"name '(\w+)' is not defined", message):
            self.report.missing = name[1]

    def hear(self, announcement: Announcement) -> None:
        match announcement:
            case Judgement() if len(self.report.judgements) < MAX_JUDGEMENTS:
                self.report.judgements.append(announcement)
            case SheetUsed():
                self.report.sheet = announcement
            case Measurements():
                self.report.measurements = announcement
            case DoubtRaised():
                self.report.doubt = announcement.reason


RECORDER = CellRecorder()


class Complaints(Stream):
    """stderr. A test that writes here fails, as in nbgrader. An answer that warns does not."""

    def write(self, text: str) -> int:
        if sys._getframe(1).f_code.co_filename.startswith(TEST_FILE) and text.strip():
            RECORDER.report.error = text[:MAX_CHARACTERS]
        return RECORDER.write(text)
