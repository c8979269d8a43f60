"""The CSS cascade. tinycss2 parses the style sheets, and cssselect2 matches their selectors."""

import functools
import re
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple
from xml.etree.ElementTree import Element

import cssselect2
import tinycss2
import tinycss2.color4

#: The value of each property or attribute, as text.
Style = dict[str, str]

_INHERITED = {
    "clip-rule": "nonzero",
    "color": "black",
    "fill": "black",
    "fill-opacity": "1",
    "fill-rule": "nonzero",
    "stroke": "none",
    "stroke-dasharray": "none",
    "stroke-linecap": "butt",
    "stroke-linejoin": "miter",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "visibility": "visible",
}
# Any other property, such as a font's, has no effect on where the outlines are.
_PROPERTIES = {
    *_INHERITED,
    *("display", "opacity", "stop-opacity", "overflow"),
    *("clip-path", "mask", "mask-image", "mask-type", "filter"),
    *("transform", "transform-origin", "transform-box", "translate", "rotate", "scale"),
    *("x", "y", "width", "height", "cx", "cy", "r", "rx", "ry", "d"),
}
_KEYWORDS = {
    "display": "none|contents|run-in|list-item|flow-root|(inline|block|flex|grid|table|ruby).*",
    "visibility": "visible|hidden|collapse",
    "fill-rule": "nonzero|evenodd",
    "clip-rule": "nonzero|evenodd",
}
_DEFAULTING = ("inherit", "initial", "unset", "revert")
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,\s*((?:[^()]|\([^()]*\))*))?\)")
_LONGEST_VALUE = 10_000
_LINK = re.compile(r"""url\(\s*['"]?([^'")]*)['"]?\s*\)""")


class Unsupported(Exception):
    """A feature that may change the outlines, and that is not applied. The argument describes it."""


class Paint(NamedTuple):
    #: Red, green and blue from 0 to 1, or the name of a gradient or a pattern.
    colour: tuple[float, ...] | str
    alpha: float

    @property
    def is_white(self) -> bool:
        return not isinstance(self.colour, str) and min(self.colour) > 0.99


class _Declaration(NamedTuple):
    name: str
    value: str
    important: bool


def tag_of(element: Element) -> str:
    """The element's name. One from another namespace, such as Inkscape's, keeps that as a prefix."""
    return element.tag.removeprefix("{http://www.w3.org/2000/svg}")


def link_in(value: str) -> str | None:
    """The address in a value such as ``url(#name)``."""
    return found[1] if (found := _LINK.match(value)) else None


class Styles:
    def __init__(self, root: Element) -> None:
        self._matched: dict[Element, list[_Declaration]] = {}
        sheets = [
            "".join(element.itertext())
            for element in root.iter()
            if tag_of(element) == "style"
            and element.get("type", "") in ("", "text/css")
            and _is_for_screen(element.get("media", ""))
        ]
        if not sheets:
            return
        matcher = cssselect2.Matcher()
        for sheet in sheets:
            nodes = tinycss2.parse_stylesheet(sheet, skip_comments=True, skip_whitespace=True)
            for selector, declarations in _rules(nodes):
                matcher.add_selector(selector, declarations)
        for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree():
            # The matches come in order of rising priority.
            matches = [
                payload for _, _, pseudo_element, payload in matcher.match(wrapper) if not pseudo_element
            ]
            self._matched[wrapper.etree_element] = [each for payload in matches for each in payload]

    def computed(self, element: Element, parent: Style) -> Style:
        """The element's attributes and properties, with those that it inherits from its parent."""
        declarations = [*self._matched.get(element, ()), *_inline(element.get("style", ""))]
        attributes = {name: _tidied(name, value) for name, value in element.attrib.items()}
        own = {name: value for name, value in attributes.items() if _is_valid(name, value)}
        own |= {name: value for name, value, _ in sorted(declarations, key=lambda each: each.important)}
        style = _INHERITED | {name: parent[name] for name in parent if name in _INHERITED or name[:2] == "--"}
        variables = style | own
        for name, value in own.items():
            value = _substituted(value, variables) if "var(" in value else value
            if value == "inherit" and name in parent:
                style[name] = parent[name]
            elif value == "initial" and name in _INHERITED:
                style[name] = _INHERITED[name]
            elif value and value not in _DEFAULTING:
                style[name] = value
        return style


def paint_of(style: Style, name: str, servers: dict[str, Element]) -> Paint | None:
    """The fill or the stroke, if it shows. ``servers`` holds the file's elements, by their addresses."""
    value, alpha = style[name], opacity_of(style[f"{name}-opacity"])
    if (link := link_in(value)) is not None:
        if link in servers:
            return Paint(link, alpha) if alpha else None
        value = _LINK.sub("", value).strip()  # what remains is the fallback
    colour = _colour(style["color"] if value.lower() == "currentcolor" else value)
    return Paint(colour[:3], alpha * colour[3]) if colour and alpha * colour[3] else None


def opacity_of(value: str) -> float:
    token = tinycss2.parse_one_component_value(value) if value != "1" else None
    if token is None or token.type not in ("number", "percentage"):
        return 1
    whole = 100 if token.type == "percentage" else 1
    return min(max(token.value / whole, 0), 1)


@functools.lru_cache(1000)
def _colour(value: str) -> tuple[float, ...] | None:
    """Red, green, blue and alpha. A printer's colour may follow the screen's, and is ignored."""
    colour = tinycss2.color4.parse_color(re.sub(r"\s(icc-color|device-\w+)\(.*", "", value))
    if colour is None or isinstance(colour, str):
        return None
    if colour.space in ("hsl", "hwb"):
        colour = colour.to("srgb")
    return *(coordinate or 0 for coordinate in colour.coordinates), colour.alpha


def _tidied(name: str, value: str) -> str:
    """The value without spaces round it. The letter case of a keyword does not matter."""
    value = value.strip()
    return value.lower() if name in _PROPERTIES and value.isalpha() else value


def _is_valid(name: str, value: str) -> bool:
    """A browser skips a value that it cannot read, so the one that was set before it still holds."""
    if value in _DEFAULTING or "var(" in value:
        return True
    if name in _KEYWORDS:
        return bool(re.fullmatch(_KEYWORDS[name], value))
    if name in ("fill", "stroke") and (value == "none" or link_in(value) is not None):
        return True
    return name not in ("fill", "stroke", "color") or value == "currentcolor" or _colour(value) is not None


def _substituted(value: str, variables: Style) -> str:
    for _ in range(10):  # a variable may be defined by way of others
        value = _VARIABLE.sub(lambda use: variables.get(use[1], use[2] or ""), value)
        if len(value) > _LONGEST_VALUE:
            raise Unsupported("a CSS variable that expands without end")
    return value.strip()


def _rules(nodes: Iterable[Any]) -> Iterator[tuple[Any, tuple[_Declaration, ...]]]:
    for node in nodes:
        if node.type == "qualified-rule" and (declarations := _declarations(node.content)):
            try:
                selectors = cssselect2.compile_selector_list(node.prelude)
            except cssselect2.SelectorError:
                continue  # a browser also skips a rule whose selector it cannot read
            yield from ((selector, declarations) for selector in selectors)
        elif node.type == "at-rule" and node.lower_at_keyword in ("media", "supports", "layer", "container"):
            content = tinycss2.parse_rule_list(node.content or [], skip_comments=True, skip_whitespace=True)
            inner = list(_rules(content))
            if inner and node.lower_at_keyword != "media":
                raise Unsupported(f"the CSS rule @{node.lower_at_keyword}")
            if inner and _is_for_screen(tinycss2.serialize(node.prelude)):
                yield from inner


def _is_for_screen(media: str) -> bool:
    """Whether a media query holds on a light screen. One that asks about the window has no single answer."""
    queries = [re.sub(r"^only|\s", "", query.strip()) for query in media.lower().split(",")]
    if any(query in ("", "all", "screen", "notprint", "(prefers-color-scheme:light)") for query in queries):
        return True
    if all(query.startswith("print") or query.endswith("(prefers-color-scheme:dark)") for query in queries):
        return False
    raise Unsupported(f"styles that depend on the media query {media.strip()!r}")


@functools.lru_cache(1000)
def _inline(text: str) -> tuple[_Declaration, ...]:
    return _declarations(text)


def _declarations(content: Any) -> tuple[_Declaration, ...]:
    found = []
    for node in tinycss2.parse_blocks_contents(content, skip_comments=True, skip_whitespace=True):
        if node.type == "qualified-rule":
            raise Unsupported("nested CSS rules")
        if node.type == "declaration" and (node.lower_name in _PROPERTIES or node.name[:2] == "--"):
            name = node.name if node.name[:2] == "--" else node.lower_name
            value = _tidied(name, tinycss2.serialize(node.value))
            if _is_valid(name, value):
                found.append(_Declaration(name, value, node.important))
    return tuple(found)
