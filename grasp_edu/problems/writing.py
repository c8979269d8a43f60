"""Numbers as a statement or a worked solution shows them."""

import inspect
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from .dice import settled


def plain(value: float) -> str:
    """Four significant figures, with no exponent.

    >>> plain(-0.000012346), plain(123456), plain(0.1 + 0.2)
    ('−0.00001235', '123500', '0.3')
    """
    four_figures = Decimal(f"{settled(value):.4g}")
    return format(four_figures, "f").replace("-", "−")


def tex(value: float | Sequence[float]) -> str:
    """A number, or a vector that a line break cannot split."""
    if isinstance(value, Sequence):
        return "{(" + ", ".join(map(tex, value)) + ")}"
    return plain(value).replace("−", "-")


def term(value: float) -> str:
    """A number that follows a sign, in brackets if it is negative."""
    return f"({tex(value)})" if value < 0 else tex(value)


def added(value: float) -> str:
    """A term of a sum, with its own sign."""
    return f"{'-' if value < 0 else '+'} {tex(abs(value))}"


def cross_text(a: Sequence[float], b: Sequence[float]) -> str:
    return rf"{tex(a[0])} \times {term(b[1])} - {term(a[1])} \times {term(b[0])}"


def dot_text(a: Sequence[float], b: Sequence[float]) -> str:
    return " + ".join(rf"{term(x)} \times {term(y)}" for x, y in zip(a, b, strict=True))


def unwrapped(text: str) -> str:
    """Remove the source's indent and line breaks, which some Markdown renderers would keep."""
    blocks = inspect.cleandoc(text).split("\n\n")
    return "\n\n".join(
        block if block.startswith(("|", "```")) else block.replace("\n", " ") for block in blocks
    )


def with_articles(text: str) -> str:
    """Write "an" before a drawn number that is spoken with a vowel first, as in "an 80 mm block"."""
    return re.sub(r"(?m)( a|^A|\. A)(?= (?:8|1[18]\b))", r"\1n", text)


def table(heads: Sequence[str], rows: Iterable[Sequence[float | Sequence[float] | str]]) -> str:
    """A Markdown table, indented to stand in a generator's text."""
    cells = [[cell if isinstance(cell, str) else f"${tex(cell)}$" for cell in row] for row in rows]
    lines = ["| " + " | ".join(row) + " |" for row in [heads, ["---"] * len(heads), *cells]]
    indent = " " * 12  # the indent of the text in every generator, which `unwrapped` removes
    return f"\n{indent}".join(lines)
