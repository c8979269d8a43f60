"""Play, pause and scrub, for a demo that shows a simulated motion."""

from .controls import Control, Slider

FRAME_MS = 70
_PERCENT_A_FRAME = 2


class Film(Control):
    """A player that drives a slider, ``progress``, from 0 to 100. The demo draws from the slider alone."""

    def __init__(self, progress: float) -> None:
        super().__init__("Play")
        self.progress = Slider("Scrub (%)", progress, 0, 100, 1)
        self.playing = False
        self.needs_mujoco = self.progress.needs_mujoco = True

    def play(self) -> None:
        self.playing = True
        if self.progress.value == 100:
            self.progress.value = 0

    def pause(self) -> None:
        self.playing = False

    def rewind(self) -> None:
        self.playing = False
        self.progress.value = 0

    def advance(self) -> None:
        """Go to the next frame. One that arrives just after a pause is ignored."""
        if self.playing:
            self.playing = self.progress.value + _PERCENT_A_FRAME < 100
            self.progress.value += _PERCENT_A_FRAME
