"""Times wazir beside pyastar2d, tcod, scikit-image and scipy, and checks that the answers agree.

Each time runs from an array of costs to the answer, and is the best of several interleaved runs.
Each library gets the array in the form that it wants, which is made beforehand.
"""

import time
from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
import pyastar2d
import scipy.ndimage
import tcod.path
from numpy.typing import NDArray
from skimage.graph import MCP

import wazir

SIDE, WALLS, RUNS = 1000, 0.1, 11
START, GOAL = (0, 0), (SIDE - 1, SIDE - 1)
# tcod takes only whole numbers, whose sums must fit 32 bits.
TCOD_UNIT = 100_000

Floats = NDArray[np.float64]


def with_walls(costs: Floats, random: np.random.Generator) -> Floats:
    """The corners stay open."""
    walls = random.random(costs.shape) < WALLS
    walls[:3, :3] = walls[-3:, -3:] = False
    return np.where(walls, np.inf, costs)


def race(jobs: Mapping[str, Callable[[], Any]]) -> tuple[dict[str, float], dict[str, Any]]:
    """The milliseconds and the answer of each."""
    times, answers = dict.fromkeys(jobs, np.inf), {}
    for _ in range(RUNS):
        for name, job in jobs.items():
            began = time.perf_counter()
            answers[name] = job()
            times[name] = min(times[name], 1e3 * (time.perf_counter() - began))
    return times, answers


def paths(costs: Floats) -> dict[str, float]:
    weights = costs.astype(np.float32)
    times, answers = race(
        {
            "wazir": lambda: wazir.World(costs).path(START, GOAL).cells,
            "pyastar2d": lambda: pyastar2d.astar_path(weights, START, GOAL),
        }
    )
    ours, theirs = (sum(costs[row, col] for row, col in cells[1:]) for cells in answers.values())
    # pyastar2d adds in 32 bits, and so may miss the best path by a hair.
    np.testing.assert_allclose(ours, theirs, rtol=1e-6)
    return times


def distances(costs: Floats) -> dict[str, float]:
    unit = 1 if np.array_equal(costs, costs.round()) else TCOD_UNIT
    whole = np.where(np.isinf(costs), 0, (costs * unit).round()).astype(np.int32)

    def by_tcod() -> Any:
        found = tcod.path.maxarray(costs.shape)
        found[START] = 0
        return tcod.path.dijkstra2d(found, whole, 1, None, out=found)

    times, answers = race(
        {
            "wazir": lambda: wazir.World(costs).distances(START),
            "tcod": by_tcod,
            "scikit-image": lambda: MCP(costs, fully_connected=False).find_costs([START])[0],
        }
    )
    ours, unreached = answers["wazir"], answers["tcod"] == np.iinfo(np.int32).max
    # scikit-image pays for the start too.
    np.testing.assert_allclose(ours, answers["scikit-image"] - costs[START], rtol=1e-9)
    theirs = np.where(unreached, np.inf, answers["tcod"] / unit)
    np.testing.assert_allclose(ours, theirs, rtol=0 if unit == 1 else 1 / unit)
    return times


def regions(is_open: NDArray[np.bool_]) -> dict[str, float]:
    times, answers = race(
        {
            "wazir": lambda: wazir.World(is_open).regions().labels,
            "scipy": lambda: scipy.ndimage.label(is_open)[0],
        }
    )
    np.testing.assert_array_equal(*answers.values())
    return times


def show(kind: str, question: str, times: dict[str, float]) -> None:
    own = times.pop("wazir")
    for peer, took in times.items():
        row = [kind, question, f"{own:.0f}", peer, f"{took:.0f}", f"{took / own:.1f}x"]
        print("|", " | ".join(row), "|")


def main() -> None:
    random = np.random.default_rng(1)
    arrays = {
        "1 to 9": random.integers(1, 10, (SIDE, SIDE)).astype(np.float64),
        "floats": random.uniform(1, 9, (SIDE, SIDE)),
    }
    print("| Costs | Question | wazir, ms | Against | ms | Ratio |\n|---|---|---|---|---|---|")
    for kind, open_costs in arrays.items():
        costs = with_walls(open_costs, random)
        show(kind, "A path", paths(costs))
        show(kind, "Distances", distances(costs))
    for share in (0.3, 0.6, 0.9):
        is_open = random.random((2 * SIDE, 2 * SIDE)) < share
        show(f"{share:.0%} open", "Regions of 2000 x 2000", regions(is_open))


if __name__ == "__main__":
    main()
