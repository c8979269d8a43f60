"""Deciding whether two results are the same."""

from typing import Any

import numpy as np


def close(
    yours: Any, expected: Any, share: float = 1e-6, scale: float | None = None, each: bool = False
) -> bool:
    """Say whether a student's result agrees with an expected one. No result makes this raise an error.

    Numbers may differ by ``share`` of ``scale``, which by default is the largest expected number.
    With ``each``, every number may differ by ``share`` of its own expected value, which suits an answer
    that was worked by hand. Axes of length 1 are ignored. Words and None must be equal, and a tuple
    of mixed parts is compared part by part.

    Examples
    --------
    >>> close([100, 1.5], [100, 1], 0.01), close([100, 1.5], [100, 1], 0.01, each=True)
    (True, False)
    >>> close(("held", [0, 1]), ("held", [1e-9, 1]))
    True
    """
    if any(value is None or isinstance(value, str) for value in (yours, expected)):
        return type(yours) is type(expected) and yours == expected
    given, wanted = _as_numbers(yours), _as_numbers(expected)
    if given is None or wanted is None:
        if not (isinstance(yours, tuple | list) and isinstance(expected, tuple | list)):
            return False
        pairs = zip(yours, expected, strict=False)
        return len(yours) == len(expected) and all(close(*pair, share, scale, each) for pair in pairs)
    if given.shape != wanted.shape:
        return False
    sizes = np.where(np.isfinite(wanted), np.abs(wanted), 0.0)
    if scale is None:
        scale = sizes.max(initial=0.0)
    # The small constants allow for rounding errors where the expected value is zero.
    allowed = share * sizes + 1e-9 if each else share * scale + 1e-12
    with np.errstate(invalid="ignore", over="ignore"):
        is_near = np.abs(given - wanted) <= allowed
    is_equal = given == wanted  # two equal infinities are not near, because their difference is NaN
    are_both_nan = np.isnan(given) & np.isnan(wanted)
    return bool((is_near | is_equal | are_both_nan).all())


def _as_numbers(value: Any) -> np.ndarray | None:
    try:
        array = np.asarray(value)
        return array.astype(float).squeeze() if array.dtype.kind in "biufO" else None
    except (TypeError, ValueError, OverflowError):
        return None
