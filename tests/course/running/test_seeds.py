"""One file always earns one mark, whichever random generator it uses."""

from grasp_edu.course.running.sandbox import ResourceLimits, Sandbox
from tests.course.running.test_processes import running

UNSEEDED = [
    "print(random.random())",
    "random.seed(); print(random.random())",
    "print(random.Random().random())",
    "print(np.random.rand())",
    "np.random.seed(); print(np.random.rand())",
    "print(np.random.default_rng().random())",
    "print(np.random.RandomState().rand())",
    "print(np.random.Generator(np.random.Philox()).random())",
]
SEEDED = "random.seed(5); assert random.random() == random.Random(5).random() == 0.6229016948897019"


def test_generators_with_no_seed_give_the_same_numbers_in_every_run(tmp_path):
    """This also pins `randbits`, the private name through which NumPy asks the system for entropy."""
    with running(Sandbox(ResourceLimits(20), None, tmp_path)) as run:
        first, second = (run("import random, numpy as np", *UNSEEDED * 2, SEEDED) for _ in range(2))
    assert [outcome.error for outcome in first if outcome.error] == []
    numbers = [outcome.printed for outcome in first[1:-1]]
    assert numbers == [outcome.printed for outcome in second[1:-1]]
    assert len(set(numbers)) == len(numbers)
