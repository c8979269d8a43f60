"""The three ways in which a call can fail: bad input, no answer, and a solver that gave up."""

from __future__ import annotations

from typing import Any, Protocol


class GraspError(ValueError):
    """The base of this library's errors. Raised directly, it means bad input. The message says what to do."""


class UnknownOptionError(GraspError, TypeError):
    """A keyword that the function does not have. Also a TypeError, as Python would raise."""


class SolverError(GraspError):
    """A numerical method gave up. This says nothing about the grasp: an answer may well exist."""


class Proof(Protocol):
    """Evidence that can be checked by plain arithmetic, without the solver that found it."""

    def verify(self) -> bool: ...


class Infeasible(GraspError):
    """No contact forces can do what was asked. It is raised only with a proof that has been checked.

    Attributes
    ----------
    message : str
    proof
        From `contact_forces`, a motion that the contacts cannot stop: see its ``twist`` and its ``blame``.
    """

    def __init__(self, message: str, proof: Proof) -> None:
        super().__init__(message)
        self.message = message
        self.proof: Any = proof

    def verify(self) -> bool:
        """Check the proof again."""
        return self.proof.verify()

    def __reduce__(self) -> tuple[type, tuple[str, Proof]]:
        return type(self), (self.message, self.proof)
