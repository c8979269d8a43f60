"""Turns a lesson's prose and outputs into blocks: the pieces that a break between slides never cuts."""

import base64
import html
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import IntEnum

from markdown_it.tree import SyntaxTreeNode
from nbformat import NotebookNode

from .formulas import set_apart
from .live.markup import demo_box
from .rendering import MARKDOWN, listing
from .stills import image_tag, is_demo, is_picture

# A paragraph with more characters than this may break between any two sentences.
_LONG_PARAGRAPH = 600
# A table with more rows than this is divided.
_TABLE_ROWS = 7
# A cell that draws, prints and has more lines than this is working something out, so its code is shown.
_PLAIN_DRAWING = 8
# Words that introduce whatever comes after them.
LEADS_IN = re.compile(r"^(Now|Here|Next|Let's|Let us)\b|\bbelow\b|\bnext cell\b")


class Bond(IntEnum):
    """The cost of a break before a block. For comparison, one more slide costs 10 in deck.js."""

    NEW_IDEA = -5
    PARAGRAPH = 0
    ITEM = 8
    CONTEXT = 16
    EXPLANATION = 28
    SENTENCE = 60
    SUBJECT = 100
    UNBREAKABLE = 1000


@dataclass(frozen=True)
class Block:
    #: "words", "formula", "table", "hint", "listing" (code alone), "result" (with any code) or "picture".
    kind: str
    html: str
    bond: Bond = Bond.PARAGRAPH
    #: Whether it carries on the paragraph of the block before.
    runs_on: bool = False
    #: Whether it waits for a key press, as a hint does, or the result that the room was asked to work out.
    veiled: bool = False


def prose_blocks(node: SyntaxTreeNode) -> Iterator[Block]:
    """The blocks of one paragraph, list, table, formula, quotation or listing."""
    if node.type == "paragraph":
        yield from _paragraph(node.children[0].content)
    elif node.type in ("bullet_list", "ordered_list"):
        for index, item in enumerate(node.children):
            start = int(node.attrs.get("start", 1)) + index
            one_item_list = f'<{node.tag} start="{start}">{_render(item)}</{node.tag}>'
            yield Block("words", one_item_list, _bond_of_item(index))
    elif node.type == "table":
        head, *bodies = node.children
        rows = [row for body in bodies for row in body.children]
        parts = max(1, math.ceil(len(rows) / _TABLE_ROWS))
        for part in range(parts):
            shown = rows[part * len(rows) // parts : (part + 1) * len(rows) // parts]
            table = f"<table>{_render(head)}{''.join(map(_render, shown))}</table>"
            yield Block("table", table, Bond.PARAGRAPH if part else Bond.SUBJECT)
    elif node.type.startswith("math_block"):
        yield Block("formula", _render(node), Bond.UNBREAKABLE)
    elif node.type in ("fence", "code_block"):
        yield Block("listing", _render(node), Bond.UNBREAKABLE)
    elif node.type == "html_block" and node.content.startswith("<img"):
        yield Block("picture", _render(node), Bond.SUBJECT)
    elif node.type != "hr":
        yield Block("words", _render(node), Bond.CONTEXT)


def _bond_of_item(index: int) -> Bond:
    """A list should start beside its introduction, and its first item should not end a slide alone."""
    if index == 0:
        return Bond.SUBJECT
    if index == 1:
        return Bond.CONTEXT
    return Bond.ITEM


def _render(node: SyntaxTreeNode) -> str:
    return MARKDOWN.renderer.render(node.to_tokens(), MARKDOWN.options, {})


def _paragraph(text: str) -> Iterator[Block]:
    if text.startswith("!["):
        yield Block("picture", MARKDOWN.renderInline(text), Bond.SUBJECT)
        return
    pieces = _sentences(text)
    if len(text) <= _LONG_PARAGRAPH and len(pieces) > 2:
        # The paragraph's end often leads into what follows, and may have to move there.
        end = -2 if LEADS_IN.search(pieces[-2]) and not LEADS_IN.search(pieces[-1]) else -1
        pieces = [" ".join(pieces[:end]), " ".join(pieces[end:])]
    if text[:1].islower():  # it finishes a sentence that a formula or a listing has interrupted
        bond = Bond.UNBREAKABLE
    elif text.startswith("**"):
        bond = Bond.NEW_IDEA
    else:
        bond = Bond.PARAGRAPH
    yield Block("words", MARKDOWN.renderInline(pieces[0]), bond)
    for piece in pieces[1:]:
        yield Block("words", MARKDOWN.renderInline(piece), Bond.SENTENCE, runs_on=True)


def _sentences(text: str) -> list[str]:
    sentences: list[str] = []
    for piece in re.split(r"(?<=[.?!])\s+(?=[A-Z`])", text):
        if sentences and _left_open(sentences[-1]):
            sentences[-1] += f" {piece}"
        else:
            sentences.append(piece)
    return sentences


def _left_open(text: str) -> bool:
    """Whether the text stops inside a formula, code, emphasis, a tag or brackets."""
    unpaired = any(len(re.findall(mark, text)) % 2 for mark in (r"\$", "`", r"\*+", '"', r"\b_|_\b"))
    has_a_tag = "<" in re.sub(r"\$.*?\$", "", text)  # in a formula, < only means "less than"
    has_an_open_bracket = any(text.count(left) > text.count(right) for left, right in ("()", "[]"))
    return unpaired or has_a_tag or has_an_open_bracket


def result_block(printed: str, code: str = "") -> Block:
    source = listing(code) if code else ""
    return Block(
        "result", f'{source}<pre class="printed">{html.escape(printed.rstrip())}</pre>', Bond.SUBJECT
    )


def code_blocks(cell: NotebookNode) -> Iterator[Block]:
    """Code that prints is one block with its result. Code that only draws is shown by its picture."""
    stills = [output for output in cell.outputs if is_picture(output)]
    typeset: list[Block] = []
    printed = ""
    for output in cell.outputs:
        if is_picture(output):
            continue
        if blocks := _typeset_blocks(output):
            typeset += blocks
        else:
            printed += _text(output)
    is_chart = re.search(r"\b(ax|plt)\.", cell.source)
    teaches = _defines(cell) or (len(cell.source.splitlines()) > _PLAIN_DRAWING and not is_chart)
    if printed and (teaches or not stills):
        yield result_block(printed, cell.source)
    elif not cell.outputs and cell.source.strip() and not is_setup(cell):
        yield Block("listing", listing(cell.source), Bond.UNBREAKABLE)
    yield from (picture_block(still, cell.source) for still in stills)
    if printed and stills and not teaches:
        yield Block("result", result_block(printed).html, Bond.UNBREAKABLE)
    yield from typeset


def _typeset_blocks(output: NotebookNode) -> list[Block]:
    """The blocks of a drawing, formula, text or table whose plain form may only name its Python class."""
    data = output.get("data", {})
    if "image/svg+xml" in data:
        drawing = base64.b64encode(data["image/svg+xml"].encode()).decode()
        return [Block("picture", f'<img alt="" src="data:image/svg+xml;base64,{drawing}">', Bond.SUBJECT)]
    if markdown := data.get("text/markdown") or data.get("text/latex"):
        nodes = SyntaxTreeNode(MARKDOWN.parse(set_apart(markdown))).children
        return [block for node in nodes for block in prose_blocks(node)]
    if "text/html" in data:
        return [Block("table", data["text/html"], Bond.SUBJECT)]
    return []


def is_setup(cell: NotebookNode) -> bool:
    imports = re.search(r"^(import|from) ", cell.source, re.MULTILINE)
    return bool(imports) and not cell.outputs and not _defines(cell)


def _defines(cell: NotebookNode) -> bool:
    return bool(re.search(r"^(def|class) ", cell.source, re.MULTILINE))


def _text(output: NotebookNode) -> str:
    if output.output_type == "error":
        return f"{output.ename}: {output.evalue}\n"
    return output.text if output.output_type == "stream" else output.data.get("text/plain", "") + "\n"


def picture_block(still: NotebookNode, source: str) -> Block:
    """``source`` is the code that made the picture."""
    image = image_tag(still)
    return Block("picture", demo_box(source, image) if is_demo(still) else image, Bond.SUBJECT)
