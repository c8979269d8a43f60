"""A digest of each generator's problems. `python -m tests.problems.pins` adds those of new generators."""

import hashlib
import json
from pathlib import Path

import numpy as np

from grasp_edu.problems import generators
from tests.problems.samples import problems

PINS = Path(__file__).with_name("pins.json")


def digest(name):
    """Of the givens alone, so that the wording is free to improve."""
    givens = [
        [
            [word if isinstance(word, str) else f"{word:z.6f}" for word in np.ravel(value).tolist()]
            for value in row
        ]
        for row in (problem.givens.values() for problem in problems(name, 300))
    ]
    return hashlib.sha256(json.dumps(givens).encode()).hexdigest()[:16]


def pin(name):
    return f"{digest(name)}: {problems(name)[0].answer_text}"


def stored():
    return json.loads(PINS.read_text(encoding="utf-8"))


if __name__ == "__main__":
    pins = {name: stored().get(name) or pin(name) for name in generators()}
    PINS.write_text(json.dumps(pins, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
