"""A demo in a notebook: ipywidgets that mirror its controls, a canvas, and a still picture."""

import functools
import types
from collections.abc import Callable, Sequence
from typing import Any

import ipywidgets as widgets
import traitlets
from matplotlib.patches import Rectangle

from ..plots.drawing import DPI
from ..plots.palette import color
from ..plots.scene import Picture
from ..plots.still import Still, draw_picture
from .canvas import STILL_NOTICE, Canvas
from .controls import Button, Control, Embedded, Menu, Slider
from .demo import Demo
from .film import FRAME_MS, Film

_NOTICE_HEIGHT = 30


class DemoWidget(Demo, widgets.VBox):
    """Shows a demo as one output. The plain controls hold the state, and each widget follows its control."""

    def __init__(self, *rows: Sequence[Control]) -> None:
        self._canvas = Canvas()
        self._canvas.on_msg(self._on_message)
        Demo.__init__(self, *rows)
        self._widgets = {control: self._widget_for(control) for control in self.controls}
        self._refresh_widgets()
        bars = [
            widgets.HBox(
                [self._widgets[control] for control in row],
                layout={"flex_flow": "row wrap"},
                _dom_classes=["ge-controls"],
            )
            for row in rows
        ]
        widgets.VBox.__init__(self, [*bars, self._canvas], _dom_classes=["ge-demo"])

    def update(self, change: Callable[[], object] = lambda: None) -> None:
        super().update(change)
        self._refresh_widgets()

    def _draw(self, picture: Picture) -> None:
        self._canvas.show(picture)

    def _on_message(self, _canvas: Canvas, event: dict[str, Any], _buffers: object) -> None:
        self._follow_event(event)
        self._canvas.send("ready")

    def _widget_for(self, control: Control) -> widgets.Widget:
        match control:
            case Slider() | Menu():
                widget = _slider_widget(control) if isinstance(control, Slider) else _menu_widget(control)
                self._listen(widget, "value", lambda value: setattr(control, "value", value))
            case Button():
                widget = widgets.Button(layout={"width": "auto", "min_width": "90px"})
                widget.on_click(lambda _: self.update(control.action))
            case Film():
                # It only counts frames: a Play widget that has reached its end will not start again.
                widget = widgets.Play(max=10**9, interval=FRAME_MS, show_repeat=False)
                self._listen(widget, "playing", lambda is_on: control.play() if is_on else control.pause())
                # The stop button sets the count back to 0.
                self._listen(widget, "value", lambda count: control.advance() if count else control.rewind())
            case Embedded():
                widget = control.widget
        return widget

    def _listen(self, widget: widgets.Widget, trait: str, react: Callable[[Any], object]) -> None:
        def follow(change: Any) -> None:
            if not self._is_refreshing:  # so the change is the reader's
                self.update(lambda: react(change.new))

        widget.observe(follow, trait)

    def _refresh_widgets(self) -> None:
        self._is_refreshing = True
        try:
            for control, widget in self._widgets.items():
                for trait, value in _traits(control).items():
                    if getattr(widget, trait) != value:
                        setattr(widget, trait, value)
                if isinstance(control, Menu):
                    widget.layout.display = "none" if control.is_hidden else None
        finally:
            self._is_refreshing = False

    def _still_picture(self) -> Picture:
        return self._shown

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = _still_with_notice(self._still_picture())._repr_mimebundle_(**options)
        return super()._repr_mimebundle_(**options) | data, metadata


@functools.cache
def as_widget(demo: type) -> type[DemoWidget]:
    """The subclass of a demo that is also a widget. It has the demo's name, arguments and attributes."""
    if demo is Demo:
        return DemoWidget
    if issubclass(demo, DemoWidget):
        return demo
    names = {"__doc__": demo.__doc__, "__module__": demo.__module__}
    bases = (demo, as_widget(demo.__bases__[0]))
    return types.new_class(demo.__name__, bases, exec_body=lambda body: body.update(names))


def _traits(control: Control) -> dict[str, Any]:
    """What a demo may change about a control, under the names that its widget has for them."""
    match control:
        case Slider():
            return {"value": control.value}
        case Menu():
            return {"options": control.options, "value": control.value}
        case Button():
            return {"description": control.description}
        case Film():
            return {"playing": control.playing}
    return {}


class _Slider(widgets.FloatSlider):
    # An echo of each value would delay every redraw. It only keeps several browsers on one kernel in step.
    value = traitlets.CFloat(0.0).tag(sync=True, echo_update=False)


def _slider_widget(slider: Slider) -> widgets.FloatSlider:
    return _Slider(
        slider.value,
        min=slider.min,
        max=slider.max,
        step=slider.step,
        description=slider.description,
        continuous_update=slider.continuous_update,
        readout_format=f".{slider.decimals}f",
        style={"description_width": "initial"},
        layout={"width": f"{220 + 7 * len(slider.description)}px"},
    )


def _menu_widget(menu: Menu) -> widgets.Dropdown:
    return widgets.Dropdown(
        options=menu.options,
        value=menu.value,
        description=menu.description,
        style={"description_width": "initial"},
        layout={"width": "max-content", "max_width": "420px", "margin": "2px 14px 2px 2px"},
    )


def _still_with_notice(picture: Picture) -> Still:
    """The picture under a strip that says how to start the live demo."""
    figure = draw_picture(picture)
    old_height = figure.get_figheight()
    figure.set_figheight(old_height + _NOTICE_HEIGHT / DPI)
    share = old_height / figure.get_figheight()
    for ax in figure.axes:
        left, bottom, width, height = ax.get_position(original=True).bounds
        ax.set_position((left, share * bottom, width, share * height))
    for text in figure.texts:
        text.set_y(share * text.get_position()[1])
    figure.add_artist(Rectangle((0, share), 1, 1 - share, color=color("grid"), linewidth=0))
    figure.text(0.5, (1 + share) / 2, STILL_NOTICE, color=color("ink"), size=13, ha="center", va="center")
    return Still(figure, picture.alt)
