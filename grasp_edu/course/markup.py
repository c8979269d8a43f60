"""Markdown and TeX as HTML that needs no script and no network."""

import html
import re
from collections.abc import Callable
from urllib.parse import unquote

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.token import Token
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
    return _parser(breaks).render(text)


def comment_to_html(text: str, in_course: Callable[[str], str | None]) -> str:
    """Like `to_html`, but every link leads to the web, to an email address or into the course.

    ``in_course`` gives the address of the course's file that a link means, or None. Other links stay text.
    """
    markdown = _parser(breaks=True)
    markdown.options["linkify"] = True
    blocks = markdown.parse(text)
    for tokens in (block.children or [] for block in blocks):
        openings = [place for place, token in enumerate(tokens) if token.type == "link_open"]
        closings = [place for place, token in enumerate(tokens) if token.type == "link_close"]
        for start, end in zip(openings, closings, strict=True):
            link = tokens[start]
            address = unquote(str(link.attrs["href"]))
            if not _point_link(link, tokens[start + 1].content, in_course):
                # What only looks like a link, as forces[0](x) does, is shown as it was typed.
                before, after = ("", "") if link.info == "auto" else ("[", f"]({address})")
                tokens[start] = Token("text", "", 0, content=before)
                tokens[end] = Token("text", "", 0, content=after)
    return markdown.renderer.render(blocks, markdown.options, {})


def _point_link(link: Token, text: str, in_course: Callable[[str], str | None]) -> bool:
    """Give a link the address that will work, and return whether there is one."""
    address = str(link.attrs["href"])
    if link.markup == "linkify" and not re.search(r"://|@|^www\.", text):
        return False  # helpers.py and body.com are names in Python
    if own := in_course(address):
        link.attrs["href"] = own
        return True
    if re.match(r"www\.|[\w-]+(\.[\w-]+)+/|[\w.-]+\.(com|org|edu|net)$", address):
        address = f"https://{address}"
    link.attrs |= {"href": address, "rel": "external noreferrer"}
    return bool(re.match(r"(?i)https?://|mailto:", address))


def _parser(breaks: bool) -> MarkdownIt:
    markdown = MarkdownIt("js-default", {"breaks": breaks})
    # With these settings, "$5 or $10" is not maths.
    markdown.use(
        dollarmath_plugin,
        allow_space=False,
        allow_digits=False,
        double_inline=True,
        renderer=lambda tex, options: to_mathml(tex, display=options["display_mode"]),
    )
    return markdown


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
