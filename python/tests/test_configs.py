"""`run`, `solve` and `compare`."""

import math
import pickle
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
import pytest

import wazir

TEXT = """
board.size = 8
query = { ask = "path", piece = "knight", from = "a1", to = "h8" }
"""


def test_a_slip_in_a_config_is_told_its_remedy() -> None:
    query = {"ask": "path", "piece": "king", "from": (0, 0), "to": (1, 1)}
    array = np.ones((2, 2))
    with pytest.raises(wazir.InputError, match=r"wazir\.World\(array\)"):
        wazir.run({"board": array, "query": query})
    with pytest.raises(TypeError, match="under `pieces`"):
        wazir.run({"board": wazir.World(array), "query": {**query, "piece": wazir.Piece("W")}})
    with pytest.raises(AttributeError, match=r"\[0\]\.cost"):
        _ = wazir.run({"board": wazir.World(array), "query": query}).cost


def test_a_config_is_a_path_text_or_a_dict(tmp_path: Path) -> None:
    file = tmp_path / "a=b.toml"
    file.write_text(TEXT)
    query = {"ask": "path", "piece": "knight", "from": (8, 1), "to": np.array([1, 8]), "near": None}
    board = {"size": np.int8(8)}
    for config in [file, str(file), TEXT, {"board": board, "query": [query]}]:
        (answer,) = wazir.run(config)
        assert (answer.cost, answer["cells"][0]) == (6, [8, 1])
        assert "knight path" in answer._repr_svg_()
    with pytest.raises(AttributeError, match="only ask, status, cost"):
        _ = answer.grid


def test_answers_load_into_pandas_and_draw_themselves(root: Path) -> None:
    answers = wazir.run(root / "configs/past-the-rook.toml")
    assert pd.DataFrame(answers)["status"].tolist() == ["found"]
    assert answers._repr_svg_() == answers[0].svg()
    assert pickle.loads(pickle.dumps(answers)) == answers


def test_text_in_a_dict_stays_text() -> None:
    title = "<script>\"\n[query]\\ '''"
    answers = wazir.run({"title": title, "board": {"size": 2}, "query": {"ask": "safe"}})
    assert answers[0].count == 4
    assert "&lt;script&gt;" in answers.svg()


def test_a_count_of_routes_is_exact_however_long() -> None:
    query = {"ask": "routes", "piece": "wazir", "from": [1, 1], "to": [60, 60]}
    (answer,) = wazir.run({"board": {"size": 60}, "query": query})
    assert int(answer.routes) == math.comb(118, 59)


def test_a_mistake_is_located() -> None:
    with pytest.raises(wazir.InputError, match=r"(?s)knigt.*config:3.*knight") as caught:
        wazir.run(TEXT.replace("knight", "knigt"))
    for error in [caught.value, pickle.loads(pickle.dumps(caught.value))]:
        assert (error.file, error.line) == ("config", 3)
    with pytest.raises(wazir.InputError, match="sise = 8"):
        wazir.run({"board": {"sise": 8}})
    with pytest.raises(wazir.InputError, match=r"missing\.toml"):
        wazir.run("missing.toml")


def test_what_toml_cannot_hold_is_refused() -> None:
    with pytest.raises(TypeError, match=r'config\["board"\]\["size"\] holds a set'):
        wazir.run({"board": {"size": {8}}})
    endless: dict[str, Any] = {}
    endless["board"] = endless
    with pytest.raises(ValueError, match="holds itself"):
        wazir.run(endless)


def test_every_stored_case_is_solved(root: Path) -> None:
    cases = sorted(root.glob("problems/*/cases/1.in"))
    assert len(cases) > 30
    for case in cases:
        folder, output = case.parents[1], case.with_suffix(".out").read_text()
        for problem in [folder.name, folder, (folder / "problem.toml").read_text()]:
            assert wazir.solve(problem, case.read_text()).split() == output.split(), folder


def test_a_bad_input_names_its_case_and_an_idle_key_warns() -> None:
    with pytest.raises(wazir.InputError, match="case 2"):
        wazir.solve("incomplete-chessboard", b"1 1 8 7 5 6\n1 x")
    with pytest.raises(wazir.InputError, match="left over"):
        wazir.solve("safe-king", "........\n" * 9)
    with pytest.warns(wazir.WazirWarning, match="no effect"):
        wazir.run(
            "board.size = 2\nquery = { ask = 'moves', piece = 'K', from = 'a1', exempt = [] }"
        )


def test_a_comparison_loads_into_pandas() -> None:
    comparison = wazir.compare(TEXT, ["bfs", "astar", "jps"], runs=1)
    table = pd.DataFrame(comparison).set_index("name")
    assert table["fits"].to_dict() == {"bfs": True, "astar": True, "jps": False}
    assert table.loc["astar", "expanded"] < table.loc["bfs", "expanded"]
    assert pd.DataFrame(comparison.records)["cost"].tolist() == [6, 6]
    assert comparison.verdict


def test_problems_and_scenarios_are_compared(tmp_path: Path) -> None:
    found = wazir.compare("incomplete-chessboard", "bfs", input="1 1 8 7 5 6\n" * 2, runs=1)
    assert [record["cost"] for record in found.records] == [7, 7]
    for name in "ab":
        (tmp_path / f"{name}.map").write_text("type octile\nheight 2\nwidth 2\nmap\n..\n..\n")
        row = f"0\t{name}.map\t2\t2\t0\t0\t1\t1\t1.41421356"
        (tmp_path / f"{name}.scen").write_text(f"version 1\n{row}\n")
    found = wazir.compare(tmp_path, ["astar"], piece="wazir", runs=1)
    assert [record["cost"] for record in found.records] == [2, 2]
    assert [record["map"] for record in found.maps] == ["a.map", "b.map"]
