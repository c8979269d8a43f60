"""What happens next: grasps and catches, tried in the MuJoCo physics engine.

No outcome here comes from the course's own analysis, so the two can be compared.
docs/explanation/simulation.md gives the model and its limits.
"""

from .berthing import Catch, catch
from .experiments import lift, slip_load, squeeze
from .picking import pick_up
from .trial import Trial

__all__ = ["Catch", "Trial", "catch", "lift", "pick_up", "slip_load", "squeeze"]
