"""Every public Python name of release 0.2.0, with its keywords."""

import math
from pathlib import Path

import numpy as np
import pytest

import wazir

HERE = Path(__file__).parent
CONFIG = "board.size = 8\nquery = { ask = 'path', piece = 'N', from = 'a1', to = 'h8' }"


def test_worlds() -> None:
    world = wazir.World(array=[[1, 2, 3], [1, -1, 1]], hex=None, wrap=False)
    piece = wazir.Piece(name="W", library=None, size=(1, 1), side="white", terrain={3: 4})
    assert (piece.name, piece.library, piece.size, piece.side) == ("W", None, (1, 1), "white")
    world[0, 1] = 5
    assert (world.shape, world[0, 1], np.asarray(world)[1, 1]) == ((2, 3), 5, math.inf)

    path = world.path(
        start=(0, 0), goal=(0, 2), piece=piece, strategy="auto", near=0, closest=False, limit=None
    )
    assert (path.status, path.cost, path.cells) == ("found", 9, [(0, 0), (0, 1), (0, 2)])
    (none,) = world.paths(pairs=[((0, 0), (1, 1))], piece="wazir", strategy="auto")
    assert (bool(none), none.status, none.cost, none.cells) == (False, "blocked", math.inf, [])
    found = world.distances(start=(0, 0), piece="wazir", strategy="auto")
    assert found.tolist() == [[0, 5, 8], [1, math.inf, 9]]

    near = world.reach(start=(0, 0), within=1, piece="wazir")
    assert near.cells == near.path_to(cell=(1, 0)) == [(0, 0), (1, 0)]
    assert (near.distance(cell=(1, 0)), (0, 1) in near) == (1, False)
    field = world.toward(goal=(0, 0), piece="wazir")
    assert field.next(cell=(0, 2)) == (0, 1)
    assert field.distance(cell=(0, 2)) == field.distances[0, 2] == 6
    for answer, kind in [(path, wazir.Path), (near, wazir.Range), (field, wazir.FlowField)]:
        assert isinstance(answer, kind)
        assert answer.svg().startswith("<svg")


def test_configs() -> None:
    answers = wazir.run(config=CONFIG)
    assert (type(answers), type(answers[0])) == (wazir.Answers, wazir.Answer)
    assert (answers[0].cost, answers[0]["steps"], answers[0].dot) == (6, 6, None)
    query = {"ask": "path", "piece": "W", "from": (0, 0), "to": (0, 2)}
    assert wazir.run({"board": wazir.World([[1, 2, 3]], wrap="cols"), "query": query})[0].cost == 3
    assert answers.svg() == answers[0].svg()
    text, output = ((HERE / f"constraints.{end}").read_text() for end in ["in", "out"])
    assert wazir.solve(problem=HERE / "constraints.toml", text=text) == output

    race = wazir.compare(
        subject=CONFIG, strategies=["bfs"], input=None, piece=None, runs=1, budget=9
    )
    assert isinstance(race, wazir.Comparison)
    assert (race[0]["name"], race.records[0]["cost"], race.maps, race.notes) == ("bfs", 6, [], [])
    assert isinstance(race.verdict, str)


def test_errors() -> None:
    for kind in [wazir.InputError, wazir.UnfitError, wazir.LimitError]:
        assert issubclass(kind, wazir.Error)
    assert issubclass(wazir.CostOverflowError, wazir.InputError)
    assert issubclass(wazir.InputError, ValueError)
    assert issubclass(wazir.WazirWarning, UserWarning)
    with pytest.raises(wazir.InputError) as caught:
        wazir.run("\nbord = 1")
    assert (caught.value.file, caught.value.line, caught.value.column) == ("config", 2, 1)
    assert wazir.__version__
