"""The term project. `start` makes a student's job, and each check tests one claim about it.

No check here can compute the loads of step 2 or the hardware of step 5. For those steps, a student's check
tests the form, and the marker's also judges the values, with the files in solutions/project/feedback/.
"""

from .contacts import check_cap, check_contacts
from .forces import check_forces
from .loads import check_loads
from .robustness import check_chances, check_robust
from .shaking import check_outcomes, check_shake
from .sizes import check_sizes
from .starting import start

__all__ = [
    "check_cap",
    "check_chances",
    "check_contacts",
    "check_forces",
    "check_loads",
    "check_outcomes",
    "check_robust",
    "check_shake",
    "check_sizes",
    "start",
]
