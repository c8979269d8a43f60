"""Planning on what two depth cameras see, and the true part's verdict."""

import contextlib
import io
from dataclasses import replace

import numpy as np

from .._validation import Floats, explains_options
from ..planning import Camera, Gripper, Picks, TooFewPoses, parallel_jaw
from ..planning.learning import MU, judge
from ..plots.picks import picks_scene
from ..plots.scene import Picture, Scene
from ..shapes import Cloud, Solid, parts
from ..shapes.modelling import as_mesh
from .controls import Slider
from .demo import Demo
from .figures.cameras import hidden_space

_POSES = 20
#: From the part to each camera, in metres.
_DISTANCE = 0.45
# The viewer stands to one side of the first camera, where both the seen and the hidden side show.
_YAW, _PITCH = 0.5, 0.6


class CameraDemo(Demo):
    """Plan on two noisy views of a part that stands on a table. The default part is a bottle.

    ``apart`` is the angle between the cameras and ``elevation`` their angle above the table, both in degrees.
    ``noise`` is in millimetres at 0.5 m.
    """

    why_not_live = "This demo plans on a mesh with SciPy and trimesh, which this website cannot run."

    @explains_options
    def __init__(
        self,
        part: Solid | None = None,
        apart: float = 0,
        noise: float = 1,
        neighbours: int = 20,
        elevation: float = 30,
    ) -> None:
        self.part = parts.bottle(0.06, 0.13) if part is None else as_mesh(part, "CameraDemo")
        self.apart = Slider("Cameras apart (°)", apart, 0, 180, 30)
        self.elevation = Slider("Elevation (°)", elevation, 30, 75, 15)
        self.noise = Slider("Noise (mm)", noise, 0, 4, 0.5)
        self.neighbours = Slider("Neighbours", neighbours, 4, 60, 4)
        controls = [self.apart, self.elevation, self.noise, self.neighbours]
        for control in controls:
            control.continuous_update = False  # every new value needs a new search
        super().__init__(controls)

    def picture(self) -> Picture:
        with contextlib.redirect_stderr(io.StringIO()):  # a progress bar would land outside the demo
            return self._planned_picture()

    def _planned_picture(self) -> Picture:
        first, second = self._view(0, seed=0), self._view(self.apart.value, seed=1)
        cloud = first.merged(second)
        table = float(self.part.vertices[:, 2].min())
        cut = hidden_space(cloud, self.part, "What may be solid")

        def scene(body: Solid | Cloud, title: str, pick: Picks | None, name: str = "") -> Scene:
            names = [name] if pick else None
            return picks_scene(
                body, pick, names=names, table=table, yaw=_YAW, pitch=_PITCH, title=title, size=(340, 300)
            )

        try:
            picks = parallel_jaw(cloud, Gripper(), MU, _POSES, table=table)
        except TooFewPoses as shortfall:
            if shortfall.picks is None:
                seen = scene(cloud, "What was seen", pick=None)
                return Picture([seen, cut], "No pose was found.", str(shortfall), "open")
            picks = shortfall.picks

        clear, scores = judge(self.part, picks)
        truth = scene(self.part, "The truth", replace(picks, scores=scores)[0], "true")
        headline = f"The first choice has a true lift score of {scores[0]:.2f}."
        caption = (
            f"Of the {len(picks)} poses, {(~clear).sum()} would hit the part. "
            f"The median error of the normals is {np.median(self._normal_errors(first)):.0f}°, "
            f"and the friction cone's half-angle is {np.degrees(np.arctan(MU)):.0f}°."
        )
        return Picture(
            [scene(cloud, "What was seen", picks[0], "estimated"), cut, truth],
            headline if clear[0] else "The first choice hits the part.",
            caption,
            _tone_of(scores[0]),
        )

    def _view(self, degrees_round: float, seed: int) -> Cloud:
        bearing, slope = 0.1 + np.radians(degrees_round), np.radians(self.elevation.value)
        outward = np.array([np.cos(slope) * np.cos(bearing), np.cos(slope) * np.sin(bearing), np.sin(slope)])
        camera = Camera(self.part.centroid + _DISTANCE * outward, self.part.centroid)
        depth = camera.render(self.part, self.noise.value / 1000, seed)
        return camera.cloud(depth, round(self.neighbours.value))

    def _normal_errors(self, view: Cloud) -> Floats:
        """For every third point, the angle in degrees between its estimated normal and the true one."""
        points, normals = view.points[::3], np.asarray(view.normals)[::3]
        starts = np.tile(view.views[0].position, (len(points), 1))
        rays, _, true_normals = self.part._surface.first_hits(starts, points - starts)
        cosines = (normals[rays] * true_normals).sum(axis=1)
        return np.degrees(np.arccos(cosines.clip(-1, 1)))


def _tone_of(lift_score: float) -> str:
    if lift_score >= 0.6:
        return "closed"
    if lift_score >= 0.2:
        return "marginal"
    return "open"
