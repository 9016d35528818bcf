"""Costs of every size, and worlds that have been edited, copied and pickled."""

import copy
import importlib.metadata
import math
import pickle
import subprocess
import sys
import threading
from pathlib import Path
from typing import Any

import numpy as np
import pytest

import wazir

INF = math.inf
COSTS = [0, 1, 2, 0.1, 2.5, 1 / 3, 2 / 3, 1.1, 5.123456789, 20000, 1.5e10, 1e-10, INF]
PIECES = [
    "wazir",
    "octile",
    "rook",
    wazir.Piece("octile", terrain={1 / 3: INF, 1.1: 7}),
    wazir.Piece("king", size=2, terrain={2: 1 / 7}),
]


def answers(world: wazir.World, piece: wazir.Piece | str) -> list[Any]:
    corner = tuple(side - 2 for side in world.shape)
    questions = [
        lambda: world.path((0, 0), corner, piece).cost,
        lambda: world.distances((0, 0), piece).tolist(),
        lambda: world.toward(corner, piece).distances.tolist(),
        lambda: world.reach((0, 0), 3, piece).cells,
    ]
    found: list[Any] = []
    for question in questions:
        try:
            found.append(question())
        except wazir.InputError as error:
            found.append(str(error))
    return found


@pytest.mark.parametrize("seed", range(40))
def test_after_edits_copies_and_pickles_a_world_answers_as_a_fresh_one(seed: int) -> None:
    random = np.random.default_rng(seed)
    few = random.choice(COSTS, 4)
    array = random.choice(few, (5, 6))
    world = wazir.World(array, zero="free")
    for _ in range(25):
        row, col = random.integers(array.shape)
        index = [(row, col), row, (slice(None), col), array == array[row, col], ...][
            random.integers(5)
        ]
        value = [random.choice(few), random.choice(COSTS), random.uniform(1, 3, array[index].shape)]
        array[index] = world[index] = value[random.integers(3)]
        remake = [
            lambda it: it,
            copy.copy,
            copy.deepcopy,
            lambda it: pickle.loads(pickle.dumps(it)),
        ]
        world = remake[random.choice([0, 0, 0, 1, 2, 3])](world)
        np.testing.assert_array_equal(np.asarray(world), array)
        for piece in PIECES:
            assert answers(world, piece) == answers(wazir.World(array, zero="free"), piece)


def test_a_copy_of_single_precision_costs_keeps_its_terrain() -> None:
    world = wazir.World(np.array([[1, 1.1, 1]], np.float32))
    shy = wazir.Piece("wazir", terrain={1.1: INF})
    for same in [world, copy.deepcopy(world), pickle.loads(pickle.dumps(world))]:
        assert same.path((0, 0), (0, 2), shy).status == "unreachable"


def test_an_edit_off_the_path_changes_nothing() -> None:
    world = wazir.World([[1, 1e12, 1], [1.5e10, 1.5e10, 1]])
    world[0, 0] = 1 / 3
    assert world.path((0, 0), (0, 2)).cost == 3e10 + 2
    world = wazir.World([[1, 20000, 1 / 3, 1]])
    shy = wazir.Piece("octile", terrain={1 / 3: INF})
    assert world.distances((0, 0), shy).tolist() == [[0, 20000, INF, INF]]


def test_an_edit_during_a_search_is_seen_by_the_next() -> None:
    for _ in range(5):
        world = wazir.World(np.full((200, 200), 100 + 1 / 3))
        search = threading.Thread(target=world.path, args=[(0, 0), (199, 199), "octile"])
        search.start()
        world[199, 198] = world[198, 199] = INF
        search.join()
        assert not world.path((0, 0), (199, 199), "octile")


def test_long_sums_are_right_to_one_part_in_a_billion(tmp_path: Path) -> None:
    costs = np.random.default_rng(1).uniform(500, 900, (1, 99))
    path = wazir.World(costs).path((0, 0), (0, 98), "octile")
    assert path.cost == pytest.approx(costs[0, 1:].sum(), rel=1e-9)
    library = tmp_path / "pieces.toml"
    library.write_text(
        "pieces.d = ['W', { moves = 'F', cost = 'sqrt2' }, { moves = 'N', cost = 1.732051 }]"
    )
    world = wazir.World(np.full((1, 100), 5.123456789))
    path = world.path((0, 0), (0, 99), wazir.Piece("d", library=library))
    assert path.cost == pytest.approx(99 * 5.123456789, rel=1e-9)
    with pytest.raises(wazir.CostOverflowError):
        wazir.World(np.full((1, 99), 1e18)).path((0, 0), (0, 98))


def test_a_range_of_a_paths_own_cost_holds_its_goal() -> None:
    world = wazir.World(np.ones((2, 2)))
    for cost in [world.path((0, 0), (1, 1), "octile").cost, math.sqrt(2)]:
        assert (1, 1) in world.reach((0, 0), cost, "octile")
    assert (0, 3) in wazir.World([[1, 2 / 3, 2 / 3, 2 / 3]]).reach((0, 0), 2)


@pytest.mark.skipif(sys.platform != "linux", reason="it reads memory as Linux reports it")
def test_memory_stays_flat_under_edits() -> None:
    script = """
import resource, numpy as np, wazir
world, random = wazir.World(np.ones((50, 50))), np.random.default_rng(1)
for frame in range(300):
    world[:] = random.uniform(1, 3, (50, 50))
    world.path((0, 0), (49, 49))
    if frame in (20, 299):
        print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""
    early, late = map(int, subprocess.check_output([sys.executable, "-c", script]).split())
    assert late - early < 10_000


def test_the_wheel_has_its_licences() -> None:
    texts = [
        file.read_text()
        for file in importlib.metadata.files("wazir") or []
        if "LICENSE" in file.name
    ]
    assert len(texts) == 2
    assert all(len(text) > 1000 for text in texts)


def test_a_small_slice_keeps_only_its_own_costs() -> None:
    array = np.arange(1.0, 10001).reshape(100, 100)
    part = wazir.World(array)[5:8, 5:8]
    assert part.tolist() == array[5:8, 5:8].tolist()
    owner: object = part
    while isinstance(owner, np.ndarray) and owner.base is not None:
        owner = owner.base
    assert memoryview(owner).nbytes == part.nbytes


def test_a_mover_sees_a_world_that_is_set_all_at_once() -> None:
    world = wazir.World(np.ones((30, 30)))
    assert world.path((0, 0), (29, 29)).cost == 58
    world[:] = np.full((30, 30), 3)
    assert world.path((0, 0), (29, 29)).cost == 174
    world[:20] = -1
    assert world.path((20, 0), (29, 29)).cost == 114
    assert world[0, 0] == np.inf
