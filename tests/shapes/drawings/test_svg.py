"""One plate, 60 × 40 mm with a 10 mm hole, saved in the ways that drawing programs save it."""

import re

import numpy as np
import pytest
from pytest import approx

from grasp_edu import GraspError
from grasp_edu.shapes import load
from tests.shapes.drawings.plate import assert_is_the_plate

PAGE = 'width="100mm" height="80mm" viewBox="0 0 100 80"'
RECT, HOLE = '<rect x="10" y="20" width="60" height="40"/>', '<circle cx="25" cy="30" r="5"/>'
PLATE = RECT + HOLE
EDGE, RIM = "M10 20H70V60H10Z", "M20 30a5 5 0 0 0 10 0a5 5 0 0 0-10 0z"
PEN = 'fill="none" stroke="black"'


@pytest.fixture
def svg(tmp_path):
    def write(content, page=PAGE, before="", encoding="utf-8"):
        spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
        (tmp_path / "part.svg").write_text(f"{before}<svg {spaces} {page}>{content}</svg>", encoding=encoding)
        return tmp_path / "part.svg"

    return write


WAYS = {
    "shapes": PLATE,
    "one path": f'<path fill-rule="evenodd" d="{EDGE}{RIM}"/>',
    "strokes": f"<g {PEN}>{HOLE}{RECT}</g>",
    "a fill that closes itself": f'<path d="M10 20H70V60H10"/>{HOLE}',
    "filled, then stroked": f'<path d="{EDGE}{RIM}"/><path {PEN} d="{RIM}{EDGE}"/>{HOLE}',
    "cubics": RECT + '<path d="M30 30c0 2.7614-2.2386 5-5 5s-5-2.2386-5-5 2.2386-5 5-5 5 2.2386 5 5z"/>',
    "a burr from rounding": f'<path d="M10 20H70V60H10V19.995z"/>{HOLE}',
    "pieces with gaps": f'<g {PEN}><line x1="70" y1="60" x2="70" y2="20.004"/><path d="M10 20H70M10 60H70"/>'
    f'<polyline points="10,20.003 10,40 10,60"/>{HOLE}</g>',
    "nested transforms": '<g transform="translate(70 20)"><g transform="rotate(90) scale(2)">'
    '<rect width="20" height="30"/>'
    '<ellipse transform="translate(5 22.5) scale(-1 2)" rx="2.5" ry="1.25"/></g></g>',
    "skewed and back": f'<g transform="skewX(45)"><g transform="skewX(-45)">{PLATE}</g></g>',
    "use": f'<defs><circle id="c" r="5"/></defs>{RECT}<use xlink:href="#c" x="25" y="30"/>',
    "a symbol": '<symbol id="s" viewBox="-1 -1 2 2"><circle r="1"/></symbol>'
    f'{RECT}<use href="#s" x="20" y="25" width="10" height="10"/>',
    "Illustrator's switch": '<switch><foreignObject requiredExtensions="urn:adobe" width="1" height="1"/>'
    f"<g>{PLATE}</g></switch>",
    "CSS transforms": '<rect x="20" y="10" width="40" height="60" '
    'style="transform-box:fill-box;transform-origin:center;transform:rotate(0.25turn)"/>'
    '<circle style="r:5px;transform:translate(25px, 30px)"/>',
    "a shadow": '<filter id="a"><feOffset in="SourceAlpha" dx="1"/><feBlend in="SourceGraphic"/></filter>'
    f'<g filter="url(#a)">{PLATE}</g>',
    "classes": f'<style>.a{{fill:none;stroke:#000}}.b{{display:none}}</style><g class="a">{PLATE}</g>'
    '<circle class="b" r="9"/>',
    "a white page": f'<rect width="100%" height="100%" fill="#FFF"/>{PLATE}',
    "a page with no paint": f'<path d="M0 0h100v80H0z" fill="none"/>{PLATE}',
    "hidden things": f'{PLATE}<g style="display:none"><circle r="3"/></g><circle r="4" visibility="hidden"/>'
    '<circle r="5" opacity="0"/><clipPath><circle r="6"/></clipPath><marker><circle r="7"/></marker>',
    "notes": f'{PLATE}<text x="20" y="50">Ø10 <tspan>mm</tspan></text>'
    '<image href="absent.png" width="9" height="9"/>'
    f'<g {PEN}><path d="M15 30H35M25 22V38"/><circle cx="40" cy="40" r="25" stroke-dasharray="4,1"/></g>',
}


@pytest.mark.parametrize("way", WAYS)
def test_every_way_of_drawing_gives_the_plate_the_right_way_up(svg, way):
    assert_is_the_plate(load(svg(WAYS[way])))


@pytest.mark.parametrize(
    ("page", "scale"),
    [
        ('width="10cm" height="8cm" viewBox="0 0 1000 800"', 10),
        ('width="283.4646pt" height="226.7717pt" viewBox="0 0 100 80"', 1),
        ('x="0px" y="0px" width="3.937008in" viewBox="0 0 100 80"', 1),
        ('width="100mm" height="80mm"', 96 / 25.4),
        ('width="100mm" height="80mm" viewBox="0,0,100,160" preserveAspectRatio="none"', "1 2"),
    ],
)
def test_the_page_states_the_units(svg, page, scale):
    assert_is_the_plate(load(svg(f'<g transform="scale({scale})">{PLATE}</g>', page)))


@pytest.mark.parametrize("size", ["", 'width="400px" height="320px"', 'width="100%" height="100%"'])
def test_pixels_state_no_units(svg, size):
    path = svg(PLATE, f'{size} viewBox="0 0 100 80"')
    with pytest.raises(GraspError, match=r"(?s)states no units.*'mm' gives 60 × 40 mm"):
        load(path)
    assert_is_the_plate(load(path, units="mm"))


@pytest.mark.parametrize(
    ("size", "box"),
    [
        ('width="100" height="80"', 'viewBox="0 0 100 80"'),
        ('width="400px" height="320px"', 'viewBox="0 0 100 80"'),
        ('x="0px" y="0px"', 'viewBox="0 0 100 80"'),
        ('width="100" height="80"', ""),
        ("", ""),
    ],
)
def test_the_advice_on_pixels_gives_any_size(svg, size, box):
    with pytest.raises(GraspError, match="pixels") as refusal:
        load(svg(PLATE, f"{size} {box}"))
    advised = re.search("put (.*) in its", str(refusal.value))[1]
    assert load(svg(PLATE, f"{advised} {box}")).extents == approx([0.06, 0.04])
    quartered = re.sub(r"(\d+)mm", lambda number: f"{int(number[1]) / 4}mm", advised)
    assert load(svg(PLATE, f"{quartered} {box}")).extents == approx([0.015, 0.01])


def test_units_may_repeat_the_file_but_not_contradict_it(svg):
    assert_is_the_plate(load(svg(PLATE), units="mm"))
    with pytest.raises(GraspError, match="states its own units"):
        load(svg(PLATE), units="in")


def test_illustrator_s_entities_and_other_encodings_are_read(svg):
    before = '<?xml version="1.0" encoding="utf-16"?><!DOCTYPE svg [<!ENTITY st0 "fill:none;stroke:#000">]>'
    assert_is_the_plate(load(svg(f'<g style="&st0;">{PLATE}</g>', before=before, encoding="utf-16")))


def test_a_skewed_circle_keeps_its_area_and_quadratics_are_curves(svg):
    assert load(svg('<circle r="10" transform="skewX(40)"/>')).area == approx(np.pi * 1e-4, rel=3e-4)
    assert load(svg('<path d="M0 0Q15 40 30 0Z"/>')).area == approx(2 / 3 * 30 * 20e-6, rel=1e-3)


@pytest.mark.parametrize(
    ("content", "words", "body"),
    [
        (PLATE + '<circle cx="85" cy="9" r="3"/>', "several bodies", 0),
        (PLATE + '<circle cx="70" cy="40" r="3"/>', "bodies that meet", 0),
        (f'<rect {PEN} x="2" y="2" width="96" height="76"/>{PLATE}', "a frame round the part", 1),
        (f'{PLATE}<path {PEN} d="M50 50l5 5 5-5"/>', r"open outline: a line ends at \([56]0, 50\)", 0),
        (f'{PLATE}<path d="M80 0l9 9v-9l-9 9z"/>', r"crosses itself at \(84.5, 4.5\)", 0),
    ],
)
def test_a_doubt_lists_the_bodies_and_one_of_them_loads(svg, content, words, body):
    with pytest.raises(GraspError, match=f"(?s){words}.*body={body} gives 60 × 40 mm with 1 hole"):
        load(svg(content))
    assert_is_the_plate(load(svg(content), body=body))


BOMB = '<defs><circle id="a0" r="1"/>{}</defs><use href="#a40"/>'.format(
    "".join(f'<g id="a{n + 1}"><use href="#a{n}"/><use href="#a{n}"/></g>' for n in range(40))
)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "is empty"),
        ("<text>part</text>", "Text, pictures"),
        ('<use href="other.svg#part"/>', "is empty"),
        (f'<path {PEN} d="M0 0H9V9H0V2"/>', r"no closed outline.* 2 away, at \(0, [02]\)"),
        (f'<path {PEN} d="M9 20H71M70 19V61M71 60H9M10 61V19"/>{HOLE}', "open outline"),
        (f'<rect width="100" height="80" fill="silver"/>{RECT}', "a background or the part"),
        ('<path d="M0 0l9 9v-9l-9 9z"/>', "crosses itself"),
        ('<path d="M0 0H9V9L3"/>', "damaged"),
        ('<g id="a"><use href="#a"/></g>', "contains itself"),
        (
            f'<mask id="a"><rect width="9" height="9" fill="url(#a)"/></mask><g mask="url(#a)">{RECT}</g>',
            "a gradient",
        ),
        (
            f'<clipPath id="a"><text>A</text></clipPath><g clip-path="url(#a)">{RECT}</g>',
            "text, .* in a clip",
        ),
        (
            f'<clipPath id="a" clip-path="url(#a)">{RECT}</clipPath><g clip-path="url(#a)">{RECT}</g>',
            "itself",
        ),
        (f'<clipPath id="a">{HOLE}</clipPath><path {PEN} d="M25 0V30H90V0z" clip-path="url(#a)"/>', "A clip"),
        (f'<g style="clip-path:circle(40%)">{RECT}</g>', "the clip-path 'circle"),
        (f'<g style="transform:rotateX(60deg)">{RECT}</g>', "the transform 'rotateX"),
        (f'<filter id="a"><feOffset dx="9"/></filter><g filter="url(#a)">{RECT}</g>', "a filter"),
        ('<circle r="2em"/>', "the length '2em'"),
        ("<style>@media (max-width: 9px){rect{display:none}}</style>", "media query"),
        ("<g>", "XML breaks off"),
        pytest.param(BOMB, "too detailed", id="copies of copies"),
    ],
)
def test_the_refusal_names_the_cause(svg, content, words):
    with pytest.raises(GraspError, match=f"part.svg .*{words}"):
        load(svg(content))


def test_a_tiny_open_line_in_the_material_is_left_out_with_a_notice(svg, caplog):
    assert_is_the_plate(load(svg(f'{PLATE}<path {PEN} d="M50 50l.5 .5 .5-.5"/>')))
    assert "a small open line at (5" in caplog.text


HALF = '<rect width="25" height="80" fill="white"/>'
WHITE_HOLE = HOLE.replace("/>", ' fill="white"/>')
NOTCHED = 15 * 40 - 12.5 * np.pi


@pytest.mark.parametrize(
    ("content", "area"),
    [
        (f'<clipPath id="a">{HALF}</clipPath><g clip-path="url(#a)">{RECT}{WHITE_HOLE}</g>', NOTCHED),
        (f'<clipPath id="a">{HALF}</clipPath><g clip-path="url(#a)">{RECT}</g>{WHITE_HOLE}', NOTCHED),
        (f'<clipPath id="a">{HALF}</clipPath><style>rect,circle{{clip-path:url("#a")}} clipPath rect'
         f"{{clip-path:none}}</style>{RECT}{WHITE_HOLE}", NOTCHED),
        (f'<mask id="a">{HALF}{HOLE}</mask><g mask="url(#a)">{RECT}</g>', NOTCHED),
        (f'<mask id="a" style="mask-type:alpha">{HOLE}</mask><g mask="url(#a)">{RECT}</g>', 25 * np.pi),
        (f'<mask id="a"><path d="M0 40H100" stroke="#fff" stroke-width="4"/></mask>'
         f'<g mask="url(#a)">{RECT}</g>', 240),
        (f'<clipPath id="a">{RECT}</clipPath><rect width="100" height="80" clip-path="url(#a)"/>', 2400),
        (f'<clipPath id="a">{RECT}</clipPath><g clip-path="url(#a)" {PEN}>{RECT}</g>', 2400),
        (f'<g clip-path="url(#absent)" mask="none">{RECT}</g>', 2400),
    ],
    ids=range(9),
)  # fmt: skip
def test_clips_and_masks_shape_the_part(svg, content, area):
    assert 1e6 * load(svg(content)).area == approx(area, rel=3e-4)


def test_clips_of_clips_are_each_traced_once(svg):
    clips = f'<clipPath id="c0">{HALF}</clipPath>'
    for level in range(40):
        copies = 2 * f'<rect width="90" height="70" clip-path="url(#c{level})"/>'
        clips += f'<clipPath id="c{level + 1}">{copies}</clipPath>'
    assert 1e6 * load(svg(f'{clips}<g clip-path="url(#c40)">{RECT}</g>')).area == approx(15 * 40)


def hidden(attributes="", after=""):
    return f'<circle cx="25" cy="30" r="5" fill="white" {attributes}/>{after}'


NO_HOLES = {
    "flowed text": '<flowRoot><flowRegion><rect x="20" y="25" width="20" height="8"/></flowRegion>'
    "<flowPara>part 7</flowPara></flowRoot>",
    "another namespace": f'<x:g xmlns:x="urn:x">{WHITE_HOLE}</x:g><metadata>{WHITE_HOLE}</metadata>',
    "a pattern": f"<pattern>{WHITE_HOLE}</pattern><symbol>{WHITE_HOLE}</symbol>",
    "a later sheet": hidden('class="a b"', "<style><![CDATA[ /* b */ .b { display: NONE } ]]></style>"),
    "an important rule": hidden('style="display:inline"', "<style>circle{display:none!important}</style>"),
    "a more specific rule": hidden('id="a"', "<style>#a{opacity:0%} svg > circle{opacity:1}</style>"),
    "structure": hidden("", "<style>rect + :not(rect):nth-child(2)[r='5']{visibility:hidden}</style>"),
    "media": hidden("", "<style>@media screen{circle{fill:none}} @media print{circle{fill:red}}</style>"),
    "a variable": hidden('style="fill:var(--a, red)"', "<style>:root{--a:none}</style>"),
    "an invalid value": hidden('style="fill:none;fill:no-such-colour"'),
    "an invalid keyword": hidden('visibility="Hidden" style="visibility:no-such-word"'),
    "a clear gradient": hidden(
        'style="fill:url(#a)"', '<linearGradient id="a"><stop stop-opacity="0"/></linearGradient>'
    ),
    "no alpha": hidden('style="color:rgb(9 9 9 / 0);fill:currentColor"'),
    "a missing gradient": hidden('style="fill:url(#absent)"'),
    "no width": hidden('style="fill:none;stroke:red;stroke-width:0"'),
    "a transparent group": f'<g opacity="0.0">{WHITE_HOLE}</g>',
    "the second choice": f"<switch><g/>{WHITE_HOLE}</switch>",
    "painted over": WHITE_HOLE + RECT,
    "beside the page": '<circle cx="125" cy="30" r="5"/>',
}


@pytest.mark.parametrize("way", NO_HOLES)
def test_what_a_browser_does_not_show_makes_no_hole(svg, way):
    assert 1e6 * load(svg(RECT + NO_HOLES[way])).area == approx(2400)


@pytest.mark.parametrize(("rule", "area"), [("nonzero", 2400), ("evenodd", 2300)])
def test_the_fill_rule_decides_on_a_ring_that_runs_the_same_way(svg, rule, area):
    assert 1e6 * load(svg(f'<path fill-rule="{rule}" d="{EDGE}M20 30h10v10h-10z"/>')).area == approx(area)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (PLATE, "another of the same colour"),
        ('<rect x="60" width="60" height="40"/>', "reaches beyond its page"),
        (RECT + NO_HOLES["beside the page"], "beside the page is left out"),
        (RECT + WHITE_HOLE, None),
    ],
)
def test_a_part_that_differs_from_the_picture_gets_a_notice(svg, caplog, content, words):
    assert load(svg(content)).extents == approx([0.06, 0.04])
    assert [words in message for message in caplog.messages] == ([True] if words else [])


FRAME = '<rect x="2" y="2" width="90" height="70"/>'


@pytest.mark.parametrize(
    "content",
    [
        f"<g {PEN}>{FRAME}{RECT}</g>",
        f"<g {PEN}>{FRAME}</g>{RECT}",
        f'<g fill="white">{FRAME}</g>{RECT}',
        f'<g fill="silver">{FRAME}</g>{RECT}',
        f'<circle {PEN} cx="40" cy="40" r="39"/>{RECT}',
        f'<g {PEN}><rect x="2" y="2" width="90" height="70" rx="4"/>{RECT}<path d="M75 5h9v5h-9z"/></g>',
    ],
    ids=range(6),
)
def test_a_frame_of_any_size_is_asked_about(svg, content):
    with pytest.raises(GraspError, match=r"(?s)may be a frame.*body=1 gives 60 × 40 mm with no holes"):
        load(svg(content))
    assert 1e6 * load(svg(content), body=1).area == approx(2400)
    assert load(svg(content), body=0).holes


def test_a_filled_plate_with_a_window_is_no_frame(svg):
    assert 1e6 * load(svg(f'{FRAME}<g fill="white">{RECT}</g>')).area == approx(6300 - 2400)


def test_points_and_pixels_measure_the_page(svg):
    illustrator = svg('<rect width="144" height="72"/>', 'x="0px" y="0px" viewBox="0 0 144 72"')
    with pytest.raises(GraspError, match=r"(?s)'pt' gives 50.8 × 25.4 mm.*'px' gives 38.1 × 19.05 mm"):
        load(illustrator)
    assert load(illustrator, units="pt").extents == approx([0.0508, 0.0254])
    enlarged = svg('<rect width="24" height="12"/>', 'width="96" height="48" viewBox="0 0 24 12"')
    assert load(enlarged, units="px").extents == approx([0.0254, 0.0127])


def test_no_other_file_is_read(svg, tmp_path):
    (tmp_path / "more.xml").write_text(PLATE)
    before = f'<!DOCTYPE svg [<!ENTITY more SYSTEM "{(tmp_path / "more.xml").as_uri()}">]>'
    with pytest.raises(GraspError, match="cannot be read as SVG"):
        load(svg("&more;", before=before))


@pytest.mark.parametrize("body", [2, "all"])
def test_a_body_that_is_not_there_gets_the_list(svg, body):
    with pytest.raises(GraspError, match=r"(?s)has no body=.*body=0 gives"):
        load(svg(PLATE), body=body)
