"""Settings that shorten pytest's start. They must be made before its other plugins load."""

import gc
import sys

# As in the grasp-edu command: jsonschema is slow to load this check of a format that Jupyter never uses.
sys.modules.setdefault("rfc3987_syntax", None)
# By default, the garbage collector would go through every collected test and module again and again.
gc.set_threshold(10_000)
