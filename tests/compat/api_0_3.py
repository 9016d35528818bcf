"""Every public Python name that release 0.3.0 added, with its keywords."""

from typing import Any

import numpy as np

import wazir

CONFIG = """
let.n = 8
board.size = "n"
query = { ask = "path", piece = "wazir", from = [1, 1], to = ["n", 1] }
"""


def test_worlds() -> None:
    world = wazir.World([[1, 0, 1]], zero="wall")
    regions = world.regions(piece="wazir")
    assert isinstance(regions, wazir.Regions)
    assert (regions.count, regions.sizes.tolist()) == (2, [1, 1])
    assert regions.labels.tolist() == [[1, 0, 2]]
    assert regions.svg().startswith("<svg")

    free = wazir.World([[1, 0, 1]], zero="free")
    assert free.distances({(0, 0): 3}).tolist() == [[3, 3, 4]]
    free[np.array([[False, True, False]])] = 2
    assert free[0, :].tolist() == [1, 2, 1]


def test_pieces() -> None:
    skater = wazir.Piece({"rule": "glide", "by": [0, 1]})
    assert wazir.World(np.ones((1, 5))).path((0, 0), (0, 4), skater).cost == 1


def test_named_values_and_estimates() -> None:
    def rows_left(state: Any) -> int:
        assert isinstance(state, wazir.State)
        return int(4 - state.cell[0])

    (answer,) = wazir.run(CONFIG, let={"n": 4}, estimate=rows_left)
    assert answer.cost == 3
    race = wazir.compare(CONFIG, ["bfs"], let={"n": 4}, estimate=rows_left, runs=1)
    (own,) = (record for record in race if record["name"] == "astar:estimate=own")
    assert own["admissible"]
    assert own["consistent"]
    assert "<html" in race.html()
