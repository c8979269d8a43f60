"""The 3-D demo, driven with the messages that its upload button and k3d send."""

import io
import json
from pathlib import Path

import ezdxf
import numpy as np
import pytest
import trimesh

import grasp_edu as ge
from grasp_edu import demos, planning, shapes
from grasp_edu.demos.picking.upload import MOST_BYTES
from tests.demos.try_this.reader import Reader

BRACKET = shapes.parts.bracket()
DRAWING = b'<svg xmlns="http://www.w3.org/2000/svg" %s><rect width="40" height="20"/></svg>'


def as_file(mesh, kind="stl", per_metre=1000):
    return trimesh.Trimesh(per_metre * mesh.vertices, mesh.faces).export(file_type=kind)


def upload(demo, name, content, size=None):
    send = demo._upload._on_message
    send(None, {"kind": "start", "name": name}, [])
    for start in range(0, len(content), 500):
        send(None, {"kind": "piece"}, [memoryview(content[start : start + 500])])
    send(None, {"kind": "end", "name": name, "size": size or len(content)}, [])


def in_metres(demo, points):
    return demo.part.centroid + demo.part.radius * points.astype(float)


def click(demo, layer, point):
    position = ((point - demo.part.centroid) / demo.part.radius).tolist()
    layer._handle_custom_msg({"msg_type": "click_callback", "position": position}, [])


@pytest.fixture(autouse=True)
def notebook_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def reader():
    return Reader(demos.PickDemo("bracket"))


def test_the_poses_are_the_planners_and_the_view_shows_the_chosen_one(reader):
    demo = reader.demo
    planned = planning.parallel_jaw(BRACKET, planning.Gripper(), 0.5, 30, table=True)
    assert np.array_equal(demo.picks.poses, planned.poses)
    for key, times, row in [("left", 1, 0), ("right", 3, 3), ("up", 1, 2), ("down", 40, 29)]:
        reader.tap("ranking", key, times)
        assert reader.numbers(r"Pose (\d+) of 30: score\s(\S+)") == [row + 1, round(planned.scores[row], 2)]
        pose = planned.poses[row]
        corners = (in_metres(demo, demo._viewer.gripper.vertices) - pose[:3, 3]) @ pose[:3, :3]
        assert corners.max(axis=0) == pytest.approx([planned.openings[row] / 2 + 0.01, 0.01, 0.01], abs=1e-6)


def test_a_click_far_from_the_origin_gives_clear_poses_at_that_contact():
    part = BRACKET.moved(shift=(50, -20, 3))
    reader, point = Reader(demos.PickDemo(part)), np.array([50.05, -20, 3.03])
    click(reader.demo, reader.demo._viewer.mesh, point)
    picks = reader.demo.picks
    assert np.abs(picks.grasp.points[:, 0] - point).max() < 1e-9
    assert ge.is_antipodal(picks.grasp).all()
    assert planning.is_clear(part, picks.gripper, picks.poses, picks.openings, table=True).all()
    assert (np.diff(picks.scores) <= 0).all()
    reader.push("Whole part")
    assert len(reader.demo.picks) == 30


def test_a_contact_with_no_pose_says_why_and_another_part_forgets_it(reader):
    reader.demo.touch((0.05, 0.006, 0))
    assert reader.headline == "No pose found at (50, 6, 0) mm."
    assert "into the table" in reader.words
    assert len(reader.demo._viewer.gripper.vertices) == 1
    with pytest.raises(planning.TooFewPoses):
        reader.demo.picks  # noqa: B018
    reader.tap("ranking", "right")
    reader.choose("Table", "no")
    assert reader.headline.startswith("Pose 1 of 9 at (50, 6, 0) mm")
    reader.choose("Object", "nut")
    assert reader.headline.startswith("Pose 1 of 30:")


def test_an_upload_with_no_units_offers_each_size_and_can_be_corrected(reader):
    reader.choose("Object", "nut")
    upload(reader.demo, "My part.STL", as_file(BRACKET))
    assert reader.headline == "My part.STL states no units."
    reader.slide("Opening", 90)
    assert reader.headline == "My part.STL states no units."
    assert len(reader.demo._viewer.mesh.vertices) == 1, "the nut has left the view"
    with pytest.raises(ge.GraspError, match="states no units"):
        reader.demo.part  # noqa: B018
    reader.choose("Units", "cm: 1 × 0.7 × 0.4 m")
    assert "wider than the opening" in reader.words
    reader.choose("Units", "mm: 100 × 70 × 40 mm")
    assert reader.demo.part.extents == pytest.approx(BRACKET.extents)
    assert len(reader.demo.picks) == 30


def test_an_upload_with_two_bodies_asks_for_the_body_and_then_for_its_units(reader):
    boxes = [
        trimesh.creation.box((30, 40, 50)),
        trimesh.creation.box((20, 20, 20)).apply_translation((60, 0, 0)),
    ]
    upload(reader.demo, "two.stl", trimesh.util.concatenate(boxes).export(file_type="stl"))
    assert reader.headline == "two.stl holds 2 separate bodies."
    for body, size in [("1", "20 × 20 × 20"), ("all", "85 × 40 × 50")]:
        options = reader.demo._shelf._bodies.menu.options
        reader.choose("Body", next(each for each in options if each.startswith(f"{body}: {size} in the")))
        assert reader.headline == "two.stl states no units."
        reader.choose("Units", f"mm: {size} mm")
        assert 1000 * reader.demo.part.extents == pytest.approx([float(mm) for mm in size.split("×")])
    upload(reader.demo, "one.glb", as_file(BRACKET, "glb", per_metre=1))
    assert "(one.glb)" in reader.words


def test_a_second_upload_keeps_the_first_and_does_not_inherit_its_units(reader):
    demo, menu = reader.demo, reader.demo._shelf._units.menu
    upload(demo, "a.stl", as_file(BRACKET.scaled(0.5)))
    reader.choose("Units", menu.options[3])
    upload(demo, "b.stl", as_file(BRACKET))
    assert (reader.headline, menu.value) == ("b.stl states no units.", "choose…")
    upload(demo, "c.glb", as_file(BRACKET, "glb", per_metre=1))
    assert "(c.glb)" in reader.words
    assert demo._widgets[menu].layout.display == "none"
    upload(demo, "c.glb", as_file(BRACKET.scaled(0.8), "glb", per_metre=1))
    assert demo.part.extents[0] == pytest.approx(0.08)
    reader.choose("Object", "a.stl")
    assert demo.part.extents[0] == pytest.approx(0.05)


@pytest.mark.parametrize(
    ("name", "content", "size", "words"),
    [
        ("empty.stl", b"", None, "empty.stl is empty"),
        ("part.sldprt", b"solid", None, "Export the part from your CAD program as STEP or STL"),
        ("cut.stl", as_file(BRACKET)[:300], None, "cannot be read as STL"),
        ("lost.stl", b"", 900, "did not arrive whole"),
        ("huge.stl", b"", MOST_BYTES + 1, "demos.PickDemo(shapes.load('huge.stl'))"),
    ],
    ids=["empty", "native", "cut", "lost", "huge"],
)
def test_a_refusal_is_shown_and_the_part_stays(reader, name, content, size, words):
    before = reader.demo.picks
    upload(reader.demo, name, content, size)
    assert words in reader.demo._canvas.frame["caption"]
    assert reader.demo.picks is before
    assert not list(Path("uploads").rglob("*.*"))


def as_dxf():
    drawing, text = ezdxf.new(units=ezdxf.units.MM), io.StringIO()
    drawing.modelspace().add_lwpolyline([(0, 0), (40, 0), (40, 20), (0, 20)], close=True)
    drawing.write(text)
    return text.getvalue().encode()


@pytest.mark.parametrize("name", ["plate.svg", "plate.dxf"])
def test_a_drawing_asks_for_its_thickness_and_is_then_ranked(reader, name):
    svg = DRAWING % b'width="40mm" height="20mm" viewBox="0 0 40 20"'
    upload(reader.demo, name, svg if name.endswith("svg") else as_dxf())
    assert reader.headline == f"{name} is a flat drawing. How thick is the part?"
    for thickness in (8, 15):
        reader.demo._shelf._thickness.value = thickness
        assert 1000 * reader.demo.part.extents == pytest.approx([40, 20, thickness])
        assert reader.headline.startswith("Pose 1 of 30")
    assert 1000 * demos.PickDemo("bracket").part.extents == pytest.approx([40, 20, 15])


def test_an_upload_and_its_answers_come_back_after_a_restart_until_another_part_is_chosen(reader):
    upload(reader.demo, "mine.stl", as_file(BRACKET.scaled(0.5)))
    assert Reader(demos.PickDemo("bracket")).headline == "mine.stl states no units."
    reader.choose("Units", "mm: 50 × 35 × 20 mm")
    reader.choose("Up", "y")
    again = Reader(demos.PickDemo("bracket"))
    assert np.array_equal(again.demo.picks.poses, reader.demo.picks.poses)
    assert "(nut)" in Reader(demos.PickDemo("nut")).words, "a demo of another part is not taken over"
    again.choose("Object", "bracket")
    last = Reader(demos.PickDemo("bracket"))
    assert last.demo.part.extents == pytest.approx(BRACKET.extents)
    last.choose("Object", "mine.stl")
    assert 1000 * last.demo.part.extents == pytest.approx([50, 20, 35])


@pytest.mark.parametrize("axis", ["y", "−x"])
def test_exported_poses_are_in_the_files_axes_whichever_way_is_up(reader, axis):
    reader.choose("Up", axis)
    picks = reader.demo.picks[:10]
    written = json.loads(picks.write_json("picks.json").read_text())["picks"]
    poses, contacts = (np.array([pick[key] for pick in written]) for key in ("pose", "contacts"))
    assert planning.is_clear(BRACKET, picks.gripper, poses, picks.openings).all()
    assert BRACKET.project(contacts)[0] == pytest.approx(contacts, abs=1e-9)
    origins = np.loadtxt(picks.write_csv("picks.csv"), delimiter=",", skiprows=1, usecols=(3, 4, 5))
    assert origins == pytest.approx(poses[:, :3, 3])


def test_an_uploaded_cloud_is_planned_on_and_can_be_clicked(reader):
    text, demo = io.BytesIO(), reader.demo
    np.savetxt(text, 1000 * shapes.Box(0.04, 0.05, 0.06).sample(3000)[0], "%.3f")
    upload(demo, "scan.xyz", text.getvalue())
    reader.choose("Units", "mm: 40 × 50 × 60 mm")
    assert "only points" in reader.words
    assert in_metres(demo, demo._viewer.cloud.positions) == pytest.approx(demo.part.points, abs=1e-6)
    click(demo, demo._viewer.cloud, np.array([0.02, 0, 0.01]))
    assert np.linalg.norm(demo.picks.grasp.points[:, 0] - (0.02, 0, 0.01), axis=1).max() < 0.004


@pytest.mark.parametrize("axis", ["x", "−x", "y", "−y", "−z"])
def test_the_chosen_axis_points_up(reader, axis):
    reader.choose("Up", axis)
    along = BRACKET.vertices[:, "xyz".index(axis[-1])] * (-1 if len(axis) == 2 else 1)
    assert np.sort(reader.demo.part.vertices[:, 2]) == pytest.approx(np.sort(along))


@pytest.mark.parametrize(
    ("part", "words"),
    [("mug.stl", "Load the file first"), ("cup", "'mug'"), (shapes.Circle(1), "use Playground")],
)
def test_a_wrong_part_is_named(part, words):
    with pytest.raises(ge.GraspError, match=words):
        demos.PickDemo(part)
