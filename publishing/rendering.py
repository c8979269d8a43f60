"""Turns Markdown and code into HTML, for the slides and the drills. MathJax typesets the formulas."""

import html
import re

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from .formulas import side_by_side


def _maths(source: str, options: dict) -> str:
    if not options["display_mode"]:
        return rf"\({html.escape(source)}\)"
    parts = "".join(rf"<span>\[{html.escape(part)}\]</span>" for part in side_by_side(source))
    return f'<span class="formulas">{parts}</span>'


def listing(code: str, *_language: str) -> str:
    coloured = highlight(
        re.sub(r"\n{3,}", "\n\n", code), PythonLexer(), HtmlFormatter(noclasses=True, nowrap=True)
    )
    return f'<pre class="source">{coloured.rstrip()}</pre>'


MARKDOWN = (
    MarkdownIt("commonmark", {"highlight": listing})
    .enable("table")
    .use(dollarmath_plugin, renderer=_maths, double_inline=True)
)
