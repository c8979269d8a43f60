"""Prepares formulas for the site and the slides, whose Markdown is stricter than Jupyter's."""

import re

_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|[{}]")
_DEPTH = {"{": 1, r"\begin": 1, r"\left": 1, "}": -1, r"\end": -1, r"\right": -1}
# Code and inline formulas are matched too, so that nothing inside them is taken for a displayed formula.
_MATHS = re.compile(
    r"(?P<ticks>`+).*?(?P=ticks)|\\\$"
    r"|\$\$(?P<dollars>.+?)\$\$|\$(?:[^$\n]|\n(?!\n))+\$"
    r"|(?P<environment>\\begin\{(?P<name>\w+\*?)\}.*?\\end\{(?P=name)\})",
    re.DOTALL,
)


def set_apart(markdown: str) -> str:
    r"""Put each displayed formula between ``$$``. If it has lines of its own, make it a paragraph.

    Jupyter needs neither the blank lines nor, around ``\begin{align}``, the dollars.
    """

    def displayed(found: re.Match[str]) -> str:
        tex = found["dollars"] or found["environment"]
        if tex is None:
            return found[0]
        before, after = markdown[: found.start()], markdown[found.end() :]
        starts_a_line = not before or before.endswith("\n")
        ends_a_line = not after.partition("\n")[0].strip()
        if starts_a_line and ends_a_line:
            return f"\n$${tex}$$\n"
        return f"$${tex}$$"

    return _MATHS.sub(displayed, markdown)


def side_by_side(tex: str) -> list[str]:
    r"""The formulas that ``\quad`` or ``\qquad`` sets apart, outside any group, bracket or matrix."""
    parts, start, depth = [], 0, 0
    for token in _TOKEN.finditer(tex):
        depth += _DEPTH.get(token[0], 0)
        if depth == 0 and token[0] in (r"\quad", r"\qquad"):
            parts.append(tex[start : token.start()])
            start = token.end()
    return [part.strip() for part in [*parts, tex[start:]] if part.strip()]
