"""A button that brings a file from the reader's own computer."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from ...errors import GraspError

MOST_BYTES = 100_000_000


@dataclass(frozen=True)
class Upload:
    name: str
    #: The file's size on the reader's computer. A file that is too large is not sent.
    size: int
    content: bytes

    def check(self) -> None:
        if self.size > MOST_BYTES:
            raise GraspError(
                f"{self.name} has {self.size / 1e6:,.1f} MB, and the limit here is {MOST_BYTES // 10**6} MB. "
                "Put it in this notebook's folder, by dragging it into JupyterLab's list of files. "
                f"Then run demos.PickDemo(shapes.load({self.name!r}))."
            )
        if len(self.content) != self.size:
            raise GraspError(f"{self.name} did not arrive whole. Upload it again.")


class UploadButton(anywidget.AnyWidget):
    """Unlike ipywidgets' own, it takes a large file, and keeps none in the state that a notebook may save."""

    _esm = Path(__file__).with_name("upload.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("layout.css").read_text(encoding="utf-8")
    most_bytes = traitlets.Int(MOST_BYTES).tag(sync=True)

    def __init__(self, on_start: Callable[[str], None], on_end: Callable[[Upload], None]) -> None:
        super().__init__()
        self._on_start, self._on_end = on_start, on_end
        self._pieces: list[bytes] = []
        self.on_msg(self._on_message)

    def _on_message(self, _button: Any, event: dict[str, Any], buffers: list[bytes]) -> None:
        if event["kind"] == "start":
            self._pieces = []
            self._on_start(event["name"])
        elif event["kind"] == "piece":
            self._pieces += buffers
        else:
            content, self._pieces = b"".join(self._pieces), []
            self._on_end(Upload(event["name"], event["size"], content))
