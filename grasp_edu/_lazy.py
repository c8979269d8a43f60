"""Names of a package that are imported when they are first used.

The website runs the library with NumPy alone, and every import lengthens its start.
"""

import importlib
import importlib.util
import sys
from collections.abc import Callable, Mapping
from typing import Any


def lazy_names(
    package: str, homes: Mapping[str, str], convert: Callable[[Any], Any] = lambda value: value
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """Return a package's ``__getattr__`` and ``__dir__``.

    ``homes`` gives the submodule that defines each name. Any submodule can also be reached by its own name.
    """
    names = vars(sys.modules[package])

    def get(name: str) -> Any:
        if name in homes:
            home = importlib.import_module(f"{package}.{homes[name]}")
            names[name] = convert(getattr(home, name))
            return names[name]
        if name.isidentifier() and name[0] != "_" and importlib.util.find_spec(f"{package}.{name}"):
            return importlib.import_module(f"{package}.{name}")
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    def list_names() -> list[str]:
        return sorted({*names, *names["__all__"]})

    return get, list_names
