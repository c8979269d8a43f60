"""Names of a package that are imported when they are first used.

The website runs the library with NumPy alone, and every import lengthens its start.
"""

import importlib
import sys
from collections.abc import Callable, Mapping
from typing import Any


def lazy_names(
    package: str, homes: Mapping[str, str], convert: Callable[[Any], Any] = lambda value: value
) -> tuple[Callable[[str], Any], Callable[[], list[str]]]:
    """Return a package's ``__getattr__`` and ``__dir__``.

    ``homes`` gives the submodule that defines each name. A name that is its own home is that submodule.
    """
    names = vars(sys.modules[package])

    def get(name: str) -> Any:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = importlib.import_module(f"{package}.{homes[name]}")
        names[name] = module if homes[name] == name else convert(getattr(module, name))
        return names[name]

    return get, lambda: sorted({*names, *homes})
