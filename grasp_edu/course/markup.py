"""Markdown and TeX as HTML that needs no script and no network."""

import html
import re

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

# A minus sign after one of ( , = × or a space negates. A browser would space it as a subtraction.
_NEGATION = re.compile(
    r"((?:&#x00028;|&#x0002C;|&#x0003D;|&#x000D7;)</mo>|>&#x000A0;</mtext>)<mo>&#x02212;</mo>"
)


def to_html(text: str, breaks: bool = True) -> str:
    """Any HTML in the text stays text. With ``breaks``, each new line shows as one.

    >>> to_html("**Good** <b>")
    '<p><strong>Good</strong> &lt;b&gt;</p>\\n'
    """
    markdown = MarkdownIt("js-default", {"breaks": breaks})
    # With these settings, "$5 or $10" is not maths.
    markdown.use(
        dollarmath_plugin,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
        renderer=lambda tex, options: to_mathml(tex, display=options["display_mode"]),
    )
    return markdown.render(text)


def to_mathml(tex: str, *, display: bool) -> str:
    """TeX that is malformed, or that would make a link or set a style, is shown as it was typed."""
    as_typed = f"<code>{html.escape(tex)}</code>"
    inert = re.sub("[<>]", lambda sign: r"\lt " if sign[0] == "<" else r"\gt ", tex)
    try:
        mathml = convert(inert, display="block" if display else "inline")
    except Exception:  # each kind of bad TeX has an error of its own
        return as_typed
    if " href=" in mathml or " style=" in mathml:
        return as_typed
    return _NEGATION.sub(r'\1<mo form="prefix">&#x02212;</mo>', mathml)
