"""Code without its names, layout and comments, and prose without its small words and endings."""

import keyword
import re
import unicodedata
import zlib
from collections.abc import Iterator

import numpy as np

#: A token's plain form, and where it starts and ends in the text.
Token = tuple[str, int, int]

# Python's own tokenizer gives up on broken code, which is copied too.
_CODE = re.compile(
    r"""(?P<comment>\#.*|"{3}[\s\S]*?(?:"{3}|\Z)|'{3}[\s\S]*?(?:'{3}|\Z))
    |(?P<string>"[^"\n]*"|'[^'\n]*')
    |(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?)
    |(?P<attribute>\.\s*[^\W\d]\w*)
    |(?P<name>\w+)
    |(?P<sign>[^\s(),;\\])""",
    re.VERBOSE,
)
_KEPT_NAMES = {*keyword.kwlist, "abs", "enumerate", "float", "len", "max", "min", "print", "range", "zip"}
_SMALL_WORD = re.compile(
    "an?|the|and|or|but|so|if|then|as|of|to|in|on|at|by|for|with|from|is|are|was|be|it|its|this|that|which"
    "|we|you|i|can|will|do|does|has|have|also|just|very|there|s|t"
)
#: Only this many letters of a word are compared, so that its ending plays no part.
_STEM = 5


def tokens_of(text: str, is_code: bool) -> list[Token]:
    return list(_code_tokens(text) if is_code else _words(text))


def symbols_of(text: str, is_code: bool) -> np.ndarray:
    """A number for each token, the same on every run. Code and prose share none."""
    starting_value = 1 if is_code else 0
    symbols = [zlib.crc32(form.encode(), starting_value) for form, _, _ in tokens_of(text, is_code)]
    return np.array(symbols, np.uint32)


def _code_tokens(text: str) -> Iterator[Token]:
    for match in _CODE.finditer(text):
        form = match[0]
        match match.lastgroup:
            case "comment":
                continue
            case "string":
                form = f"'{form[1:-1]}'"
            case "number":
                form = str(float(form))
            case "attribute":
                form = "".join(form.split())
            case "name" if form not in _KEPT_NAMES:
                form = "name"
        yield form, match.start(), match.end()


def _words(text: str) -> Iterator[Token]:
    for match in re.finditer(r"[^\W_]+", text):
        word = unicodedata.normalize("NFKC", match[0]).casefold()
        if not _SMALL_WORD.fullmatch(word):
            yield word.removesuffix("s")[:_STEM], match.start(), match.end()
