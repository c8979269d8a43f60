"""How the site and the slides tell a demo's still from an ordinary figure, and how they show either."""

import base64
import html
import io

import numpy as np
from matplotlib.colors import to_rgb
from nbformat import NotebookNode
from PIL import Image

from grasp_edu.plots import color


def is_picture(output: NotebookNode) -> bool:
    return "image/png" in output.get("data", {})


def is_demo(output: NotebookNode) -> bool:
    return {"application/vnd.jupyter.widget-view+json", "image/png"} <= set(output.get("data", {}))


def image_tag(output: NotebookNode) -> str:
    about = output.metadata.get("image/png", {})
    width = f' width="{about["width"]}"' if "width" in about else ""
    png = without_notice(output.data["image/png"]) if is_demo(output) else output.data["image/png"]
    return f'<img alt="{html.escape(about.get("alt", ""))}"{width} src="data:image/png;base64,{png.strip()}">'


def without_notice(png: str) -> str:
    """Cut any notice off the top of a base64 still. Our label says the same, and stays legible on a phone."""
    image = Image.open(io.BytesIO(base64.b64decode(png)))
    # The notice is a strip in the grid's colour. Follow one column of pixels down, near the left edge.
    edge = np.asarray(image.convert("RGB"))[:, 2]
    strip_color = 255 * np.array(to_rgb(color("grid")))
    in_strip = np.abs(edge - strip_color).max(axis=1) < 2
    if not in_strip[1]:
        return png
    bottom = 1 + int(np.argmin(in_strip[1:]))
    cropped = io.BytesIO()
    image.crop((0, bottom + 1, image.width, image.height)).save(cropped, "png")
    return base64.b64encode(cropped.getvalue()).decode()
