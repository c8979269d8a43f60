"""The controls of a demo, as plain values. `widget` shows them in a notebook, and `page` on the website."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from .._validation import as_number, check_choice
from ..errors import GraspError

_Value = TypeVar("_Value")


class Control:
    """Something that a reader can operate, with a ``description`` that names it on the screen."""

    def __init__(self, description: str) -> None:
        self.description = description
        #: Called in order after each change.
        self.listeners: list[Callable[[], object]] = []
        #: Whether it belongs to a MuJoCo simulation, which the website cannot run.
        self.needs_mujoco = False

    def _tell_listeners(self) -> None:
        for listener in self.listeners:
            listener()


class _Setting(Control, Generic[_Value]):
    def __init__(self, description: str, value: _Value) -> None:
        super().__init__(description)
        self._value = value

    @property
    def value(self) -> _Value:
        return self._value

    @value.setter
    def value(self, value: _Value) -> None:
        old = self._value
        self._value = self._accepted(value)
        if self._value != old:
            self._tell_listeners()

    def _accepted(self, value: _Value) -> _Value:
        raise NotImplementedError


class Slider(_Setting[float]):
    """A number in a range. A starting value outside the range is refused, and a later one is clipped."""

    def __init__(self, description: str, value: float, low: float, high: float, step: float) -> None:
        if not low <= as_number(value, description) <= high:
            raise GraspError(
                f"In this demo, {description} runs from {low:g} to {high:g}. Start there, not at {value:g}."
            )
        super().__init__(description, float(value))
        self.min, self.max, self.step = float(low), float(high), float(step)
        #: Whether the demo follows a drag, or waits until the slider is let go.
        self.continuous_update = True

    @property
    def decimals(self) -> int:
        if self.step < 0.1:
            return 2
        if self.step < 1:
            return 1
        return 0

    def _accepted(self, value: float) -> float:
        return min(max(as_number(value, self.description), self.min), self.max)


class Menu(_Setting[str]):
    """One choice among some ``options``."""

    def __init__(self, description: str, options: Sequence[str], value: str) -> None:
        super().__init__(description, value)
        self.options = tuple(options)
        self.is_hidden = False

    def _accepted(self, value: str) -> str:
        check_choice(value, self.description, self.options)
        return value


class Button(Control):
    """Calls its ``action`` when it is pressed. The demo then redraws."""

    def __init__(self, description: str, action: Callable[[], object]) -> None:
        super().__init__(description)
        self.action = action


class Embedded(Control):
    """An ipywidget among the controls of a demo that runs only in a notebook."""

    def __init__(self, widget: Any) -> None:
        super().__init__("")
        self.widget = widget
        if widget.has_trait("value"):
            widget.observe(lambda _: self._tell_listeners(), "value")
