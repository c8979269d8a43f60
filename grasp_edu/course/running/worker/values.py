"""Plain values as JSON: the only things that reach the judge from a student's process.

They are numbers, text, arrays, containers, and the course's own value types, which are built anew
by their constructors. Anything else stays behind, and only its description and its number are sent.
"""

import base64
import importlib
import inspect
import json
import numbers
from collections import UserList, deque, namedtuple
from collections.abc import Callable, Mapping, Set
from typing import Any

import numpy as np

MAX_CHARACTERS = 20_000_000
_SUBJECTS = ("shapes", "holds", "cubesat", "hands", "planning")
_PUBLIC_MODULES = ("grasp_edu", *(f"grasp_edu.{subject}" for subject in _SUBJECTS))
_COLLECTIONS: dict[str, Any] = {"list": list, "tuple": tuple, "set": set, "frozenset": frozenset}
_ARRAY_KINDS = "biufcU"
#: In the student's process, the objects that have stayed behind, by their number.
_KEPT: list[Any] = []


class Opaque:
    """An object of which nothing is known but its description."""

    def __init__(self, description: str) -> None:
        self._description = description

    def __repr__(self) -> str:
        return self._description


def pack(value: Any) -> list:
    """Return ``[tag, content]``, and never raise."""
    try:
        packed = _pack(value)
        if len(json.dumps(packed)) <= MAX_CHARACTERS:
            return packed
    except Exception:  # the student's own classes may do anything
        return ["opaque", f"<a {type(value).__name__} that cannot be read>"]
    return ["opaque", f"<a {type(value).__name__} of over {MAX_CHARACTERS // 1_000_000} MB>"]


def keep(value: Any, description: str) -> list:
    """Pack an object that stays in the student's process."""
    _KEPT.append(value)
    return ["kept", description[:200], len(_KEPT) - 1]


def kept_object(number: int) -> Any:
    return _KEPT[number]


def unpack(packed: Any, stand_in: Callable[[str, int], Any] | None = None) -> tuple[Any, bool]:
    """Return the value, and whether all of it crossed. ``packed`` may be anything at all.

    ``stand_in`` replaces each object that stayed behind, given its description and its number.
    """
    opaque: list[Opaque] = []
    try:
        return _unpack(packed, opaque, stand_in), not opaque
    except Exception:
        return Opaque("<a value that cannot be read>"), False


def _pack(value: Any) -> list:
    if value is None or type(value) in (bool, int, float, str):
        return ["plain", value]
    if isinstance(value, np.ndarray | np.generic):
        return _pack_array(value)
    if home := _home(type(value)):
        fields = inspect.signature(type(value)).parameters
        return [
            "course",
            [home, type(value).__name__, {name: _pack(getattr(value, name)) for name in fields}],
        ]
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return ["record", [list(value._fields), [_pack(part) for part in value]]]
    if isinstance(value, Mapping):
        return ["dict", [[_pack(key), _pack(part)] for key, part in value.items()]]
    for tag, kind in [*_COLLECTIONS.items(), ("set", Set), ("list", range | deque | UserList)]:
        if isinstance(value, kind):
            return [tag, [_pack(part) for part in value]]
    if isinstance(value, str):
        return ["plain", str.__str__(value)]
    if isinstance(value, numbers.Integral):
        return ["plain", int(value)]
    if isinstance(value, complex):
        return _pack_array(np.complex128(value))
    # Fractions, and the numbers and matrices of other libraries.
    if hasattr(value, "__array__"):
        return _pack_array(np.asarray(value))
    if hasattr(value, "__float__"):
        return ["plain", float(value)]
    return keep(value, repr(value))


def _pack_array(value: np.ndarray | np.generic) -> list:
    array = np.asarray(value)
    if array.nbytes > MAX_CHARACTERS:
        return ["opaque", f"<an array of shape {array.shape}, which is too large to check>"]
    if array.dtype.kind == "O":
        return ["objects", [array.shape, [_pack(part) for part in array.flat]]]
    if array.dtype.kind not in _ARRAY_KINDS:
        return ["opaque", repr(value)[:200]]
    content = [array.dtype.str, array.shape, base64.b64encode(array.tobytes()).decode()]
    return ["array" if isinstance(value, np.ndarray) else "scalar", content]


def _unpack(packed: Any, opaque: list[Opaque], stand_in: Callable[[str, int], Any] | None) -> Any:
    def parts(items: Any) -> list:
        return [_unpack(item, opaque, stand_in) for item in items]

    match packed:
        case ["plain", None | bool() | int() | float() | str() as value]:
            return value
        case ["array" | "scalar" as tag, [str(dtype), shape, data]] if np.dtype(dtype).kind in _ARRAY_KINDS:
            array = np.frombuffer(base64.b64decode(data), dtype).reshape(shape).copy()
            return array if tag == "array" else array[()]
        case ["objects", [shape, items]]:
            return np.fromiter(parts(items), dtype=object).reshape(shape)
        case ["dict", pairs]:
            return dict(map(parts, pairs))  # type: ignore[arg-type]
        case ["record", [fields, items]]:
            return namedtuple("Record", fields, rename=True)(*parts(items))  # type: ignore[misc]
        case ["course", [home, name, fields]] if home in _PUBLIC_MODULES:
            kind = getattr(importlib.import_module(home), name)
            if isinstance(kind, type) and _home(kind):
                arguments = {field: _unpack(part, opaque, stand_in) for field, part in fields.items()}
                return kind(**arguments)
        case [str(tag), items] if tag in _COLLECTIONS:
            return _COLLECTIONS[tag](parts(items))
        case ["kept", str(description), int(number)] if stand_in:
            return stand_in(description[:200], number)
        case ["opaque" | "kept", str(description), *_]:
            opaque.append(Opaque(description[:200]))
            return opaque[-1]
    raise ValueError


def _home(kind: type) -> str | None:
    """The module that exports one of the course's value types."""
    if kind.__module__.startswith("grasp_edu.") and not issubclass(kind, BaseException):
        for name in _PUBLIC_MODULES:
            if getattr(importlib.import_module(name), kind.__name__, None) is kind:
                return name
    return None
