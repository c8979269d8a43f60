"""Force closure and form closure, each with a proof."""

from __future__ import annotations

from collections.abc import Callable
from functools import cached_property
from typing import Any, NoReturn

import numpy as np
from numpy.typing import ArrayLike

from .._progress import blocks
from .._validation import Floats, as_floats, explains_options, read_only
from ..convex import TOLERANCE, batch, cancelling_weights, locate_origin
from ..convex.margin import Location, check_size
from ..errors import GraspError
from .batches import WrenchRows
from .grasp import Grasp, check_grasp
from .round_closure import Index, RoundCones
from .wrenches import as_edges, normal_wrenches, primitive_wrenches

# The status for each sign of the margin: -1, 0 and 1.
_STATUSES = np.array(["open", "marginal", "closed"])
_MEANINGS = {
    "closed": "the contacts can balance a load in any direction",
    "marginal": "the origin is on the hull's boundary, so some load cannot be balanced",
    "open": "the origin is outside the hull, so some load cannot be balanced",
}


class Verdict:
    """Whether some wrenches surround the origin, and the proof. It is true only if closed.

    `force_closure` and `form_closure` make one. Each part is computed when it is first asked for,
    so a large batch pays for no margin or proof that goes unused. Lesson 04 explains both proofs.

    Parameters
    ----------
    rows : (..., m, 3) or (..., m, 6) array
        One scaled wrench a row. Leading axes make a batch.

    Examples
    --------
    >>> Verdict([[1, 0, 0], [0, 1, 0]]).escape.round(3).tolist()
    [0.707, 0.707, 0.0]
    """

    _rows: Floats | WrenchRows
    _shape: tuple[int, ...]

    def __init__(self, rows: ArrayLike | WrenchRows) -> None:
        if isinstance(rows, WrenchRows):
            self.__dict__.update(_rows=rows, _shape=rows.grasp.batch_shape + rows.shape)
            return
        rows = as_floats(rows, "rows")
        if rows.ndim < 2 or 0 in rows.shape[-2:]:
            raise GraspError(f"Give one row for each wrench, not an array of shape {rows.shape}.")
        check_size(*rows.shape[-2:])
        self.__dict__.update(_rows=rows, _shape=rows.shape)

    @cached_property
    def wrenches(self) -> Floats:
        """The ``(..., m, 3 or 6)`` rows to which the margin and the weights refer.

        For round cones they are the edges of 8-edge pyramids inside the cones. Where the usual pyramids
        would give another verdict, each is turned about its normal so that it holds the forces of the proof.
        """
        return read_only(self._rows.whole() if isinstance(self._rows, WrenchRows) else self._rows)

    @property
    def rows(self) -> Floats:
        """`wrenches`, under the name that the constructor gives them."""
        return self.wrenches

    @property
    def closed(self) -> Any:
        """A bool, or an array of them for a batch."""
        return self._sign > 0

    @property
    def status(self) -> Any:
        """``"closed"``, ``"marginal"`` or ``"open"``, or an array of them for a batch."""
        signs = np.asarray(self._sign, dtype=int)
        words = _STATUSES[signs + 1]
        return words if self._is_batch else str(words)

    @cached_property
    def margin(self) -> Any:
        """The signed distance from the origin to the boundary of the rows' hull.

        For round cones it is a lower bound, with the sign of the verdict. It equals ε if ε has that sign.
        """
        if isinstance(self._rows, RoundCones):
            margins = self._rows.margins()
            return read_only(margins) if self._is_batch else float(margins)
        if self._is_batch:
            return read_only(self._measure(batch.margins, exact=True))
        return self._location.margin

    @cached_property
    def weakest(self) -> Floats:
        """The unit direction along which the rows reach least far: ``max(wrenches @ weakest) == margin``.

        The load that is hardest to resist points the opposite way.
        """
        if self._is_batch:
            directions = self._each(self._weakest_of, wanted=True, size=self._shape[-1])
        else:
            directions = self._location.direction
        return read_only(np.where(np.abs(directions) < 1e-14, 0.0, directions))

    @cached_property
    def weights(self) -> Any:
        """The proof of closure: weights > 0 that sum to 1, with ``weights @ wrenches == 0``.

        A grasp that is not closed has None, or a row of NaN in a batch.
        """
        weights = self._each(self._weights_of, wanted=self.closed, size=self._shape[-2])
        return read_only(weights) if self._is_batch or self.closed else None

    @cached_property
    def escape(self) -> Any:
        """The proof that a grasp is not closed: a unit twist with ``wrenches @ escape >= 0``.

        No force in any cone resists this motion. Its angular part is the angular velocity times the grasp's
        ``length``. A closed grasp has None, or a row of NaN in a batch.
        """
        if not self._is_batch:
            return None if self.closed else read_only(self._escape_of(()))
        return read_only(self._each(self._escape_of, wanted=~self.closed, size=self._shape[-1]))

    def verify(self) -> bool:
        """Check the proof by plain arithmetic, for every grasp in a batch."""
        for index in np.ndindex(self.wrenches.shape[:-2]):
            is_closed = np.asarray(self.closed)[index]
            is_proved = self._weights_are_valid(index) if is_closed else self._escape_is_valid(index)
            if not is_proved:
                return False
        return True

    def _weights_are_valid(self, index: Index) -> bool:
        """The rows must span the whole wrench space, and cancel with positive weights."""
        rows, weights = self.wrenches[index], self.weights[index]
        sizes = np.abs(rows).max(axis=0)  # the rank must not depend on the unit of the moments
        spans = sizes.all() and np.linalg.matrix_rank(rows / sizes) == rows.shape[1]
        return bool(spans and weights.min() > 0 and np.linalg.norm(weights @ rows) <= _slack(rows))

    def _escape_is_valid(self, index: Index) -> bool:
        """The escape must be a unit twist against which no contact force does work."""
        rows, escape = self.wrenches[index], self.escape[index]
        if isinstance(self._rows, RoundCones):
            is_free = self._rows.allows(index, escape)
        else:
            is_free = (rows @ escape).min() >= -_slack(rows)
        return bool(np.isclose(np.linalg.norm(escape), 1) and is_free)

    @property
    def _is_batch(self) -> bool:
        return len(self._shape) > 2

    @cached_property
    def _location(self) -> Location:
        return locate_origin(self.wrenches)

    @cached_property
    def _sign(self) -> Any:
        if isinstance(self._rows, RoundCones):
            return self._rows.signs if self._is_batch else float(self._rows.signs)
        return self._measure(batch.signs, exact=False) if self._is_batch else float(np.sign(self.margin))

    def _measure(self, function: Callable[[Floats], Floats], exact: bool) -> Floats:
        if isinstance(self._rows, WrenchRows):
            return self._rows.measure(function, exact=exact)
        return batch.in_blocks(function, self._rows, exact)

    def _each(self, prove: Callable[[Index], Floats], wanted: Any, size: int) -> Floats:
        """A proof for each wanted grasp, and NaN for the others."""
        shape = self._shape[:-2]
        chosen = np.argwhere(np.broadcast_to(wanted, shape))
        proofs = np.full((*shape, size), np.nan)
        for block in blocks(len(chosen), 16, "proofs"):
            for index in map(tuple, chosen[block]):
                proofs[index] = prove(index)
        return proofs

    def _weakest_of(self, index: Index) -> Floats:
        return locate_origin(self.wrenches[index]).direction if index else self.weakest

    def _weights_of(self, index: Index) -> Floats:
        rows = self.wrenches[index]
        if isinstance(self._rows, RoundCones):
            return self._rows.weights(index, rows)
        return cancelling_weights(rows)

    def _escape_of(self, index: Index) -> Floats:
        twist = 0.0 - self._weakest_of(index)  # a plain minus sign would turn 0.0 into -0.0
        return self._rows.escape(index, twist) if isinstance(self._rows, RoundCones) else twist

    def __setattr__(self, name: str, value: Any) -> NoReturn:
        raise AttributeError(
            "A Verdict cannot be changed. To get a different verdict, call force_closure on another grasp."
        )

    def __bool__(self) -> bool:
        if self._is_batch:
            raise GraspError("A batch has many verdicts. Use v.closed, v.closed.all() or v.closed.any().")
        return bool(self.closed)

    def __repr__(self) -> str:
        if self._is_batch:
            counts = ", ".join(f"{np.count_nonzero(self.status == word)} {word}" for word in _MEANINGS)
            return f"<Verdict: {counts}>"
        return f"<Verdict: {self.status}, margin {self.margin:.4g}: {_MEANINGS[self.status]}>"


def _slack(rows: Floats) -> float:
    """The rounding error that a proof about these rows may have."""
    return 2 * TOLERANCE * np.linalg.norm(rows, axis=1).max()


@explains_options
def force_closure(g: Grasp, edges: int | str = "round") -> Verdict:
    """Decide whether forces inside the friction cones can balance every load.

    They can if the origin is strictly inside the hull of the primitive wrenches.

    Lesson 04 derives the test, and lesson 08 takes it into space.

    Parameters
    ----------
    g : Grasp
        One grasp, or a batch.
    edges : "round" or int
        In space, Coulomb's round cones, or pyramids inside them with this many edges. Pyramids can call a
        closed grasp open, but never the reverse.

    Returns
    -------
    Verdict
        True if closed. It has a ``status``, a ``margin`` and a proof.

    Examples
    --------
    >>> force_closure(Grasp([[-1, 0], [1, 0]], [[1, 0], [-1, 0]], mu=0.5)).status
    'closed'
    """
    check_grasp(g, "force_closure")
    edges = as_edges(edges, g)
    if isinstance(edges, str):
        return Verdict(RoundCones(g))
    if g.batch_shape:
        return Verdict(WrenchRows(g, edges))

    wrenches = primitive_wrenches(g, edges)  # one row for each edge of each friction cone
    return Verdict(wrenches)  # is the origin strictly inside their hull?


@explains_options
def form_closure(g: Grasp) -> Verdict:
    """Decide whether the contacts block every motion without friction, to first order.

    Lesson 06: they do if the origin is strictly inside the hull of the normals' wrenches.

    Parameters
    ----------
    g : Grasp
        One grasp, or a batch. Its friction is ignored.

    Returns
    -------
    Verdict
        True if closed. It has a ``status``, a ``margin`` and a proof.

    Examples
    --------
    >>> form_closure(Grasp([[-1, 0], [1, 0]], [[1, 0], [-1, 0]], mu=0.5)).status
    'marginal'
    """
    check_grasp(g, "form_closure")
    if g.batch_shape:
        return Verdict(WrenchRows(g, friction=False))

    wrenches = normal_wrenches(g)  # without friction, each cone shrinks to its normal
    return Verdict(wrenches)  # is the origin strictly inside their hull?
