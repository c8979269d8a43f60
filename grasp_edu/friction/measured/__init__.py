"""Pushes that a real robot made, and how well the friction models predict them.

The logs are from Zhou, Paolini, Bagnell and Mason, "A convex polynomial force-motion model for planar
sliding: identification and application" (2016), at Carnegie Mellon University. They are under the
Apache 2.0 licence, and are not part of this package. `fetch_logs` downloads them from
``robinzhoucmu/MLab_EXP`` on GitHub, or finds them in a folder. The download has been tested only against a
local server.
"""

from .comparison import LENGTH, angles_between, measure, prediction_errors
from .logs import LoggedPush, read_log
from .sources import EXPERIMENTS, TRIANGLE, Experiment, fetch_logs

__all__ = [
    "EXPERIMENTS",
    "LENGTH",
    "TRIANGLE",
    "Experiment",
    "LoggedPush",
    "angles_between",
    "fetch_logs",
    "measure",
    "prediction_errors",
    "read_log",
]
