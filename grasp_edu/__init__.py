"""How robot fingers and fixtures hold things: the library behind the grasp-edu course.

docs/reference/conventions.md fixes the units, signs and orderings that every function shares.
"""

from . import shapes
from .analysis.antipodal import is_antipodal, least_friction
from .analysis.closure import Verdict, force_closure, form_closure
from .analysis.escape import EscapeRegion, escape_region
from .analysis.forces import ContactForces, contact_forces, internal_forces
from .analysis.grasp import Grasp
from .analysis.matrix import grasp_matrix
from .analysis.quality import epsilon, epsilon_bounds, hull_volume, min_singular_value, task_quality
from .analysis.statistics import Estimate
from .analysis.wrenches import primitive_wrenches
from .convex import hull_margin
from .errors import GraspError, Infeasible, SolverError
from .shapes.robustness import closure_probability, perturbed_grasps

__all__ = [
    "ContactForces",
    "EscapeRegion",
    "Estimate",
    "Grasp",
    "GraspError",
    "Infeasible",
    "SolverError",
    "Verdict",
    "closure_probability",
    "contact_forces",
    "epsilon",
    "epsilon_bounds",
    "escape_region",
    "force_closure",
    "form_closure",
    "grasp_matrix",
    "hull_margin",
    "hull_volume",
    "internal_forces",
    "is_antipodal",
    "least_friction",
    "min_singular_value",
    "perturbed_grasps",
    "primitive_wrenches",
    "shapes",
    "task_quality",
]
