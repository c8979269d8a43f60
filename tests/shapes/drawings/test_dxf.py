"""The same plate, as CAD programs save it."""

import ezdxf
import numpy as np
import pytest
from ezdxf.addons import r12writer
from ezdxf.math import rational_bspline_from_arc
from pytest import approx

from grasp_edu import GraspError
from grasp_edu.shapes import load
from tests.shapes.drawings.plate import assert_is_the_plate

CORNERS = np.array([(10, 20), (70, 20), (70, 60), (10, 60)], dtype=float)
MIRRORED = {"extrusion": (0, 0, -1)}


@pytest.fixture
def dxf(tmp_path):
    def write(*steps, version="R2010", units=4, fmt="asc"):
        document = ezdxf.new(version, units=units if version != "R12" else 0)
        for step in steps:
            step(document.modelspace())
        document.saveas(tmp_path / "part.dxf", fmt=fmt)
        return tmp_path / "part.dxf"

    return write


def edge(space):
    space.add_polyline2d(CORNERS, close=True)


def hole(space):
    space.add_circle((25, 50), 5)


def placed_blocks(space):
    inner, outer = space.doc.blocks.new("hole", base_point=(1, 1)), space.doc.blocks.new("holder")
    inner.add_ellipse((1, 1), (2, 0), 0.5)
    outer.add_blockref("hole", (10, 0), {"xscale": -1.25, "yscale": 2.5, "layer": "0"})
    space.add_blockref("holder", (25, 30), {"rotation": 90, "xscale": 2, "yscale": 2})


def notes(space):
    document = space.doc
    document.linetypes.add("Mittellinie", [2, 1, -1])
    document.layers.add("axes", linetype="Mittellinie")
    document.layers.add("off").off()
    document.layers.add("frozen").freeze()
    for layer in ("AXES", "off", "frozen", "Defpoints"):
        space.add_circle((40, 40), 30, {"layer": layer})
    space.add_circle((0, 0), 30, {"linetype": "CENTER"})
    space.add_circle((0, 0), 31, {"invisible": 1})
    space.add_line((22, 50), (28, 50))
    space.add_point((1, 1))
    space.add_text("Ø10")
    space.add_hatch().paths.add_polyline_path(CORNERS / 2)
    space.add_linear_dim((0, 0), *CORNERS[:2].tolist()).render()
    document.layout().add_lwpolyline(5 * CORNERS, close=True)


HOLES = {
    "circle": hole,
    "arcs": lambda space: [space.add_arc((25, 50), 5, *ends) for ends in [(100, 10), (10, 100)]],
    "bulges": lambda space: space.add_lwpolyline([(20, 50, -1), (30, 50, -1)], "xyb", close=True),
    "mirrored arcs": lambda space: [
        space.add_arc((-25, 50), 5, a, a + 180, dxfattribs=MIRRORED) for a in (0, 180)
    ],
    "ellipse": lambda space: space.add_ellipse((25, 50), (3, 4), 1),
    "spline": lambda space: space.add_spline().apply_construction_tool(
        rational_bspline_from_arc((25, 50), 5)
    ),
    "twice, from two starts": lambda space: [hole(space), space.add_ellipse((25, 50), (3, 4), 1)],
    "blocks": placed_blocks,
    "among notes": lambda space: [hole(space), notes(space)],
}


@pytest.mark.parametrize("way", HOLES)
def test_every_way_of_drawing_gives_the_plate(dxf, way):
    assert_is_the_plate(load(dxf(edge, HOLES[way])))


@pytest.mark.parametrize("seed", range(6))
def test_lines_join_in_any_order_with_small_gaps_and_repeats(dxf, seed):
    rng = np.random.default_rng(seed)
    sides = np.stack([CORNERS, np.roll(CORNERS, -1, axis=0)], axis=1)
    sides = (sides + rng.uniform(-0.002, 0.002, sides.shape))[
        rng.permutation([0, 1, 2, 3, *rng.choice(4, 2)])
    ]
    sides += rng.uniform(-1e-4, 1e-4, sides.shape)
    assert_is_the_plate(load(dxf(hole, lambda space: [space.add_line(*rng.permutation(s)) for s in sides])))


def test_a_spline_keeps_its_corners_and_may_be_periodic_or_fitted(dxf):
    assert_is_the_plate(
        load(dxf(hole, lambda space: space.add_open_spline([*CORNERS, CORNERS[0]], degree=1)))
    )
    ring = [(np.cos(angle), np.sin(angle)) for angle in np.arange(25) * np.pi / 12]
    assert load(dxf(lambda space: space.add_spline(ring))).area == approx(np.pi * 1e-6, rel=2e-3)
    periodic = load(dxf(lambda space: space.add_spline().set_closed([(x, y, 0) for x, y in CORNERS])))
    assert 1000 * periodic.extents == approx(np.array([60, 40]) * 11 / 12, rel=1e-3)


def test_a_grid_of_copies_makes_as_many_holes(dxf):
    def grid(space):
        space.doc.blocks.new("hole").add_circle((0, 0), 1)
        space.add_blockref("hole", (20, 30)).grid((2, 3), (10, 10))

    assert len(load(dxf(edge, grid)).holes) == 6


def test_binary_files_and_stated_units(dxf):
    assert_is_the_plate(load(dxf(edge, hole, fmt="bin")))
    assert load(dxf(edge, units=1)).extents == approx(0.0254 * np.array([60, 40]), rel=1e-12)
    assert load(dxf(edge, units=2)).extents == approx(0.3048 * np.array([60, 40]), rel=1e-12)


@pytest.mark.parametrize(
    ("start", "ending"), [(b"", b" \n"), (b"", b" \t  \r\n"), (b"\xef\xbb\xbf", b"\r\n")]
)
def test_trailing_spaces_and_a_byte_order_mark_change_nothing(dxf, start, ending):
    path = dxf(edge, placed_blocks, notes)
    path.write_bytes(start + b"".join(line + ending for line in path.read_bytes().splitlines()))
    assert_is_the_plate(load(path))


def test_old_and_bare_files_state_no_units(dxf, tmp_path):
    with r12writer(tmp_path / "bare.dxf") as writer:
        writer.add_polyline_2d(CORNERS.tolist(), closed=True)
        writer.add_circle((25, 50), 5)
    for make in (
        lambda: tmp_path / "bare.dxf",
        lambda: dxf(edge, hole, version="R12"),
        lambda: dxf(edge, hole, units=0),
    ):
        with pytest.raises(GraspError, match="states no units"):
            load(path := make())
        assert_is_the_plate(load(path, units="mm"))


def sheet(space):
    space.add_lwpolyline([(0, 0), (277, 0), (277, 190), (0, 190)], close=True)


def test_a_drawing_s_frame_and_title_block_are_not_taken_for_the_part(dxf):
    with pytest.raises(GraspError, match="may be a frame"):
        load(dxf(sheet, edge))
    path = dxf(sheet, edge, hole, lambda space: space.add_lwpolyline([(200, 0), (200, 30), (277, 30)]))
    with pytest.raises(GraspError, match="body=1 gives 60 × 40 mm with 1 hole"):
        load(path)
    assert_is_the_plate(load(path, body=1))


@pytest.mark.parametrize(
    "part",
    [
        edge,
        lambda space: space.add_circle((40, 40), 15),
        lambda space: space.add_ellipse((40, 40), (4, 0), 0.5),
    ],
)
def test_a_frame_of_any_size_is_asked_about(dxf, part):
    path = dxf(part, lambda space: space.add_lwpolyline([(0, 0), (130, 0), (130, 90), (0, 90)], close=True))
    with pytest.raises(GraspError, match=r"(?s)may be a frame.*body=0 gives 130 × 90 mm with 1 hole"):
        load(path)
    assert load(path, body=1).area == approx(load(dxf(part)).area)


@pytest.mark.parametrize("repeated", [0, 1])
def test_a_closed_spline_through_fit_points_is_closed_and_smooth(dxf, repeated):
    def ring(space):
        angles = np.arange(12 + repeated) * np.pi / 6
        space.add_spline(10 * np.c_[np.cos(angles), np.sin(angles)]).closed = True

    part = load(dxf(ring))
    assert 1e6 * part.area == approx(100 * np.pi, rel=1e-3)
    points, normals = part.contact(np.linspace(0, 1, 500))
    assert (-100 * points * normals).sum(axis=1).min() > np.cos(np.radians(2.5))


def on_paper(name, units="mm"):
    def draw(space):
        sheet = space.doc.layouts.new(name)
        sheet.page_setup(units=units)
        edge(sheet)
        hole(sheet)

    return draw


def test_paper_space_is_read_if_model_space_has_no_lines(dxf):
    assert_is_the_plate(load(dxf(on_paper("A"), lambda space: space.add_text("see sheet A"))))
    with pytest.raises(GraspError, match="states no units"):
        load(dxf(on_paper("A", "inch")))
    with pytest.raises(GraspError, match="several sheets: 'A', 'B'"):
        load(dxf(on_paper("A"), on_paper("B")))


def test_the_frame_of_a_smoothed_polyline_is_not_drawn(dxf):
    def smoothed(space):
        line = space.add_polyline2d([], close=True, dxfattribs={"flags": 4})
        line.append_vertices([(0, 0), (90, 90)], {"flags": 16})
        line.append_vertices(CORNERS, {"flags": 8})

    assert_is_the_plate(load(dxf(smoothed, hole)))


def external(space):
    space.doc.add_xref_def("holes.dxf", "holes")
    space.add_blockref("holes", (0, 0))


def copies_of_copies(space):
    space.doc.blocks.new("b0").add_circle((0, 0), 1)
    for level in range(40):
        block = space.doc.blocks.new(f"b{level + 1}")
        block.add_blockref(f"b{level}", (0, 0))
        block.add_blockref(f"b{level}", (1, 0))
    space.add_blockref("b40", (0, 0))


def huge_grid(space):
    hole(space.doc.blocks.new("b"))
    space.add_blockref("b", (0, 0)).grid((30_000, 30_000), (1, 1))


def within_itself(space):
    space.doc.blocks.new("b").add_blockref("b", (0, 0))
    space.add_blockref("b", (0, 0))


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (lambda space: space.add_text("part"), "is empty"),
        (lambda space: space.add_arc((0, 0), 1, 0, 270), "no closed outline"),
        (
            lambda space: space.add_lwpolyline(CORNERS[[0, 2, 1, 3]], close=True),
            r"crosses itself at \(40, 40\)",
        ),
        (lambda space: space.add_circle((0, 0), 1, {"extrusion": (0, 1, 0)}), "does not lie flat"),
        (copies_of_copies, "too detailed"),
        (huge_grid, "too detailed"),
        (external, "in another file"),
        (lambda space: setattr(space.add_region(), "sat", ["700 0 1 0"]), "REGION.*Explode"),
        (within_itself, "contains itself"),
    ],
)
def test_the_refusal_names_the_cause(dxf, step, words):
    with pytest.raises(GraspError, match=f"part.dxf .*{words}"):
        load(dxf(step))


def test_a_file_that_was_cut_short_is_refused(dxf):
    path = dxf(edge, hole)
    path.write_text(path.read_text().partition("CIRCLE")[0])
    with pytest.raises(GraspError, match="damaged or cut short"):
        load(path)


def test_a_drawing_that_states_the_wrong_units_can_be_resized(dxf):
    path = dxf(
        lambda space: space.add_lwpolyline(CORNERS, close=True),
        lambda space: space.add_circle((30, 40), 5),
        units=6,  # metres, which is ezdxf's default
    )
    with pytest.raises(GraspError, match=r"\.scaled\(0\.001\)"):
        load(path, units="mm", body=0)
    part = load(path, body=0).scaled(0.001)
    assert part.extents == approx([0.06, 0.04])
    assert part.area == approx(0.06 * 0.04 - np.pi * 0.005**2, rel=1e-4)
