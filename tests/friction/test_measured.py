"""The reader on a log that is made here, the download from a local server, and the real logs if present."""

import functools
import hashlib
import http.server
import threading

import nbformat
import numpy as np
import pytest

from benchmarks.measured_pushes import measure_all, summarise
from grasp_edu import GraspError
from grasp_edu.demos.friction.figures import measured_summary
from grasp_edu.friction import measured, push
from grasp_edu.friction.measured import sources
from grasp_edu.friction.measured.logs import rotated
from tests.cases import ROOT
from tests.notebooks.test_rerun import run

PATCH = measured.EXPERIMENTS["three feet"].patch(mu=0.3)


def pose_text(position, angle):
    return f"{1000 * position[0]} {1000 * position[1]} 8.5 {np.cos(angle / 2)} 0 0 {np.sin(angle / 2)}"


def simulated_push(angle, wrist, point):
    """The log's lines for a push that obeys the model, and its twist and wrench in the slider's axes."""
    result = push(PATCH, point, (0, 1), (0, 0.0002), mu=2)
    times = np.linspace(0, 4, 41)
    moved = np.maximum(times - 1, 0)
    angles = angle + result.twist[2] * moved
    centers = (0.6, 0.1) + moved[:, None] * rotated(result.twist[:2], angle)
    corners, fingers = (centers + rotated(np.array(arm), angles) for arm in ((-0.05, -0.05), point))
    fx, fy = (times >= 1) * -rotated(result.force, angles - wrist).T
    readings = np.column_stack([1.4e9 + times, (fx + fy) / 2**0.5 + 0.3, (fx - fy) / 2**0.5 - 0.2])
    lines = [pose_text(corners[end], angles[end]) for end in (0, -1)]
    lines += ["41", *(" ".join(map(str, row)) for row in readings)]
    lines += ["21", *(f"{1.4e9 + times[i]} {pose_text(fingers[i], wrist)}" for i in range(0, 41, 2))]
    wrench = [*result.force, point[0] * result.force[1] - point[1] * result.force[0]]
    return lines, 3 * result.twist, wrench


# The second push turns the slider through the angle at which its logged heading jumps by a full turn.
PUSHES = [simulated_push(0.4, 2.0, (-0.03, -0.05)), simulated_push(np.pi - 1e-4, -1.0, (0.02, -0.05))]
LOG = "\n".join(["2", *PUSHES[0][0], *PUSHES[1][0]]) + "\n"


def test_a_log_gives_back_the_twists_and_wrenches_that_it_was_made_from(tmp_path):
    (tmp_path / "log.txt").write_text(LOG)
    twists, wrenches = measured.measure(measured.read_log(tmp_path / "log.txt"))
    assert twists == pytest.approx(np.array([each[1] for each in PUSHES]), rel=0.01, abs=2e-6)
    assert wrenches == pytest.approx(np.array([each[2] for each in PUSHES]), abs=1e-4)
    errors = measured.prediction_errors(PATCH, twists, wrenches)
    assert errors["sum over the supports"].max() < 0.5
    assert errors["point contact"].min() > 5


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "ends where the number of pushes"),
        (b"<html>Sign in</html>", "Line 1 .* the number of pushes"),
        (b"\xff\xfe\x00", "Could not read"),
        (LOG.replace("2\n", "3\n", 1).encode(), "ends where a pose of the slider"),
        (LOG.replace("\n41\n", "\n42\n", 1).encode(), "Line 46 .* a time and two forces"),
        (LOG.replace("8.5", "nan", 1).encode(), "Line 2 .* a pose of the slider"),
    ],
    ids=["empty", "a web page", "binary", "cut short", "a wrong count", "not a number"],
)
def test_a_damaged_log_is_refused_with_its_line(tmp_path, content, words):
    (tmp_path / "log.txt").write_bytes(content)
    with pytest.raises(GraspError, match=words):
        measured.read_log(tmp_path / "log.txt")


@pytest.fixture
def server(tmp_path, monkeypatch):
    """The only experiment is now the log above, served from a folder on this computer."""
    (tmp_path / "served/patch").mkdir(parents=True)
    (tmp_path / "served/patch/log.txt").write_bytes(LOG.encode())
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        experiment = measured.Experiment("patch/log.txt", hashlib.sha256(LOG.encode()).hexdigest())
        monkeypatch.setattr(sources, "EXPERIMENTS", {"small": experiment})
        monkeypatch.setattr(sources, "_ADDRESS", f"http://127.0.0.1:{running.server_port}/")
        monkeypatch.setattr("pooch.os_cache", lambda name: tmp_path / "cache")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield running
        running.shutdown()


def test_a_log_is_downloaded_once_and_then_works_offline(server):
    path = measured.fetch_logs()["small"]
    server.shutdown()
    server.server_close()
    assert measured.fetch_logs() == {"small": path}
    assert len(measured.read_log(path)) == 2


def test_a_download_with_the_wrong_checksum_is_not_kept(server, tmp_path):
    (tmp_path / "served/patch/log.txt").write_text("<html>Sign in</html>")
    with pytest.raises(GraspError, match="checksum is wrong"):
        measured.fetch_logs()
    assert not list((tmp_path / "cache").iterdir())


def test_a_failed_download_says_how_to_name_a_folder(server):
    server.shutdown()
    server.server_close()
    with pytest.raises(GraspError, match=r"Could not download .* name their folder"):
        measured.fetch_logs()


def test_a_named_folder_is_searched_and_nothing_is_downloaded(server, tmp_path):
    assert measured.fetch_logs(str(tmp_path)) == {"small": tmp_path / "served/patch/log.txt"}
    (tmp_path / "empty").mkdir()
    with pytest.raises(GraspError, match=r"holds no file called log\.txt"):
        measured.fetch_logs(tmp_path / "empty")
    with pytest.raises(GraspError, match="There is no folder"):
        measured.fetch_logs(tmp_path / "absent")
    assert not (tmp_path / "cache").exists()


SAMPLES = ROOT.parent / "shared/samples/pushes"
with_the_real_logs = pytest.mark.skipif(not SAMPLES.is_dir(), reason="The measured pushes are not here.")


@with_the_real_logs
def test_the_lessons_summary_is_what_the_real_logs_give():
    for name, path in measured.fetch_logs(SAMPLES).items():
        assert hashlib.sha256(path.read_bytes()).hexdigest() == measured.EXPERIMENTS[name].sha256
    assert summarise(measure_all(SAMPLES)) == measured_summary()


@with_the_real_logs
def test_the_companion_notebook_prints_what_it_has_stored():
    notebook = nbformat.read(ROOT / "lessons/19_friction_patches/measured_pushes.ipynb", 4)
    cells, names = [cell for cell in notebook.cells if cell.cell_type == "code"], {}
    assert "folder = None" in cells[0].source  # or else the run below would download the logs
    with np.printoptions():
        for cell in cells:
            printed, _ = run(cell.source.replace("folder = None", f"folder = {str(SAMPLES)!r}"), names)
            assert printed == "".join(output.get("text", "") for output in cell.outputs)


@pytest.mark.parametrize(
    ("name", "independent"),
    [
        (
            "whole face",
            {"sum over the supports": 11.6, "ellipsoid": 8.5, "point contact": 31.8, "linear": 30.8},
        ),
        ("whole face on wood", {"sum over the supports": 16.4, "ellipsoid": 13.1, "point contact": 30.2}),
        ("three feet", {"sum over the supports": 7.4, "ellipsoid": 12.3, "point contact": 27.7}),
    ],
)
def test_the_summary_agrees_with_an_independent_analysis(name, independent):
    ours = measured_summary()[name]["median error"]
    assert {model: ours[model] for model in independent} == pytest.approx(independent, abs=1.1)
