"""Seeding the random generators, so that one file always earns one mark."""

import random
from typing import Any

import numpy as np

_seed_as_told = random.Random.seed
#: Stands in for the system's entropy, when a generator is made with no seed.
_ENTROPY = random.Random(0)
_seed_module_as_told = random.seed


def seed_everything() -> None:
    _ENTROPY.seed(0)
    random.seed(0)
    np.random.seed(0)  # noqa: NPY002
    # NumPy has no public way to do this for all its generators. test_seeds.py fails if it stops working.
    np.random.bit_generator.randbits = _ENTROPY.getrandbits  # type: ignore[attr-defined]
    random.Random.seed = _seed  # type: ignore[method-assign, assignment]
    random.seed = _seed_module


def _seed(self: random.Random, a: Any = None, version: int = 2) -> None:
    _seed_as_told(self, _ENTROPY.getrandbits(128) if a is None else a, version)


def _seed_module(a: Any = None, version: int = 2) -> None:
    _seed_module_as_told(_ENTROPY.getrandbits(128) if a is None else a, version)
