"""The controls that say which part is on show: one of the course's, or one that was uploaded."""

from dataclasses import astuple
from typing import Any

import ipywidgets as widgets
import numpy as np

from ..._validation import Floats, brief, check_choice
from ...errors import GraspError
from ...shapes import Cloud, Solid
from ...shapes.modelling import as_mesh
from ...shapes.parts import PARTS
from ..controls import Control, Embedded, Menu
from .kept import AnswerNeeded, KeptFile, UploadFolder
from .upload import Upload

# The quarter turns about x and y that bring each of the file's axes upright.
_TURNS = {"z": (0, 0), "−z": (2, 0), "y": (1, 0), "−y": (-1, 0), "x": (0, -1), "−x": (0, 1)}
_NO_CHOICE = "choose…"
_GIVEN = "your part"


class Choice:
    """A menu for something that a file does not say. It is hidden until there is something to choose."""

    def __init__(self, name: str) -> None:
        self.menu = Menu(name, [_NO_CHOICE], _NO_CHOICE)
        self.offer({}, None)

    @property
    def chosen(self) -> Any:
        return self._values.get(self.menu.value)

    def offer(self, descriptions: dict[Any, str], chosen: Any) -> None:
        labels = {value: f"{value}: {description}" for value, description in descriptions.items()}
        self._values = {label: value for value, label in labels.items()}
        self.menu.options = (_NO_CHOICE, *self._values)
        self.menu.value = labels.get(chosen, _NO_CHOICE)
        self.menu.is_hidden = not labels


class Shelf:
    """The parts that can be chosen, and the controls that choose one and say how to read its file."""

    def __init__(self, part: str | Solid | Cloud) -> None:
        self._parts: dict[str, Solid | Cloud] = {name: make() for name, make in PARTS.items()}
        if isinstance(part, Solid | Cloud):
            self._parts[_GIVEN] = part
            part = _GIVEN
        elif not isinstance(part, str):
            raise GraspError(
                f"PickDemo takes a solid or a cloud, such as shapes.parts.mug(), not {brief(part)}. "
                "For a planar shape, use Playground, or give it a thickness with shape.extruded."
            )
        elif "." in part:
            raise GraspError(f"Load the file first: demos.PickDemo(shapes.load({part!r})).")
        check_choice(part, "part", self._parts)
        self._start = part
        self._folder = UploadFolder()
        self._files = self._folder.files()
        last = None if part == _GIVEN else self._folder.shown_instead_of(part)
        self.menu = Menu("Object", [*self._parts, *self._files], last if last in self._files else part)
        self.up_menu = Menu("Up", list(_TURNS), "z")
        self._bodies, self._units = Choice("Body"), Choice("Units")
        self._thickness = widgets.BoundedFloatText(
            0, min=0, max=1000, description="Thickness (mm)", style={"description_width": "initial"}
        )
        self._thickness.layout.width = "190px"
        # The part's name and all the choices, as `follow_controls` last saw them.
        self._name = ""
        self._state: tuple[Any, ...] = ()
        self._result: Solid | Cloud | GraspError
        self.follow_controls()

    @property
    def controls(self) -> list[Control]:
        return [self.menu, self.up_menu, self._bodies.menu, self._units.menu, Embedded(self._thickness)]

    @property
    def file(self) -> KeptFile | None:
        """The upload that is chosen under Object, if one is."""
        return self._files.get(self.menu.value)

    @property
    def part(self) -> Solid | Cloud:
        """The chosen part, stood up. Raises `AnswerNeeded` while a question about it is open."""
        if isinstance(self._result, GraspError):
            raise self._result
        return self._result

    @property
    def turn(self) -> Floats:
        """The rotation vector that stands the part up."""
        return np.pi / 2 * np.array([*_TURNS[self.up_menu.value], 0])

    def receive(self, upload: Upload) -> None:
        """Keep an uploaded file and choose it. One that holds no part is refused, and changes nothing."""
        upload.check()
        file = self._folder.store(upload)
        try:
            file.read()
        except AnswerNeeded:
            pass
        except GraspError:
            self._folder.discard(file)
            raise
        self._files[file.path.name] = file
        # The file counts as newly chosen, even if it replaces one of the same name.
        self._name = ""
        self._state = ()
        self.menu.options = (*self._parts, *self._files)
        self.menu.value = file.path.name

    def follow_controls(self) -> None:
        """Take the reader's answers from the controls, or show those of a part that is newly chosen."""
        file = self.file
        is_new = self.menu.value != self._name
        self._name = self.menu.value
        if is_new:
            self.up_menu.value = file.answers.up if file else "z"
        elif file:
            answers = file.answers
            # The sizes under Units were those of the body that was chosen before.
            answers.units = self._units.chosen if self._bodies.chosen == answers.body else None
            answers.body, answers.thickness = self._bodies.chosen, self._thickness.value
            answers.up = self.up_menu.value
        state = self._name, self.up_menu.value, file and astuple(file.answers)
        if state == self._state:
            return
        self._state = state
        try:
            self._result = _stood_up(file.read() if file else self._parts[self._name], self.turn)
        except GraspError as error:
            self._result = error
        self._show_answers(file)
        self._folder.remember(self._start, file)

    def _show_answers(self, file: KeptFile | None) -> None:
        if file is None:
            self._bodies.offer({}, chosen=None)
            self._units.offer({}, chosen=None)
            self._thickness.value = 0
        else:
            self._bodies.offer(file.bodies, file.answers.body)
            self._units.offer(file.sizes, file.answers.units)
            self._thickness.value = file.answers.thickness
        self._thickness.layout.display = "flex" if file and file.is_a_drawing else "none"


def _stood_up(part: Solid | Cloud, turn: Floats) -> Solid | Cloud:
    if not turn.any():
        return part
    return part.moved(turn) if isinstance(part, Cloud) else as_mesh(part, "PickDemo").moved(turn)
