"""`simulate`, 10,000 runs."""

import ctypes
import random
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import gtlib as gt
from benchmarks.timing import COLUMNS as COLUMNS
from benchmarks.timing import compared, seconds

RUNS, PYTHON_RUNS = 10_000, 20
INPUTS = {
    "hard, k = 8": (2, partial(gt.hard_tree, 8)),
    "random, p = 0.382, k = 8": (2, partial(gt.random_tree, 8, p=0.382)),
    "random, p = 0.5, k = 8": (2, partial(gt.random_tree, 8)),
    "random, p = 0.382, k = 4": (2, partial(gt.random_tree, 4, p=0.382)),
    "hard, d = 5, k = 4": (5, partial(gt.hard_tree, 4, 5)),
    "random, p = 0.318, d = 3, k = 5": (3, partial(gt.random_tree, 5, 3, p=0.318)),
    "random, p = 0.245, d = 5, k = 4": (5, partial(gt.random_tree, 4, 5, p=0.245)),
}


def in_python(node, deciding=0):
    if type(node) is int:
        return node
    for child in random.sample(node, len(node)):
        if in_python(child, 1 - deciding) == deciding:
            return deciding
    return 1 - deciding


def race(name, d, make_tree, in_c):
    row, costs = np.array(gt.leaves(make_tree(seed=1)), np.int8), np.empty(RUNS, np.int64)
    nested = row.reshape([d] * round(np.log(len(row)) / np.log(d))).tolist()
    fresh = [make_tree(seed=1) for _ in range(3)]
    ours, c, python = seconds(
        lambda: gt.simulate(gt.randomized, fresh.pop(), RUNS),
        lambda: in_c(row.ctypes, len(row), d, RUNS, costs.ctypes),
        lambda: [in_python(nested) for _ in range(PYTHON_RUNS)],
        rounds=3,
    )
    exact = gt.expected_cost(gt.randomized, make_tree(seed=1))
    assert abs(costs.mean() - exact) < 5 * costs.std() / RUNS**0.5, "C runs another algorithm"
    yield compared(name, ours, "C recursion", c)
    yield compared("", ours, "Python recursion", python * RUNS / PYTHON_RUNS)


def rows():
    with tempfile.TemporaryDirectory() as folder:
        source, library = Path(__file__).with_name("recursion.c"), f"{folder}/recursion.so"
        subprocess.run(["cc", "-O3", "-shared", "-fPIC", source, "-o", library], check=True)
        for name, (d, make_tree) in INPUTS.items():
            yield from race(name, d, make_tree, ctypes.CDLL(library).simulate)
