"""The visible outlines of an SVG file.

`styles` applies the style sheets, `geometry` reads shapes and transforms, `painter` goes through the elements
as a browser does, and `marks` works out which of the painted shapes can be seen.
"""

from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

import numpy as np

from ....errors import GraspError
from ..files import unreadable
from ..sketch import Sketch, sides_through
from ..units import METRES, USUAL_UNITS
from .geometry import PIXELS, Size, split_length, translation, view_box, viewport_matrix
from .marks import visible
from .painter import Painter
from .styles import Unsupported, tag_of

_REAL_UNITS = ("mm", "cm", "m", "in", "pt", "pc", "q")


def read_svg(path: Path) -> Sketch:
    try:
        root = ElementTree.parse(path).getroot()
    except ElementTree.ParseError as error:
        raise unreadable(path, f"its XML breaks off or goes wrong on line {error.position[0]}") from None
    if tag_of(root) != "svg":
        raise unreadable(path, "it is some other kind of XML")
    try:
        return _sketch(path, root)
    except Unsupported as feature:
        raise GraspError(
            f"{path.name} uses {feature}, so its outline cannot be worked out. "
            "Draw the part without that feature, or turn it into plain paths, and save it again."
        ) from None


def _sketch(path: Path, root: Element) -> Sketch:
    page, pixels = _page(root)
    painter = Painter(path, root)
    # A browser transforms the whole page about its middle, and measures that transform in pixels.
    about_middle = translation(page[0] / 2, page[1] / 2) @ np.diag([1 / pixels, 1 / pixels, 1])
    turn = about_middle @ painter.root_transform(page) @ np.linalg.inv(about_middle)
    box = view_box(root)
    to_page = turn @ viewport_matrix(root, page)
    marks = painter.paint(box[2:] if box else page)
    view = visible([mark.moved(to_page) for mark in marks], page)

    is_real_size = any(split_length(root.get(name, ""))[1] in _REAL_UNITS for name in ("width", "height"))
    # Points and pixels measure the page, whereas the other units measure the numbers of its viewBox.
    offered = USUAL_UNITS | {units: METRES[units] * pixels for units in ("pt", "px")}
    return Sketch(
        sides=np.concatenate([np.empty((0, 2, 2)), *map(sides_through, view.runs)]),
        stated=offered["px"] if is_real_size else None,
        offered=offered,
        how_to_state=_how_to_state(root, page),
        bottom=page[1],
        fills=view.fills,
        has_backdrop=view.has_backdrop,
        is_clipped=view.is_clipped,
        notices=view.notices,
    )


def _page(root: Element) -> tuple[Size, float]:
    """The page's size in the drawing's own numbers, and the pixels in one of them. An unknown size is 0."""
    lengths = (split_length(root.get(name, "")) for name in ("width", "height"))
    width, height = (max(number, 0) * PIXELS.get(unit, 0) for number, unit in lengths)
    if not (box := view_box(root)):
        return (width, height), 1
    scales = [size / span for size, span in zip((width, height), box[2:], strict=True) if size]
    fills_the_page = "slice" in root.get("preserveAspectRatio", "")
    pixels = max(scales, default=1) if fills_the_page else min(scales, default=1)
    return (width / pixels or box[2], height / pixels or box[3]), pixels


def _how_to_state(root: Element, page: Size) -> str:
    width, height = (size or 100 for size in page)
    box = "" if "viewBox" in root.attrib else f' viewBox="0 0 {width:g} {height:g}"'
    return (
        "Illustrator saves in 'pt', and most other programs in 'px'. If no choice fits, these pixels have "
        "some other size. Open the file in a text editor, and put "
        f'width="{width:g}mm" height="{height:g}mm"{box} in its <svg> tag, in place of any width and height. '
        "That gives the size listed for 'mm'. Scale that width and height alike until the size is right."
    )
