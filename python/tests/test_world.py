"""A world's answers, against a plain Dijkstra's algorithm."""

import copy
import heapq
import itertools
import math
import pickle
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import pytest

import wazir

Cell = tuple[int, ...]
INF = math.inf


def leaps(*sizes: int) -> list[Cell]:
    signed = itertools.product(*[(size, -size) for size in sizes])
    return sorted({order for each in signed for order in itertools.permutations(each)})


STEPS = {"wazir": leaps(0, 1), "king": leaps(0, 1) + leaps(1, 1), "knight": leaps(1, 2)}


def moves(costs: Any, cell: Cell, steps: list[Cell]) -> Iterator[Cell]:
    for step in steps:
        to = tuple(at + by for at, by in zip(cell, step, strict=True))
        is_inside = all(0 <= at < side for at, side in zip(to, costs.shape, strict=True))
        if is_inside and costs[to] < INF:
            yield to


def slow_distances(costs: Any, start: Cell, steps: list[Cell]) -> Any:
    found = np.full(costs.shape, INF)
    queue = [(0.0, start)] if costs[start] < INF else []
    while queue:
        cost, cell = heapq.heappop(queue)
        if cost < found[cell]:
            found[cell] = cost
            for to in moves(costs, cell, steps):
                heapq.heappush(queue, (cost + costs[to], to))
    return found


def replay(costs: Any, cells: list[Cell], steps: list[Cell]) -> float:
    assert all(to in moves(costs, at, steps) for at, to in itertools.pairwise(cells))
    return sum(costs[cell] for cell in cells[1:])


@pytest.mark.parametrize("seed", range(60))
def test_every_question_agrees_with_dijkstra_as_the_world_is_edited(seed: int) -> None:
    random = np.random.default_rng(seed)
    is_cubic = seed % 5 == 0
    shape = tuple(random.integers(1, 7, 3) if is_cubic else random.integers(1, 20, 2))
    piece = "wazir" if is_cubic else str(random.choice(list(STEPS)))
    steps = leaps(0, 0, 1) if is_cubic else STEPS[piece]
    grounds = [np.ones(shape), random.integers(0, 10, shape), random.uniform(0, 5, shape)]
    costs = np.where(random.random(shape) < 0.2, INF, grounds[seed % 3])
    world = wazir.World(costs)
    for _ in range(4):
        start, goal, edited = (tuple(random.integers(0, shape).tolist()) for _ in range(3))
        expected = slow_distances(costs, start, steps)
        least = pytest.approx(expected[goal], abs=1e-7)
        np.testing.assert_allclose(world.distances(start, piece), expected, atol=1e-7)

        for path in [world.path(start, goal, piece), *world.paths([(start, goal)], piece)]:
            assert (path.cost, bool(path)) == (least, expected[goal] < INF)
            if path:
                assert (path.cells[0], path.cells[-1]) == (start, goal)
                assert replay(costs, path.cells, steps) == least

        near = world.reach(start, 6, piece)
        assert near.cells == list(map(tuple, np.argwhere(expected <= 6).tolist()))
        if goal in near:
            assert replay(costs, near.path_to(goal), steps) == least
            assert near.distance(goal) == least

        field, cells = world.toward(goal, piece), [start]
        assert field.distances[start] == field.distance(start) == least
        while (step := field.next(cells[-1])) is not None:
            cells.append(step)
        assert expected[goal] == INF or replay(costs, cells, steps) == least

        costs[edited] = world[edited] = random.choice([INF, 1, 2.5, random.random()])


def test_several_ends_and_the_options_of_a_path() -> None:
    world = wazir.World([[1, 1, 1, -1, 1]])
    assert world.path([(0, 0), (0, 1)], {(0, 2), (0, 4)}).cells == [(0, 1), (0, 2)]
    assert world.distances(np.array([[0, 0], [0, 4]])).tolist() == [[0, 1, 2, INF, 0]]
    statuses = [world.path((0, 0), (0, col)).status for col in (2, 3, 4)]
    assert statuses == ["found", "blocked", "unreachable"]
    assert world.path((0, 0), (0, 3), near=1).cost == 2
    assert world.path((0, 0), (0, 4), closest=True).status == "partial"
    assert world.path((0, 0), (0, 2), limit=1, strategy="dijkstra").status == "stopped"
    assert world.paths([]) == []


def test_hexes_and_wrapping() -> None:
    open_cells = np.ones((4, 6), bool)
    assert wazir.World(open_cells, wrap=True).path((0, 0), (3, 5)).cost == 2
    assert wazir.World(open_cells, wrap="cols").path((0, 0), (3, 5)).cost == 4
    assert wazir.World(open_cells, hex="odd-rows").path((0, 0), (1, 1)).cost == 1
    assert wazir.World(open_cells, hex="even-rows").path((0, 0), (1, 1)).cost == 2


def test_a_piece_with_its_own_terrain_size_side_or_library(tmp_path: Path) -> None:
    world = wazir.World([[1, 3, -1, 1], [1, 1, -1, 1]])
    flier = wazir.Piece("wazir", terrain={3: 1, INF: 2})
    assert world.path((0, 0), (0, 3), flier).cost == 4
    assert world.distances((0, 0), wazir.Piece("wazir", size=(2, 1)))[0, 1] == 3
    assert world.path((0, 0), (1, 0), wazir.Piece("pawn", side="black"))
    assert not world.path((0, 0), (1, 0), "pawn")
    (tmp_path / "own.toml").write_text("pieces = { frog = 'H', ogre = { moves = 'W', size = 2 } }")
    for ogre in [wazir.Piece("ogre", library=tmp_path / "own.toml"), wazir.Piece("W", size=2)]:
        assert world.reach((0, 0), 9, ogre).cells == [(0, 0)]
    narrow = wazir.World(np.array([[1, 1.1]], np.float32))
    assert not narrow.path((0, 0), (0, 1), wazir.Piece("W", terrain={1.1: INF}))
    assert world.path((0, 0), (0, 3), wazir.Piece("frog", library=tmp_path / "own.toml")).cost == 1


def test_any_numpy_index_reads_and_writes() -> None:
    array = np.ones((3, 4))
    world = wazir.World(array)
    edits: list[Any] = [((1, 2), 5), (np.s_[:, 0], [2, 3, 4]), (np.eye(3, 4) > 0, 7), ((-1, -1), 0)]
    for key, value in edits:
        array[key] = world[key] = value
        np.testing.assert_array_equal(world[key], array[key])
    world[0, 1], world[0, 2], world[0, 3] = False, math.nan, True
    array[0, 1:] = INF, INF, 1
    with pytest.raises(wazir.InputError):
        world[0] = [1, 2, 3, 1e40]
    with pytest.raises(IndexError):
        world[3, 0] = 1
    for same in [world, copy.copy(world), pickle.loads(pickle.dumps(world))]:
        np.testing.assert_array_equal(np.asarray(same), array)


def test_every_answer_draws_itself() -> None:
    world = wazir.World([[1, 2.5, -1, 1], [1, 1, -1, 1]])
    answers = {
        "path: cost 2, 2 steps": world.path((0, 0), (1, 1)),
        "path: unreachable": world.path((0, 0), (1, 3)),
        "path: blocked, as the piece cannot end on any goal": world.path((0, 0), (1, 2)),
        "distances: 3 cells reached, max cost 2": world.reach((0, 0), 2),
        "distances: 4 cells reached, max cost 2": world.toward((1, 1)),
    }
    for title, answer in answers.items():
        assert ElementTree.fromstring(answer._repr_svg_()).findtext("{*}title") == title


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"goal": (0, 9)}, r"\[0, 9\] is off the board"),
        ({"goal": (-1, 0)}, "off the board"),
        ({"goal": (0, 1, 1)}, r"expected \(row, column\)"),
        ({"goal": (0.5, 1)}, "whole numbers"),
        ({"goal": (0, 10**30)}, "no cell"),
        ({"goal": "a1"}, "'a1' is no cell"),
        ({"goal": None}, "None is no cell"),
        ({"piece": "knigt"}, "knight"),
        ({"piece": 1}, "no piece"),
        ({"piece": ""}, "no piece"),
        ({"strategy": "a-star"}, "astar"),
        ({"near": -1}, "`near` is -1"),
    ],
)
def test_a_bad_argument_is_named(arguments: dict[str, Any], message: str) -> None:
    with pytest.raises(wazir.InputError, match=message):
        wazir.World([[1, 2]]).path(**{"start": (0, 0), "goal": (0, 1), **arguments})


def test_a_strategy_that_does_not_fit_says_why() -> None:
    with pytest.raises(wazir.UnfitError, match="bfs"):
        wazir.World([[1, 2]]).path((0, 0), (0, 1), strategy="bfs")


def test_what_could_be_misread_is_refused() -> None:
    world = wazir.World(np.ones((3, 3), bool))
    mistakes = {
        "argwhere": lambda: world.path((0, 0), np.where(np.eye(3)[:2])),
        "read-only": lambda: world[1].__setitem__(2, INF),
        r"world\[:\] == cost": lambda: world.__setitem__(world == 3, 5),
        "'rows' or 'cols'": lambda: wazir.World([[1]], wrap="none"),
        "odd-r": lambda: wazir.World([[1]], hex=True),
        "maze == 0": lambda: wazir.World(np.array([[0, 1]])),
        'zero="wall"': lambda: wazir.World([[0.0, 255.0]]),
        "only `distances`": lambda: world.toward({(0, 0): 3}),
        "a cell or some rows": lambda: world.__setitem__([0, 1], INF),
        "cells or axes": lambda: world.__setitem__(((0, 1), (2, 2)), INF),
        "one kind": lambda: wazir.Piece("W", terrain={-1: 4, -2: INF}),
    }
    for message, mistake in mistakes.items():
        with pytest.raises(ValueError, match=message):
            mistake()


@pytest.mark.parametrize("form", [list, set, np.array, lambda cells: [list(at) for at in cells]])
def test_cells_in_any_form_set_just_those_cells(form: Any) -> None:
    world = wazir.World(np.ones((3, 3)))
    world[form([(0, 1), (2, 2)])] = INF
    world[form([])] = INF
    assert np.argwhere(world[:] == INF).tolist() == [[0, 1], [2, 2]]


def test_zero_is_what_it_is_said_to_be() -> None:
    for world, cost in [
        (wazir.World([[1, 0, 1]], zero="free"), 0),
        (wazir.World([[1, 0, 1]], zero="wall"), INF),
        (wazir.World([[-1, 0, 1]]), 0),
        (wazir.World([[True, False, True]]), INF),
    ]:
        same = copy.copy(world)
        same[0, 2] = 0
        assert same[0, 1] == same[0, 2] == cost


def test_a_zero_in_a_whole_new_array_must_be_as_clear_as_in_the_first() -> None:
    world = wazir.World(np.ones((1, 3)))
    with pytest.raises(wazir.InputError, match='zero="wall"'):
        copy.copy(world)[:] = [[0, 1, 0]]
    world[0, 1] = 0
    assert world[:].tolist() == [[1, 0, 1]]


def test_terrain_can_name_a_wall_by_zero() -> None:
    digger = wazir.Piece("wazir", terrain={0: 5})
    assert wazir.World([[1, 0, 1]], zero="wall").path((0, 0), (0, 2), digger).cost == 6


def test_starts_may_have_costs_of_their_own() -> None:
    world = wazir.World(np.ones((1, 5)))
    assert world.distances({(0, 0): 3}).tolist() == [[3, 4, 5, 6, 7]]
    starts = {(0, 0): -0.5, (0, 1): 9, (0, 2): INF, (0, 4): 1}
    assert world.distances(starts).tolist() == [[-0.5, 0.5, 1.5, 2, 1]]


def test_a_librarys_offsets_must_fit_the_world(tmp_path: Path) -> None:
    library = tmp_path / "pieces.toml"
    library.write_text(
        "pieces.deep = { rule = 'leap', by = [1, 1, 1] }\n"
        "pieces.flat = { rule = 'leap', by = [1, 1] }"
    )
    deep, flat = (wazir.Piece(name, library=library) for name in ["deep", "flat"])
    cube = wazir.World(np.ones((2, 2, 2)))
    assert cube.path((0, 0, 0), (1, 1, 1), deep).cost == 1
    with pytest.raises(wazir.InputError, match="2 parts"):
        cube.distances((0, 0, 0), flat)
    with pytest.raises(wazir.InputError, match="3 parts"):
        wazir.World(np.ones((2, 2))).distances((0, 0), deep)


def test_a_world_too_large_for_a_configs_text_is_its_board() -> None:
    query = {"ask": "path", "piece": "wazir", "from": (0, 0), "to": (0, 1)}
    assert (
        wazir.run({"board": wazir.World(np.ones((2000, 2000), bool)), "query": query})[0].cost == 1
    )


@pytest.mark.parametrize(
    ("shape", "keys"), [((5, 6), {"wrap": "cols"}), ((5, 6), {"hex": "odd-cols"}), ((2, 3, 4), {})]
)
def test_a_world_is_a_configs_board(shape: Cell, keys: dict[str, Any]) -> None:
    world = wazir.World(np.random.default_rng(2).uniform(-1, 9, shape), **keys)
    query = {"ask": "distances", "piece": "wazir", "from": (0,) * len(shape)}
    (answer,) = wazir.run({"board": world, "query": query})
    grid = np.nan_to_num(np.array(answer.grid, float), nan=INF)
    np.testing.assert_array_equal(grid, world.distances(query["from"]))


def test_a_piece_from_a_dict_or_a_library_moves_as_it_does_in_a_config(tmp_path: Path) -> None:
    random = np.random.default_rng(2)
    definitions: list[Any] = [
        {"rule": "glide", "by": [0, 1]},
        ["W", {"rule": "slide", "by": [1, 1], "range": 3, "cost": 2.5}],
        {"moves": "K", "terrain": {"wall": 5, 2: "wall", "3-4": 0.5}},
        {"moves": "W", "size": 2, "terrain": {"wall": {"cost": 7, "end": False}, 1: 3}},
    ]
    for definition in definitions:
        world = wazir.World(random.choice([1, 1, 2, 3, 4, INF], (9, 9)))
        world[:2, :2] = 1
        query = {"ask": "distances", "piece": "own", "from": (0, 0)}
        grid = wazir.run({"board": world, "pieces": {"own": definition}, "query": query})[0].grid
        expected = [[INF if cost is None else cost for cost in row] for row in grid]
        assert world.distances((0, 0), wazir.Piece(definition)).tolist() == expected
        assert world.distances((0, 0), definition).tolist() == expected

    library = tmp_path / "units.toml"
    library.write_text("pieces.mole = { moves = 'W', terrain = { wall = 4, '~' = 9 } }")
    world, mole = wazir.World([[1, INF, 1]]), wazir.Piece("mole", library=library)
    assert world.path((0, 0), (0, 2), mole).cost == 5
    quicker = wazir.Piece("mole", library=library, terrain={INF: 2})
    assert world.path((0, 0), (0, 2), quicker).cost == 3
    mixed = wazir.Piece(["amazon", "D"], library="pieces/fairy.toml")
    assert world.path((0, 0), (0, 2), mixed).cost == 1
    with pytest.raises(wazir.InputError, match="did you mean `glide`"):
        world.path((0, 0), (0, 2), {"rule": "glid", "by": [0, 1]})
