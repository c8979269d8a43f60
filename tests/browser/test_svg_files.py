"""SVG files load as the part that Chromium paints. It knows more of CSS than resvg, the other reference."""

import pytest

from grasp_edu.shapes import load
from tests.shapes.drawings.generated import Drawing, wrong_pixels
from tests.shapes.drawings.test_svg import NO_HOLES, RECT, WHITE_HOLE

WIDTH, HEIGHT = 400, 320
WINDOW = '<clipPath id="a"><rect width="40" height="50"/></clipPath>'
PLATE = RECT + WHITE_HOLE


def page(content, attributes=""):
    size = f'width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 100 80"'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {size} {attributes}>{content}</svg>'


DRAWINGS = {name: page(RECT + content) for name, content in NO_HOLES.items()} | {
    "a turned page": page(PLATE, 'transform="translate(20 10) rotate(10)"'),
    "a CSS transform": page(
        f'<g style="transform-box:fill-box;transform-origin:top;transform:rotate(9deg)">{PLATE}</g>'
    ),
    "percentages": page('<rect x="10%" y="10%" width="50%" height="1cm" ry="3"/>'),
    "a clipped copy": page(
        f'{WINDOW}<defs><g id="b">{PLATE}</g></defs><use href="#b" x="9" clip-path="url(#a)"/>'
    ),
    "a clipped viewport": page(
        f'{WINDOW}<svg x="9" width="80" viewBox="0 0 100 80" clip-path="url(#a)">{PLATE}</svg>'
    ),
    "a clipped clip": page(
        f'{WINDOW}<clipPath id="b" clip-path="url(#a)"><path d="M40 22L50 55L22 35H58L30 55z"/></clipPath>'
        f'<g clip-path="url(#b)">{RECT}</g>'
    ),
    "a path that goes on after closing": page('<path d="M10 20H70V60H10zl0-10h30v10"/>'),
}


@pytest.mark.sweep
def test_the_part_is_what_the_browser_paints(browser, tmp_path):
    path, wrong = tmp_path / "part.svg", {}
    with browser.new_page() as tab:
        for name, text in (DRAWINGS | {seed: Drawing(seed).text() for seed in range(60)}).items():
            path.write_text(text)
            tab.goto(path.as_uri())
            lengths = {side: f"document.documentElement.{side}.baseVal.value" for side in ("width", "height")}
            tab.set_viewport_size({side: round(tab.evaluate(length)) for side, length in lengths.items()})
            wrong[name] = wrong_pixels(load(path, units="px"), tab.screenshot())
    assert {name: count for name, count in wrong.items() if count} == {}
