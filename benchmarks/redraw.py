"""How much sooner the playground redraws than `interact` does with an inline figure of the same picture.

The playground runs in JupyterLab and on the website, and `interact` in the same JupyterLab, all in one
Chromium. A trial is the time from an arrow key on the friction slider to the frame after the new picture
is ready. Run it with `make benchmark`. It builds the site, unless it is given the folder of a built one.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
from nbformat.v4 import new_code_cell
from playwright.sync_api import Locator

from publishing.website import build_site
from tests.browser.lab import KERNEL_READY, Tab, chromium, serve, write_notebook
from tests.browser.publishing.hosting import Visitor, host

ROUNDS, TRIALS = 5, 15

# As in lesson 00, whose page is the one that is timed on the site.
PLAYGROUND = """
from grasp_edu import demos
demos.Playground()
"""

BASELINE = """
import ipywidgets
from matplotlib import pyplot
import grasp_edu as ge
from grasp_edu import plots

block = ge.shapes.rectangle(0.08, 0.06)

@ipywidgets.interact(mu=(0, 1.5, 0.01))
def draw(mu=0.3):
    g = block.grasp_near([(-0.04, -0.02), (0.04, 0.02)], mu)
    verdict = ge.force_closure(g)
    figure, (left, right) = pyplot.subplots(1, 2, figsize=(8.6, 3.8))
    plots.grasp_scene(g, block, verdict=verdict).draw(left)
    plots.hull_scene(g, verdict).draw(right)
    pyplot.show()
"""

START_TIMER = """(output) => {
    const picture = () => output.querySelector("img")?.src ?? output.querySelector(".ge-panels")?.innerHTML;
    const before = picture();
    window.trial = new Promise((resolve) => {
        let start;
        window.addEventListener("keydown", () => (start = performance.now()), { capture: true, once: true });
        const watcher = new MutationObserver(async () => {
            if (!picture() || picture() === before) return;
            watcher.disconnect();
            await output.querySelector("img")?.decode();
            requestAnimationFrame(() => resolve(performance.now() - start));
        });
        watcher.observe(output, { subtree: true, childList: true, attributes: true });
    });
}"""


def time_redraws(tab: Tab, number: int) -> list[float]:
    return time_key_presses(tab.demo(number), KERNEL_READY)


def time_key_presses(output: Locator, is_ready: str) -> list[float]:
    page = output.page
    page.bring_to_front()
    output.evaluate("(node) => node.scrollIntoView({ block: 'center' })")
    output.locator(".noUi-handle, [type=range]").first.focus()
    page.wait_for_timeout(500)  # for the scroll to settle
    times = []
    for _ in range(TRIALS):
        output.evaluate(START_TIMER)
        page.keyboard.press("ArrowRight")
        times.append(page.evaluate("window.trial"))
        page.wait_for_function(is_ready)
        page.wait_for_timeout(100)
    return times


def measure(folder: Path, site: Path) -> None:
    with serve("lab", folder) as server, host(site) as web, chromium() as browser:
        write_notebook(folder / "redraw.ipynb", [new_code_cell(PLAYGROUND), new_code_cell(BASELINE)])
        tab = Tab(browser, server, "redraw.ipynb")
        tab.run_all()
        live = Visitor(browser, web).open("lessons/00_start.html").run_live()
        # Taking turns spreads any drift in the machine's speed over all three.
        rounds = [
            [time_key_presses(live, "true"), time_redraws(tab, 0), time_redraws(tab, 1)]
            for _ in range(ROUNDS)
        ]
        tab.close()
    on_site, in_lab, baseline = np.median(rounds, axis=(0, 2))
    print(f"interact in JupyterLab: {baseline:.0f} ms")
    for place, time in (("in JupyterLab", in_lab), ("on the site", on_site)):
        print(f"playground {place}: {time:.0f} ms, {baseline / time:.1f} times as fast")


def main() -> None:
    with tempfile.TemporaryDirectory() as course, tempfile.TemporaryDirectory() as built:
        site = Path(sys.argv[1]) if sys.argv[1:] else Path(built, "site")
        if not sys.argv[1:] and build_site(Path(built)):
            sys.exit("The site could not be built.")
        measure(Path(course), site)


if __name__ == "__main__":
    main()
