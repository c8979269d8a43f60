"""Records the README's animation from the real playground, in JupyterLab in Chromium.

Run ``python -m publishing.animation`` after the playground's look changes.
"""

import io
import tempfile
from collections.abc import Iterator
from pathlib import Path

from nbformat.v4 import new_code_cell
from PIL import Image

from tests.browser.lab import KERNEL_READY, Tab, chromium, middle, serve, write_notebook

from .assets import ROOT

_PLAYGROUND = "from grasp_edu import demos\ndemos.Playground(fingers=[(-0.04, -0.02), (0.04, 0.025)], mu=0.4)"
_STEPS, _PIXELS_A_STEP = 20, 7
_FRAME_MS, _PAUSE_MS = 90, 1400


def _drag_a_finger(tab: Tab) -> Iterator[Image.Image]:
    """One frame for each step of a drag that takes the grasp into force closure."""
    demo = tab.demo()
    x, y = middle(demo.locator('[data-target="finger 1"]'))
    tab.page.mouse.move(x, y)
    tab.page.mouse.down()
    area = demo.locator(".ge-canvas").bounding_box()
    for step in range(_STEPS + 1):
        tab.page.mouse.move(x, y + step * _PIXELS_A_STEP)
        tab.page.wait_for_timeout(700)  # for the kernel's new picture to arrive
        tab.wait_for(KERNEL_READY)
        yield Image.open(io.BytesIO(tab.page.screenshot(clip=area))).convert("RGB")
    tab.page.mouse.up()


def _write_gif(frames: list[Image.Image], path: Path) -> None:
    """It plays forward and back. With one palette, each frame stores only the pixels that change."""
    width, height = frames[0].size
    ends = Image.new("RGB", (width, 2 * height))
    ends.paste(frames[0])
    ends.paste(frames[-1], (0, height))
    palette = ends.quantize(128, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    one_way = [_PAUSE_MS] + [_FRAME_MS] * (len(frames) - 2)
    way_back = rest[-2::-1]
    first.save(path, save_all=True, append_images=rest + way_back, duration=one_way * 2, loop=0)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, serve("lab", folder) as server, chromium() as browser:
        write_notebook(Path(folder, "playground.ipynb"), [new_code_cell(_PLAYGROUND)])
        tab = Tab(browser, server, "playground.ipynb", viewport={"width": 1280, "height": 900})
        tab.run_all()
        frames = list(_drag_a_finger(tab))
        tab.close()
    _write_gif(frames, ROOT / "docs/images/playground.gif")


if __name__ == "__main__":
    main()
