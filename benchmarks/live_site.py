"""What the site downloads before and after a press of Run live, and how soon the playground is live.

The site is served from this machine, so the times leave out the network. Each trial has a new browser
profile. There are two baselines, each of which starts Pyodide in a worker and imports NumPy: one with the
files as their makers publish them, and one with the precompiled files that the site serves.
"""

import gzip
import shutil
import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from publishing.assets import PYODIDE, npm_package, numpy_wheel
from publishing.website import build_site
from tests.browser.lab import chromium
from tests.browser.publishing.hosting import Visitor, host

ROUNDS = 5
LESSON = "lessons/00_start.html"

WORKER = """
import { loadPyodide } from "./pyodide.mjs";
const numpy = fetch("numpy.zip").then((response) => response.arrayBuffer());
const python = await loadPyodide();
const extractDir = python.runPython("import site; site.getsitepackages()[0]");
python.unpackArchive(await numpy, "zip", { extractDir });
python.runPython("import numpy");
postMessage("started");
"""
TIME_BASELINE = """(folder) => new Promise((resolve, reject) => {
    const start = performance.now();
    const worker = new Worker(`../${folder}/worker.js`, { type: "module" });
    worker.onmessage = () => resolve(performance.now() - start);
    worker.onerror = reject;
})"""
TIME_PLAYGROUND = """() => new Promise((resolve) => {
    const [start, box] = [performance.now(), document.querySelector(".live-demo")];
    const stopAfterDrawing = () => requestAnimationFrame(() => resolve(performance.now() - start));
    new MutationObserver(stopAfterDrawing).observe(box, { attributeFilter: ["class"] });
    box.querySelector(".live-run").click();
})"""


def add_baselines(site: Path) -> None:
    for name in ("published", "precompiled"):
        shutil.copytree(npm_package(PYODIDE), site / name)
        (site / name / "worker.js").write_text(WORKER, encoding="utf-8")
    shutil.copy(numpy_wheel(), site / "published/numpy.zip")
    for ours, theirs in [("stdlib.zip", "python_stdlib.zip"), ("numpy.zip", "numpy.zip")]:
        (packed,) = site.glob(f"live/{ours}.*")
        (site / "precompiled" / theirs).write_bytes(gzip.decompress(packed.read_bytes()))


def report_downloads(browser: Any, web: Any) -> None:
    def report(when: str) -> None:
        paths = [path for path in web.requests if path.startswith("live/")]
        size = sum((web.folder / path).stat().st_size for path in paths)
        print(f"{when}: {len(paths)} files, {size / 1e6:.1f} MB")
        web.requests.clear()

    visitor = Visitor(browser, web).open(LESSON)
    report("before the press")
    visitor.run_live()
    report("after the press")
    visitor.open("lessons/01_contacts.html").run_live()
    report("after a press on another page")
    visitor.close()


def seconds(browser: Any, web: Any, script: str, argument: str = "") -> float:
    visitor = Visitor(browser, web).open(LESSON)
    milliseconds = visitor.page.evaluate(script, argument)
    visitor.close()
    return milliseconds / 1000


def main() -> None:
    trials = [(TIME_PLAYGROUND, ""), (TIME_BASELINE, "published"), (TIME_BASELINE, "precompiled")]
    with tempfile.TemporaryDirectory() as folder:
        if build_site(Path(folder)):
            raise SystemExit("The site could not be built.")
        add_baselines(Path(folder, "site"))
        with host(Path(folder, "site")) as web, chromium() as browser:
            report_downloads(browser, web)
            # Alternating spreads any drift in the machine's speed over all three.
            rounds = [[seconds(browser, web, *trial) for trial in trials] for _ in range(ROUNDS)]
    playground, *baselines = np.median(rounds, axis=0)
    print(f"from the press to a live playground: {playground:.1f} s")
    for (_, name), baseline in zip(trials[1:], baselines, strict=True):
        print(f"{name} Pyodide with NumPy: {baseline:.1f} s, ratio {playground / baseline:.2f}")


if __name__ == "__main__":
    main()
