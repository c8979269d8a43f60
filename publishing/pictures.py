"""Puts a lesson's pictures inside its notebook, so that a page or a deck needs no other file."""

import base64
import html
import io
import mimetypes
import re
from pathlib import Path
from urllib.parse import unquote

from nbformat import NotebookNode
from PIL import Image

from .links import ADDRESS

_IN_MARKDOWN = re.compile(rf"!\[(?P<alt>[^\]]*)\]{ADDRESS}")
_IN_HTML = re.compile(r"""(?P<start><img\b[^>]*?\bsrc=)(["'])(?P<address>.*?)\2""")


def embed_pictures(notebook: NotebookNode, folder: Path) -> None:
    """Embed pasted pictures and picture files, whose paths start from ``folder``. Add a PNG to any JPEG."""
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _embedded(cell.source, cell.pop("attachments", {}), folder)
        for output in cell.get("outputs", []):
            if "image/jpeg" in output.get("data", {}) and "image/png" not in output.data:
                output.data["image/png"] = _as_png(output.data["image/jpeg"])
                output.metadata["image/png"] = output.metadata.get("image/jpeg", {})


def _embedded(text: str, attachments: dict[str, dict[str, str]], folder: Path) -> str:
    def data_address(address: str) -> str | None:
        """None for a picture that is on the web, is embedded already, or does not exist."""
        name = unquote(address.strip("<>"))
        if name.startswith("attachment:"):
            bundle = attachments.get(name.removeprefix("attachment:"), {})
            return next((f"data:{kind};base64,{data}" for kind, data in bundle.items()), None)
        if ":" in name or not (folder / name).is_file():
            return None
        data = base64.b64encode((folder / name).read_bytes()).decode()
        return f"data:{mimetypes.guess_type(name)[0]};base64,{data}"

    def in_html(found: re.Match[str]) -> str:
        address = data_address(html.unescape(found["address"]))
        return f'{found["start"]}"{address}"' if address else found[0]

    def in_markdown(found: re.Match[str]) -> str:
        address = data_address(found["address"])
        if address is None:
            return found[0]
        if address.startswith("data:image/svg"):  # Markdown's own syntax refuses an embedded SVG
            return f'<img alt="{html.escape(found["alt"])}" src="{address}">'
        return f"![{found['alt']}]({address})"

    return _IN_MARKDOWN.sub(in_markdown, _IN_HTML.sub(in_html, text))


def _as_png(jpeg: str) -> str:
    png = io.BytesIO()
    image = Image.open(io.BytesIO(base64.b64decode(jpeg)))
    image.convert("RGB").save(png, "png")
    return base64.b64encode(png.getvalue()).decode()
