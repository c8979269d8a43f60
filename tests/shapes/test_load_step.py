"""A washer that FreeCAD saved as STEP: 20 mm across and 4 mm thick, with a bore of 10 mm."""

import sys
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from grasp_edu import GraspError, shapes
from grasp_edu.shapes.loading import step
from tests.shapes.meshes import saved

WASHER = (Path(__file__).parent / "files" / "washer.step").read_text(encoding="utf-8")


def with_records(*records):
    start, end, rest = WASHER.rpartition("ENDSEC;")
    return start + "".join(f"#{9000 + n} = {record};\n" for n, record in enumerate(records)) + end + rest


@pytest.mark.parametrize(("prefix", "metres"), [(".MILLI.", 0.001), ("$", 1)])
def test_the_file_states_its_units_and_curved_faces_keep_their_normals(tmp_path, capfd, prefix, metres):
    pytest.importorskip("cascadio")
    part = shapes.load(saved(tmp_path, "größe 1.STP", WASHER.replace(".MILLI.", prefix)))
    assert part.watertight and part.volume / metres**3 == approx(300 * np.pi, rel=2e-3)
    angles = np.linspace(0, 6, 50)
    outward = np.c_[np.cos(angles), np.sin(angles), 0 * angles]
    _, normals = part.project(metres * (11 * outward + (0, 0, 2)))
    assert (-normals * outward).sum(axis=1).min() > np.cos(np.radians(5))
    assert capfd.readouterr() == ("", "")


COPIES = [f"NEXT_ASSEMBLY_USAGE_OCCURRENCE('#1','','',#{n // 10 + 1},#{n // 10 + 2},$)" for n in range(90)]
REFUSED = {
    "cut short": WASHER[:3000],
    "damaged": WASHER.replace("CYLINDRICAL_SURFACE(", "CYLINDRICAL_SURFACE((", 1),
    "in other files": with_records("DOCUMENT_FILE('bolt.step','',$,#1,'',$)"),
    "1,000,000,000 components": with_records(*COPIES),
}


@pytest.mark.parametrize("words", REFUSED)
def test_the_refusal_names_the_cause(tmp_path, capfd, words):
    with pytest.raises(GraspError, match=f"a.step .*{words}"):
        shapes.load(saved(tmp_path, "a.step", REFUSED[words]))
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("limit", "words"), [("MAX_BYTES", "limit for STEP"), ("MAX_SECONDS", "not converted")]
)
def test_the_limits_hold(tmp_path, monkeypatch, limit, words):
    monkeypatch.setattr(step, limit, 0)
    with pytest.raises(GraspError, match=words):
        shapes.load(saved(tmp_path, "a.step", WASHER))


def test_a_computer_without_the_converter_is_told_what_to_do(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "cascadio", None)
    with pytest.raises(GraspError, match=r"needs the package cascadio.*as STL"):
        shapes.load(saved(tmp_path, "a.step", WASHER))
