"""Reading an answer that was typed into a web page, as numbers or arithmetic. The text is never run."""

import ast
import math
import operator
import re
from collections.abc import Callable
from typing import Any

from .._validation import LARGEST_NUMBER
from .mistakes import UNANSWERED, Mistake

LONGEST_ANSWER = 300
UNREADABLE = "the answer cannot be read"

_SYMBOLS = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "^": "**", "²": "**2", "³": "**3"}
    | {"π": "pi", "√": "sqrt", "，": ",", "（": "(", "）": ")"}
)
_TRUTH = {"true": True, "yes": True, "false": False, "no": False}
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,  # in floating point, so 9**9**9 overflows at once
    ast.UAdd: operator.pos,
    ast.USub: operator.neg,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {
    **{name: getattr(math, name) for name in ("sqrt", "hypot", "exp", "log", "log10", "degrees", "radians")},
    **{name: getattr(math, name) for name in ("sin", "cos", "tan", "asin", "acos", "atan", "atan2")},
    **{f"arc{name}": getattr(math, f"a{name}") for name in ("sin", "cos", "tan", "tan2")},
    "ln": math.log,
    "abs": abs,
}
_COMMA_IN_A_NUMBER = re.compile(r"(?<=\d),(?=\d)")
_SPACE_BETWEEN_NUMBERS = re.compile(r"(?<=[\d.)\]]) (?=[-+]?[\d.(\[])")
_HOW_TO_WRITE = "Type numbers or arithmetic, such as 0.25 or 3 * sqrt(2), with commas between the numbers."


def readings(text: str) -> list[Any]:
    """Return what the text may mean, with the likeliest first. Raise Mistake if it means nothing.

    A reading is a float, nested tuples of floats, True, False or one word. The readings of one text
    differ in shape, so the question can choose between them.

    Examples
    --------
    >>> readings("(2, −6, 3 / 50)")
    [(2.0, -6.0, 0.06)]
    >>> readings("1,5")
    [(1.0, 5.0), 1.5]
    """
    if len(text) > LONGEST_ANSWER:
        raise Mistake(UNREADABLE, f"It is longer than {LONGEST_ANSWER} characters. {_HOW_TO_WRITE}")
    text = _tidied(text)
    if not text:
        raise Mistake(UNANSWERED, "Type your answer in the box.")
    if text.isalpha() and text != "pi":
        return [_TRUTH.get(text, text)]
    found = []
    refusals = []
    for spelling in _spellings(text):
        try:
            found.append(_value(ast.parse(spelling, mode="eval").body))
        except (SyntaxError, ValueError):  # Python 3.11 raises ValueError for a null character
            continue
        except Mistake as refusal:
            refusals.append(refusal)
    if found:
        return list(dict.fromkeys(found))
    if refusals:
        raise refusals[0]
    raise Mistake(UNREADABLE, f"{_HOW_TO_WRITE} Leave out the units.")


def _tidied(text: str) -> str:
    """Remove the differences between keyboards, and what comes with a line copied from a notebook."""
    text = " ".join(text.lower().split())
    text = re.sub(r"√ ?([\d.]+)", r"√(\1)", text)  # √2 becomes √(2)
    text = re.sub(r"(?<=[\d)])(?=[π√])", "*", text)  # 2π becomes 2*π
    text = text.translate(_SYMBOLS)
    # Drop a leading "answer =", the prefixes "np.", "numpy." and "math.", and "np.array".
    text = re.sub(r"^answer ?= ?|\b(np|numpy|math)\.(array\b)?", "", text).strip()
    # Python's parser warns of a quoted string with a backslash, and of a number that touches a keyword.
    if re.search(r"\\|\d\.?(and|else|for|i[fns]|not|or)", text):
        raise Mistake(UNREADABLE, f"{_HOW_TO_WRITE} Leave out the units.")
    return text


def _spellings(text: str) -> list[str]:
    """The text as Python would write it, for each meaning of its commas, spaces and semicolons."""
    texts = [text]
    if "." not in text:
        # A comma may be a decimal comma. That is the likelier meaning if something else separates numbers.
        with_points = _COMMA_IN_A_NUMBER.sub(".", text)
        has_other_separators = re.search(r";|\d,? -?\d", text)
        texts.insert(0 if has_other_separators else 1, with_points)
    texts += [_SPACE_BETWEEN_NUMBERS.sub(", ", each) for each in texts]
    return [_without_semicolons(each) for each in texts]


def _without_semicolons(text: str) -> str:
    """A semicolon ends a row, as in [1, 2; 3, 4], or it stands for a comma, as in (1; 2), (3; 4)."""
    if ";" not in text:
        return text
    inside = re.fullmatch(r"[(\[]([^\[\]]*)[)\]]", text)
    rows = (inside[1] if inside else text).split(";")
    are_balanced = all(row.count("(") == row.count(")") and row.count("[") == row.count("]") for row in rows)
    if are_balanced:
        return ", ".join(f"({row})" for row in rows)
    return text.replace(";", ",")


def _value(node: ast.expr) -> Any:
    if isinstance(node, ast.Tuple | ast.List):
        return tuple(map(_value, node.elts))
    try:
        number = _number(node)
    except ZeroDivisionError:
        raise Mistake(UNREADABLE, "It divides by zero.") from None
    except OverflowError:
        number = math.inf
    except ValueError:
        advice = "A part of it has no real value, as the square root of a negative number has none."
        raise Mistake(UNREADABLE, advice) from None
    except TypeError:
        raise Mistake(UNREADABLE, "One of its functions is given too many numbers, or too few.") from None
    if not abs(number) <= LARGEST_NUMBER:
        raise Mistake(UNREADABLE, f"It has a number that is larger than {LARGEST_NUMBER:g}.")
    return number


def _number(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.Name(id="pi"):
            return math.pi
        case ast.Name(id=word) if word in _TRUTH:
            return float(_TRUTH[word])
        case ast.UnaryOp(op=sign, operand=operand) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_number(operand))
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_number(left), _number(right))
        case ast.Call(func=ast.Name(id=name), args=arguments, keywords=[]) if name in _FUNCTIONS:
            return _FUNCTIONS[name](*map(_number, arguments))
        case ast.Name(id=name) | ast.Call(func=ast.Name(id=name)):
            raise Mistake(UNREADABLE, f"`{name}` is not a number or a known function. {_HOW_TO_WRITE}")
    raise Mistake(UNREADABLE, _HOW_TO_WRITE)
