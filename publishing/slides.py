"""Cuts a lesson at each heading, question and answer. deck.js continues a slide that is then too full."""

import re
from dataclasses import dataclass, field, replace

from markdown_it.tree import SyntaxTreeNode
from nbformat import NotebookNode

from .blocks import (
    LEADS_IN,
    Block,
    Bond,
    code_blocks,
    is_setup,
    picture_block,
    prose_blocks,
    result_block,
)
from .formulas import set_apart
from .links import without_local_links
from .rendering import MARKDOWN
from .solutions import value_of_answer
from .stills import is_demo, is_picture

_FOLDED = re.compile(r"<details[^>]*>\s*<summary[^>]*>(.*?)</summary>(.*?)</details>", re.DOTALL)
_PRACTICE_NUMBER = re.compile(r"\*\*(\d+\.\d+)\*\*\s*")
_NOTEBOOK_ONLY = re.compile(r"^\*Look it up:\*.*|Decide first\. Then click your choice\.", re.MULTILINE)
# A paragraph that asks the room to work out the result after it.
_ASKS = re.compile(r"\?$|\b[Bb]efore (you run|running)\b")
_PRESENTS = re.compile(r"\bHere (is|are) ")
_EXHIBITS = ("result", "picture")


@dataclass
class Slide:
    #: "title", "topic", "question" or "answer".
    kind: str
    title: str
    blocks: list[Block] = field(default_factory=list)
    #: An earlier picture, shown again if there is room.
    reminder: str = ""


def cut_into_slides(lesson: NotebookNode) -> list[Slide]:
    deck = _Deck()
    for cell in lesson.cells:
        deck.add_cell(cell)
    return [slide for slide in deck.slides if slide.blocks or slide.kind == "title"]


def render_title(title: str) -> str:
    return MARKDOWN.renderInline(title)


class _Deck:
    def __init__(self) -> None:
        self.slides = [Slide("topic", "")]
        self.heading = self.heading_before = ""
        # The slide that the latest heading began, unless that heading was the lesson's title.
        self.headed: Slide | None = None
        self.practice_number = ""
        self.imports: list[str] = []
        self.latest_demo = ""

    def add_cell(self, cell: NotebookNode) -> None:
        tags = cell.metadata.get("tags", [])
        if self.heading == "Try this" and self.slides[-1].blocks:  # its steps end with their cell
            self.heading = self.heading_before
            self._start("topic", self.heading)
        if "drill" in tags or "drill-check" in tags:
            self._add_drill(cell)
        elif cell.cell_type == "code" and "practice" not in tags:
            self._add_code(cell)
        elif cell.cell_type == "markdown" and "prediction" in tags:
            self._add_prediction(for_a_deck(cell.source))
        elif cell.cell_type == "markdown":
            self._add_text(for_a_deck(cell.source))

    def _add_code(self, cell: NotebookNode) -> None:
        self.imports += re.findall(r"^(?:import|from) [^(\n]+$", cell.source, re.MULTILINE)
        if is_setup(cell):  # what follows is the lesson itself, and no longer its introduction
            self._start("topic", self.heading)
        blocks = list(code_blocks(cell))
        for still in filter(is_demo, cell.outputs):
            self.latest_demo = picture_block(still, cell.source).html
        if _PRESENTS.search(_last_paragraph(self.slides[-1].blocks)):
            # Pictures go first, so that no code comes between "Here is" and the picture that it presents.
            blocks.sort(key=lambda block: block.kind != "picture")
        for block in blocks:
            self._add(block)

    def _start(self, kind: str, title: str, reminder: str = "") -> None:
        blocks = self.slides[-1].blocks
        if _PRESENTS.match(_last_paragraph(blocks)):  # nothing follows, so it presents what came before
            opening = _paragraph_start(blocks)
            blocks[opening] = replace(blocks[opening], bond=max(blocks[opening].bond, Bond.SUBJECT))
        self.slides.append(Slide(kind, title, reminder=reminder))

    def _add(self, block: Block) -> None:
        blocks = self.slides[-1].blocks
        asked = block.kind == "result" and _ASKS.search(_last_paragraph(blocks))
        blocks.append(replace(block, bond=_bond(blocks, block), veiled=bool(asked) or block.kind == "hint"))

    def _add_text(self, text: str) -> None:
        """Prose, in which anything folded away stays hidden until the lecturer moves on."""
        before, folds = _split_at_folds(text)
        self._add_prose(before)
        for summary, body, after in folds:
            if "hint" in summary.lower():
                self._add(Block("hint", MARKDOWN.render(f"**{summary}.** {body.strip()}"), Bond.UNBREAKABLE))
            else:
                self._start("answer", f"{summary} {self.practice_number}".strip())
                self._add_prose(body)
                if value := value_of_answer(body, self.imports):
                    self._add(replace(result_block(value), bond=Bond.UNBREAKABLE))
                self._start("topic", self.heading)
            self._add_prose(after)

    def _add_prose(self, text: str) -> None:
        for node in SyntaxTreeNode(MARKDOWN.parse(text)).children:
            if node.type == "heading":
                self._add_heading(node.children[0].content, node.tag)
                continue
            if node.type == "paragraph" and (number := _PRACTICE_NUMBER.match(node.children[0].content)):
                self.practice_number = number[1]
                self._start("question", f"Practice {number[1]}")
                self._add_prose(node.children[0].content[number.end() :])
                continue
            for block in prose_blocks(node):
                self._add(block)

    def _add_heading(self, heading: str, level: str) -> None:
        last = self.slides[-1]
        if last is self.headed and not last.blocks:
            last.kind = "title"  # with no words of its own, a heading announces a part of the lesson
        self.heading_before, self.heading, self.practice_number = self.heading, heading, ""
        if level == "h1":
            self._start("title", heading)
        self._start("topic", heading, self.latest_demo if heading == "Try this" else "")
        self.headed = None if level == "h1" else self.slides[-1]
        if heading == "Try this" and self.latest_demo and _last_picture(last) != self.latest_demo:
            # The demo is several slides back, so show it again even if the steps then need another slide.
            self._add(Block("picture", self.latest_demo, Bond.SUBJECT))

    def _add_drill(self, cell: NotebookNode) -> None:
        """The stored problem and its solution, without the cells that set and check it."""
        if cell.cell_type == "markdown":
            self.practice_number = ""
            self._start("question", "Another like this")
        for output in cell.get("outputs", []):
            if text := output.get("data", {}).get("text/markdown"):
                self._add_text(text)
            elif is_picture(output):
                self._add(picture_block(output, cell.source))

    def _add_prediction(self, text: str) -> None:
        question, folds = _split_at_folds(text)
        choices = [(choice, why) for choice, why, _ in folds]
        self._start("question", "Predict", _last_picture(self.slides[-1]))
        self._add_prose(re.sub(r"^#+ .*$", "", question, flags=re.MULTILINE))
        for choice, _ in choices:
            self._add(Block("words", MARKDOWN.renderInline(choice), Bond.UNBREAKABLE))

        self._start("answer", "The answer")
        right_first = sorted(choices, key=lambda pair: "**Yes.**" not in pair[1])
        for index, (choice, why) in enumerate(right_first):
            verdict = "right" if "**Yes.**" in why else "wrong"
            label = f'<div class="{verdict}">{MARKDOWN.renderInline(choice)}</div>'
            self._add(Block("words", label, Bond.NEW_IDEA if index == 1 else Bond.ITEM))
            blocks = self.slides[-1].blocks
            first = len(blocks)
            self._add_prose(why)
            blocks[first:] = [replace(block, bond=Bond.UNBREAKABLE) for block in blocks[first:]]
        self._start("topic", self.heading)
        self._add_prose("\n\n".join(after for _, _, after in folds))


def for_a_deck(text: str) -> str:
    """A deck stands alone, so it keeps only the words of a link to another file."""
    return without_local_links(set_apart(_NOTEBOOK_ONLY.sub("", text)))


def _split_at_folds(text: str) -> tuple[str, list[tuple[str, str, str]]]:
    """The text before the first ``<details>``, and then the summary, body and following text of each."""
    before, *rest = _FOLDED.split(text)
    return before, list(zip(rest[::3], rest[1::3], rest[2::3], strict=True))


def _last_picture(slide: Slide) -> str:
    return next((block.html for block in reversed(slide.blocks) if block.kind == "picture"), "")


def _words(block: Block) -> str:
    return re.sub(r"<[^>]+>", "", block.html).strip() if block.kind == "words" else ""


def _paragraph_start(blocks: list[Block]) -> int:
    return max((index for index, block in enumerate(blocks) if not block.runs_on), default=0)


def _last_paragraph(blocks: list[Block]) -> str:
    return " ".join(map(_words, blocks[_paragraph_start(blocks) :]))


def _bond(earlier: list[Block], block: Block) -> Bond:
    """How firmly a block belongs with those before it."""
    if not earlier or block.bond == Bond.UNBREAKABLE:
        return block.bond
    last = earlier[-1]
    words = _words(last)
    if words.endswith(":"):
        return Bond.UNBREAKABLE
    if LEADS_IN.search(_words(block)) and (block.runs_on or last.kind in _EXHIBITS):
        return Bond.ITEM if block.runs_on else min(block.bond, Bond.PARAGRAPH)
    if not block.runs_on and _last_paragraph(earlier).startswith(("Here is ", "Here are ")):
        return Bond.SUBJECT
    if block.kind not in _EXHIBITS:
        explains = last.kind in (*_EXHIBITS, "formula", "table") and block.bond == Bond.PARAGRAPH
        return Bond.EXPLANATION if explains and block.kind == "words" else block.bond
    if last.kind in _EXHIBITS:
        return Bond.PARAGRAPH
    if last.kind == "listing":
        return Bond.EXPLANATION
    if LEADS_IN.search(words) or _PRESENTS.search(_last_paragraph(earlier)):
        return Bond.SUBJECT
    # Words that explain the exhibit before them are tied less firmly to the next exhibit.
    opening = _paragraph_start(earlier)
    looks_back = opening > 0 and earlier[opening - 1].kind in _EXHIBITS
    return Bond.ITEM if looks_back or last.kind != "words" else Bond.CONTEXT
