"""Values and estimates that Python puts in place of a config's own."""

import math
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import wazir

CORNERS = """
let.n = 8
board.size = "n"
query = { ask = "path", piece = "king", from = [1, 1], to = ["n", "n"] }
"""


def test_let_replaces_named_values_everywhere() -> None:
    assert wazir.run(CORNERS, let={"n": np.int64(40)})[0].cost == 39
    assert wazir.run(CORNERS, let={"n": "6 * 7"})[0].cost == 41
    assert wazir.compare(CORNERS, "bfs", let={"n": 3}, runs=1).records[0]["cost"] == 2
    problem = CORNERS + "input.read = 'k'\noutput.text = '{{ k * cost }}'"
    assert wazir.solve(problem, "10", let={"n": 5}) == "40\n"
    assert wazir.compare(problem, "bfs", input="1", let={"n": 5}, runs=1).records[0]["cost"] == 4
    with pytest.raises(wazir.InputError, match="`m`"):
        wazir.run(CORNERS, let={"m": 1})


def test_an_estimate_sees_cells_from_the_origin_and_guides_the_search() -> None:
    seen = []

    def exact(state: wazir.State) -> int:
        seen.append(state.cell)
        return 8 - min(state.cell)

    assert wazir.run(CORNERS, estimate=exact)[0].cost == 7
    assert seen[0] == (1, 1)
    assert len(set(seen)) < 45
    query = {"ask": "path", "piece": "king", "from": (0, 0), "to": (2, 2)}
    seen.clear()
    wazir.run({"board": wazir.World(np.ones((3, 3))), "query": query}, estimate=exact)
    assert seen[0] == (0, 0)


def test_a_race_judges_the_estimate_and_has_a_report() -> None:
    for factor, is_admissible in [(1, True), (0.5, True), (3, False)]:

        def guess(state: wazir.State, factor: float = factor) -> float:
            return factor * (8 - int(min(state.cell)))

        race = wazir.compare(CORNERS, estimate=guess, runs=1)
        by_name = {record["name"]: record for record in race}
        assert by_name["astar:estimate=own"]["admissible"] == is_admissible
        assert "bfs" in by_name
    assert "astar:estimate=own" in race.html()
    assert "<iframe sandbox" in str(race._repr_html_())
    assert pickle.loads(pickle.dumps(race)).verdict == race.verdict


def test_an_estimate_sees_variables_and_pieces(root: Path) -> None:
    seen: list[wazir.State] = []

    def note(state: wazir.State) -> float:
        seen.append(state)
        return 0

    dusting = root / "configs/dusting.toml"
    assert wazir.run(dusting, estimate=note)[0].cost == wazir.run(dusting)[0].cost
    assert seen[0].seen == frozenset()
    assert frozenset({(3, 3)}) in [state.seen for state in seen]
    seen.clear()
    assert wazir.run(root / "configs/sokoban.toml", estimate=note)[0].cost == 28
    assert seen[0].cell is None
    assert seen[0].pieces == {"@": [(5, 4)], "$": [(3, 3), (4, 4), (4, 5)]}

    def manhattan(state: wazir.State) -> int:
        homes = {str(at + 1): (at // 3 + 1, at % 3 + 1) for at in range(8)}
        gaps = (np.subtract(cells[0], homes[tile]) for tile, cells in state.pieces.items())
        return sum(int(np.abs(gap).sum()) for gap in gaps)

    assert wazir.run(root / "configs/sliding-tiles.toml", estimate=manhattan)[0].cost == 20


@pytest.mark.parametrize("call", [wazir.run, wazir.compare])
def test_an_exception_comes_out_as_itself_and_a_bad_value_is_named(call: Any) -> None:
    own = KeyError("mine")

    def fail(_: wazir.State) -> float:
        raise own

    with pytest.raises(KeyError) as raised:
        call(CORNERS, estimate=fail)
    assert raised.value is own
    for value, words in [(-1, "zero or more"), (math.nan, "NaN"), (None, "expected a number")]:
        with pytest.raises(wazir.InputError, match=words):
            call(CORNERS, estimate=lambda _, value=value: value)
    with pytest.raises(wazir.InputError, match="`path`"):
        call("board.size = 3\nquery.ask = 'safe'", estimate=fail)
    assert wazir.run(CORNERS, estimate=lambda _: math.inf)[0].status == "found"


def test_an_estimate_is_called_even_if_it_is_false_as_an_empty_cache_is() -> None:
    class Cache(dict[tuple[int, ...], float]):
        def __call__(self, state: wazir.State) -> float:
            return self.setdefault(state.cell, 0)

    cache = Cache()
    config = "board.size = 3\nquery = { ask = 'path', piece = 'W', from = [1, 1], to = [3, 3] }"
    assert wazir.run(config, estimate=cache)[0].cost == 4
    assert (1, 2) in cache
