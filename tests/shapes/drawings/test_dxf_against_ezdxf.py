"""In seeded, generated drawings, the lines that are read are the solid lines that ezdxf's front end draws."""

import ezdxf
import numpy as np
import pytest
import shapely
from ezdxf.addons.drawing import Frontend, RenderContext, config, recorder
from ezdxf.xclip import XClip

from grasp_edu.shapes.loading.dxf import read_dxf

LAYERS = ["0", "0", "0", "cut", "CUT", "off", "frozen", "unprinted", "axes", "undefined"]
LINE_TYPES = ["BYLAYER", "BYLAYER", "BYLAYER", "BYBLOCK", "Continuous", "Strich"]


def generated(seed):
    rng, document = np.random.default_rng(seed), ezdxf.new(units=4)
    document.linetypes.add("Strich", [2, 1, -1])
    document.layers.add("cut")
    document.layers.add("off").off()
    document.layers.add("frozen").freeze()
    document.layers.add("unprinted", plot=False)
    document.layers.add("axes", linetype="Strich")

    def attributes():
        chosen = {"layer": str(rng.choice(LAYERS)), "linetype": str(rng.choice(LINE_TYPES))}
        return chosen | {"invisible": int(rng.random() < 0.1), "extrusion": (0, 0, rng.choice([1, 1, -1]))}

    def point():
        return rng.uniform(-30, 30, 2).tolist()

    def fill(space, blocks):
        space.add_circle(point(), rng.uniform(1, 5), attributes())
        space.add_arc(point(), 4, *rng.uniform(0, 360, 2), dxfattribs=attributes())
        # The front end explodes a polyline in a stretched block, and then forgets that it was invisible.
        corners = [(*point(), 0.3), (*point(), 0), (*point(), 0)]
        space.add_lwpolyline(corners, "xyb", dxfattribs=attributes() | {"invisible": 0})
        for name in rng.choice(blocks, 2) if blocks else ():
            # ezdxf's front end cannot shear a block, so only the innermost one is stretched.
            stretch = rng.choice([1, -1, 0.5] if name == "b0" and space.is_modelspace else [1, -1])
            pose = {"rotation": rng.uniform(0, 360), "xscale": 1.2 * stretch, "yscale": 1.2}
            insert = space.add_blockref(str(name), point(), attributes() | pose)
            if rng.random() < 0.2 and space.is_modelspace:
                insert.grid((2, 2), (9, 7))

    names = []
    for name in ("b0", "b1", "b2"):
        fill(document.blocks.new(name, base_point=point()), names)
        names.append(name)
    fill(document.modelspace(), names)
    document.modelspace().add_line(point(), point())
    # It comes last, because older versions of the front end go on clipping whatever follows it.
    clipped = document.modelspace().add_blockref("b0", point(), {"rotation": rng.uniform(0, 360)})
    XClip(clipped).set_block_clipping_path([(-25, -20), (25, -15), (0, 30)])
    document.header["$XCLIPFRAME"] = 0
    return document


class SolidLines(Frontend):
    def override_properties(self, entity, properties):
        if entity.dxftype() != "INSERT" and properties.linetype_pattern:
            properties.is_visible = False


def drawn_by_ezdxf(document):
    backend, settings = recorder.Recorder(), config.Configuration(line_policy=config.LinePolicy.SOLID)
    SolidLines(RenderContext(document, export_mode=True), backend, settings).draw_layout(
        document.modelspace()
    )
    runs = []
    for record, _ in backend.player().recordings():
        if isinstance(record, recorder.PathRecord):
            runs += [
                [point.xyz[:2] for point in path.flattening(0.002)]
                for path in record.path.to_path().sub_paths()
            ]
        elif isinstance(record, recorder.SolidLinesRecord):
            runs += list(record.lines.np_vertices().reshape(-1, 2, 2))
        else:
            runs.append(record.points.np_vertices())
    return shapely.MultiLineString([np.array(run) for run in runs])


@pytest.mark.parametrize("seed", range(80))
def test_the_lines_are_those_that_ezdxf_draws(tmp_path, seed):
    generated(seed).saveas(path := tmp_path / "part.dxf")
    ours, theirs = shapely.multilinestrings(read_dxf(path).sides), drawn_by_ezdxf(ezdxf.readfile(path))
    assert ours.length == pytest.approx(theirs.length, rel=1e-3)
    for one, other in ((ours, theirs), (theirs, ours)):
        points = shapely.points(shapely.get_coordinates(one))
        near, _ = shapely.STRtree(shapely.get_parts(other)).query(points, "dwithin", 0.05)
        assert len(set(near)) == len(points)
