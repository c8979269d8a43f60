"""Seeded drawings of a black part with white holes, and how to compare a part with a picture of one."""

import io

import numpy as np
import shapely
from PIL import Image

WHITE = 'fill="white"'
PIXEL = 0.0254 / 96


class Drawing:
    """A plate round the origin, with a grid of holes. Each hole may be hidden or placed in some way."""

    def __init__(self, seed):
        self.rng, self.rules, self.definitions, self.names = np.random.default_rng(seed), [], [], 0

    def pick(self, *choices):
        return choices[self.rng.integers(len(choices))]

    def number(self, low, high):
        return round(self.rng.uniform(low, high), 2)

    def name(self):
        self.names += 1
        return f"n{self.names}"

    def define(self, tag, attributes, content):
        name = self.name()
        self.definitions.append(f'<{tag} id="{name}" {attributes}>{content}</{tag}>')
        return name

    def shape(self, size, attributes):
        """A shape round the origin that reaches at most `size` along each axis, and at least 0.7 of it."""
        a, b = (self.number(0.85 * size, size) for _ in range(2))
        geometry = self.pick(
            f'circle r="{a}"',
            f'ellipse rx="{a}" ry="{b}"',
            f'rect x="{-a}" y="{-b}" width="{2 * a}" height="{2 * b}" rx="{self.pick(0, a / 3)}"',
            f'polygon points="{-a},{-b} {a},{-a} {b},{b} {-a},{a}"',
            f'path d="M{-a} 0A{a} {b} 0 0 1 {a} 0Q{a} {b} 0 {b}T{-a} 0z"',
        )
        return f"<{geometry} {attributes}/>"

    def styled_hole(self):
        """The cascade, in which any of the sources may hide the hole or show it again."""
        name, attributes = self.name(), []
        feature, off, on = self.pick(
            ("display", "none", "inline"),
            ("visibility", "hidden", "visible"),
            ("opacity", "0", "1"),
            ("fill-opacity", "0", "1"),
        )
        for selector in self.rng.permutation([f"#{name}", f".{name}", f"g > .{name}", f".hole.{name}"]):
            if self.rng.random() < 0.3:
                self.rules.append(f"{selector} {{ {feature}: {self.pick(off, on)} }}")
        for form in (f'{feature}="{{}}"', f'style="{feature}:{{}}"'):
            if self.rng.random() < 0.3:
                attributes.append(form.format(self.pick(off, on)))
        hole = self.shape(4, f'id="{name}" class="hole {name}" {WHITE} {" ".join(attributes)}')
        return f'<g {feature}="{self.pick(off, on, on)}">{hole}</g>'

    def placed_hole(self):
        hole = self.shape(4, "")
        fit = self.pick("none", "xMidYMid", "xMinYMax meet", "xMaxYMin slice")
        box = f'viewBox="-5 -5 10 10" preserveAspectRatio="{fit}"'
        place = f'x="-4" y="-5" width="{self.number(5, 9)}" height="{self.number(5, 9)}"'
        return self.pick(
            f'<use href="#{self.define("g", "", hole)}" x="1" transform="rotate(40)" {WHITE}/>',
            f'<use xlink:href="#{self.define("symbol", box, hole)}" {place} {WHITE}/>',
            f"<svg {box} {place} {WHITE}>{hole}</svg>",
            f'<switch {WHITE}><rect systemLanguage="zz" width="5" height="5"/>{hole}<circle r="6"/></switch>',
            f"<flowRoot {WHITE}><flowRegion>{hole}</flowRegion></flowRoot>",
            f'<g {WHITE}>{hole}</g><rect x="-5" y="-5" width="10" height="10" style="display:none"/>',
            self.windowed(f"<g {WHITE}>{hole}</g>", 3),
        )

    def windowed(self, content, size):
        window = self.shape(size, f'transform="translate({self.number(0, size / 2)} 0) rotate(20)" {WHITE}')
        half = f'<rect x="0.1" width="{self.number(0.5, 0.8)}" height="1.1" {WHITE}/>'
        attribute, tag, units, inside = self.pick(
            ("clip-path", "clipPath", "", window),
            ("clip-path", "clipPath", 'transform="scale(-1 0.9)"', window),
            ("clip-path", "clipPath", 'clipPathUnits="objectBoundingBox"', half),
            ("mask", "mask", "", window),
            ("mask", "mask", 'maskContentUnits="objectBoundingBox"', half),
        )
        return f'<g {attribute}="url(#{self.define(tag, units, inside)})">{content}</g>'

    def transform(self):
        return self.pick(
            f"rotate({self.number(0, 360)} 2 -1)",
            f"scale({self.pick(-1, 0.8)},{self.number(0.7, 1)})",
            f"skewX({self.number(-15, 15)})translate({self.number(-5, 5)})",
            f"matrix(0 .9 .8 .1 {self.number(-5, 5)} 2)",
        )

    def text(self):
        content = self.shape(42, "")
        for x in (-15, 0, 15):
            for y in (-15, 0, 15):
                hole = self.pick(self.styled_hole, self.placed_hole)()
                content += f'<g transform="translate({x} {y})">{hole}</g>'
        if self.rng.random() < 0.5:
            content = self.windowed(content, 28)
        content = f'<g transform="{self.transform()}"><g transform="{self.transform()}">{content}</g></g>'
        unit, inch = self.pick(("mm", 25.4), ("cm", 2.54), ("in", 1), ("pt", 72), ("px", 96), ("", 96))
        width, height = (inch * self.rng.integers(300, 500) / 96 for _ in range(2))
        fit = self.pick("none", "xMidYMid", "xMinYMax", "xMaxYMin")
        sheet, definitions = f"<style>{' '.join(self.rules)}</style>", "".join(self.definitions)
        content = self.pick(sheet + content, content + sheet)
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
            f'width="{width}{unit}" height="{height}{unit}" viewBox="-90 -85 180 170" '
            f'preserveAspectRatio="{fit}">{content}<defs>{definitions}</defs></svg>'
        )


def wrong_pixels(part, png):
    """The pixels on which the picture and the part disagree, away from the part's edge."""
    is_dark = np.asarray(Image.open(io.BytesIO(png)).convert("L"))[::-1] < 128
    y, x = np.indices(is_dark.shape) + 0.5
    region = shapely.Polygon(part.vertices / PIXEL, [hole / PIXEL for hole in part.holes])
    differs = shapely.contains_xy(region, x, y) != is_dark
    return int((region.boundary.distance(shapely.points(x[differs], y[differs])) > 1).sum())
