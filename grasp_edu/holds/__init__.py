"""What frictionless contacts do to a part: locate it, hold it, cage it, or leave it some play.

Every function here ignores a grasp's friction.
"""

from .cage import cage_area
from .coupling import maxwell_coupling
from .curvature import CurvatureTest, curvature_test, penetration
from .fit import Seat, fit_conditions, seat
from .gallery import GALLERY, Arrangement, arrangement, dovetail
from .motions import clamp_holds, contact_rows
from .poses import PoseSet, pose_set
from .rates import fit_rate, hold_rate
from .report import Answers, four_questions
from .touching import contacts_between

__all__ = [
    "GALLERY",
    "Answers",
    "Arrangement",
    "CurvatureTest",
    "PoseSet",
    "Seat",
    "arrangement",
    "cage_area",
    "clamp_holds",
    "contact_rows",
    "contacts_between",
    "curvature_test",
    "dovetail",
    "fit_conditions",
    "fit_rate",
    "four_questions",
    "hold_rate",
    "maxwell_coupling",
    "penetration",
    "pose_set",
    "seat",
]
