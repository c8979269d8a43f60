"""Generated drawings load as the part that resvg paints."""

import pytest
import resvg_py

from grasp_edu.shapes import load
from tests.shapes.drawings.generated import Drawing, wrong_pixels


@pytest.mark.parametrize("seed", range(150))
def test_the_part_is_what_the_renderer_paints(tmp_path, seed):
    (path := tmp_path / "part.svg").write_text(text := Drawing(seed).text())
    png = resvg_py.svg_to_bytes(svg_string=text, background="white", dpi=96, skip_system_fonts=True)
    assert wrong_pixels(load(path, units="px"), png) == 0
