"""How much a batch of twists saves, and how the demo of lesson 19 redraws beside the playground."""

import tempfile
import time
from pathlib import Path

import numpy as np
from nbformat.v4 import new_code_cell

from grasp_edu import shapes
from grasp_edu.friction import Patch
from tests.browser.lab import Tab, chromium, serve, write_notebook

from .redraw import PLAYGROUND, ROUNDS, time_redraws


def compare_batch_with_loop() -> None:
    twists = np.random.default_rng(0).normal(size=(4000, 3))
    patches = {
        "three feet": Patch([(-0.1, 0), (0.1, 0), (0, 0.1)], 2, 0.4),
        "even pressure": Patch.uniform(shapes.rectangle(0.24, 0.16), 5, 0.4),
    }
    for name, patch in patches.items():
        start = time.process_time()
        patch.wrench(twists)
        middle = time.process_time()
        for twist in twists:
            patch.wrench(twist)
        batch, loop = middle - start, time.process_time() - middle
        print(f"{name}: 4,000 twists in {1000 * batch:.1f} ms, {loop / batch:.0f} times faster than a loop")


def compare_redraws() -> None:
    # With little friction the finger slides, which takes the solver twice as long as sticking.
    cells = [new_code_cell(PLAYGROUND), new_code_cell("demos.LimitSurfaceDemo(mu=0.1)")]
    with tempfile.TemporaryDirectory() as folder, serve("lab", folder) as server, chromium() as browser:
        write_notebook(Path(folder, "redraw.ipynb"), cells)
        tab = Tab(browser, server, "redraw.ipynb")
        tab.run_all()
        rounds = []
        for _ in range(ROUNDS):
            rounds.append([time_redraws(tab, number) for number in (0, 1)])
            for _ in rounds[-1][1]:  # back to the start, since this slider has few steps
                tab.page.keyboard.press("ArrowLeft")
        tab.close()
    playground, ours = np.median(rounds, axis=(0, 2))
    print(f"playground {playground:.0f} ms, limit surface {ours:.0f} ms: a ratio of {ours / playground:.2f}")


if __name__ == "__main__":
    compare_batch_with_loop()
    compare_redraws()
