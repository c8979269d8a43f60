"""Cuts a lesson into slides, one idea to each."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

# About this many characters of prose fill a slide, fit under a picture, and fit above code.
_ROOM, _CAPTION, _LEAD = 520, 400, 130
# A picture up to this many pixels wide leaves room for words beside it.
_NARROW = 660
_LIVE = "Live in the notebook"
_DETAILS = re.compile(r"<details>\s*<summary>(.*?)</summary>(.*?)</details>", re.DOTALL)


def _maths(source: str, options: dict) -> str:
    return (r"\[{}\]" if options["display_mode"] else r"\({}\)").format(html.escape(source))


_MARKDOWN = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, renderer=_maths)


@dataclass(frozen=True)
class Slide:
    kind: str
    title: str
    body: str
    #: The picture, or printed result, that the words are about.
    figure: str = ""
    #: Where the figure goes: "beside" the words or "above" them.
    layout: str = ""


_EDGE = Slide("edge", "", "")


def cut_into_slides(lesson: NotebookNode) -> list[Slide]:
    """Words share a slide with the picture or result that they lead into, explain or ask about."""
    pieces = list(_pieces(lesson))
    slides: list[Slide] = []
    for before, piece, after in zip([_EDGE, *pieces], pieces, [*pieces[1:], _EDGE], strict=False):
        last = slides[-1] if slides else _EDGE
        if joined := _join(last, piece):
            slides[-1] = joined
        elif piece.kind == "question" and last.figure.startswith("<img") and last.title != _LIVE:
            slides.append(_showing(piece, last))
        elif _explains(piece, before) and not (before.kind == "picture" and _join(piece, after)):
            slides.append(_showing(piece, before))
        else:
            slides.append(piece)
    # A code slide has its result in its body, and carries the figure only for the words that follow.
    return [_showing(slide, _EDGE) if slide.kind == "code" else slide for slide in slides]


def _join(first: Slide, second: Slide) -> Slide | None:
    """One slide in place of two, if they belong together and there is room."""
    if first.kind == "picture" and _explains(second, first):
        return _showing(second, first)
    if first.figure:
        return None
    if second.kind == "picture" and _explains(first, second):
        return _showing(first, second)
    if (first.kind, second.kind, first.title) == ("prose", "code", second.title) and _length(first) < _LEAD:
        return replace(second, body=first.body + second.body)
    return None


def _showing(words: Slide, shown: Slide) -> Slide:
    return replace(words, figure=shown.figure, layout=shown.layout)


def _explains(words: Slide, shown: Slide) -> bool:
    room = _ROOM if shown.layout == "beside" else _CAPTION
    fits = "<table" not in words.body and _length(words) < room
    return words.kind == "prose" and words.title == shown.title and bool(shown.figure) and fits


def _length(words: Slide) -> int:
    plain = re.sub(r"\\\(.*?\\\)", "xxxx", re.sub(r"\\\[.*?\\\]", "x" * 150, words.body, flags=re.DOTALL))
    return len(re.sub(r"<[^>]+>", "", plain))


def _pieces(lesson: NotebookNode) -> Iterator[Slide]:
    heading = ""
    for cell in lesson.cells:
        tags = cell.metadata.get("tags", [])
        if "prediction" in tags:
            yield from _prediction(cell.source)
        elif "practice-help" in tags:
            for summary, body in _DETAILS.findall(cell.source):
                yield Slide("prose", summary, _render(body))
        elif cell.cell_type == "markdown":
            before, *sections = re.split(r"^(#+) (.*)$", cell.source, flags=re.MULTILINE)
            yield from _prose(heading, before)
            for level, heading, text in zip(sections[::3], sections[1::3], sections[2::3], strict=True):
                if level == "#":
                    yield Slide("title", heading, "")
                yield from _prose(heading, text)
        elif cell.cell_type == "code" and "practice" not in tags:
            yield from _code(heading, cell)


def _render(markdown: str) -> str:
    # A deck stands alone, so a link to another notebook keeps only its words.
    return _MARKDOWN.render(re.sub(r"\[([^\]]+)\]\((?!https?:)[^)]+\)", r"\1", markdown))


def _prose(heading: str, text: str) -> Iterator[Slide]:
    group: list[str] = []
    for block in filter(None, (block.strip() for block in re.split(r"\n\s*\n", text))):
        # A formula or a table stays with the words that lead into it, and with any that finish its sentence.
        leads_on = bool(group) and (block.startswith("$$") or block[0].islower() or group[-1].endswith(":"))
        if group and not leads_on and (block.startswith("**") or _size(*group, block) > _ROOM):
            yield Slide("prose", heading, _render("\n\n".join(group)))
            group = []
        group.append(block)
    if group:
        yield Slide("prose", heading, _render("\n\n".join(group)))


def _size(*blocks: str) -> int:
    return sum(
        100 if block.startswith("$$") else len(re.sub(r"\$[^$]*\$", "xxxx", block)) for block in blocks
    )


def _prediction(source: str) -> Iterator[Slide]:
    question = re.sub(r"^#+ .*$|Decide first\..*", "", source.split("<details>")[0], flags=re.MULTILINE)
    choices = _DETAILS.findall(source)
    yield Slide("question", "Predict", _render("\n\n".join([question, *(choice for choice, _ in choices)])))
    right = [f"{choice}\n\n{why}" for choice, why in choices if "**Yes.**" in why]
    wrong = [f"{choice} *{why.strip().replace('*', '')}*" for choice, why in choices if "**Yes.**" not in why]
    yield Slide("answer", "The answer", _render("\n\n".join(right)))
    yield Slide("prose", "Why not the others?", _render("\n\n".join(wrong)))


def _code(heading: str, cell: NotebookNode) -> Iterator[Slide]:
    """Code that prints is shown with its result. Code that only draws is shown by its picture."""
    stills = [output for output in cell.outputs if "image/png" in output.get("data", {})]
    texts = [out.get("text") or out.data["text/plain"] for out in cell.outputs if out not in stills]
    if texts:
        code = highlight(cell.source, PythonLexer(), HtmlFormatter(noclasses=True, nobackground=True))
        result = f'<pre class="result">{html.escape("".join(texts).rstrip())}</pre>'
        fits = len((cell.source + "".join(texts)).splitlines()) <= 19
        if not fits:
            yield Slide("code", heading, code)
        short = len("".join(texts).splitlines()) <= 12
        yield Slide("code", heading, code + result if fits else result, result if short else "", "above")
    for still in stills:
        about = still.metadata.get("image/png", {})
        is_demo = "application/vnd.jupyter.widget-view+json" in still.data
        alt = html.escape(about.get("alt", ""))
        image = f'<img alt="{alt}" src="data:image/png;base64,{still.data["image/png"]}">'
        layout = "beside" if about.get("width", _NARROW) <= _NARROW else "above"
        yield Slide("picture", _LIVE if is_demo else heading, "", image, layout)


def render_title(title: str) -> str:
    return _MARKDOWN.renderInline(title)
