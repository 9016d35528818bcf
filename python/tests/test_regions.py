"""`World.regions`, against a flood fill."""

import itertools
from typing import Any

import numpy as np
import pytest
from numpy.typing import NDArray

import wazir

STEPS = {
    "wazir": [(0, 1), (1, 0), (0, -1), (-1, 0)],
    "king": [step for step in itertools.product((-1, 0, 1), repeat=2) if any(step)],
    "knight": [(r, c) for r, c in itertools.product((-2, -1, 1, 2), repeat=2) if abs(r) != abs(c)],
}


def flood_fill(is_open: NDArray[np.bool_], steps: list[tuple[int, int]]) -> NDArray[Any]:
    labels, left = np.zeros(is_open.shape, int), {tuple(at) for at in np.argwhere(is_open)}
    for first in sorted(left):
        waiting, label = [first] if first in left else [], labels.max() + 1
        while waiting:
            row, col = at = waiting.pop()
            left.discard(at)
            labels[at] = label
            waiting += {(row + down, col + right) for down, right in steps} & left
    return labels


@pytest.mark.parametrize("piece", STEPS)
def test_labels_are_those_of_a_flood_fill(piece: str) -> None:
    random = np.random.default_rng(1)
    for shape, share in itertools.product([(1, 1), (3, 70), (17, 9), (130, 131)], [0, 0.3, 0.6, 1]):
        is_open = (random.random(shape[::-1]) < share).T
        expected = flood_fill(is_open, STEPS[piece])
        for array in (is_open, np.where(is_open, random.integers(1, 9, shape), -1)):
            found = wazir.World(array).regions(piece)
            assert found.labels.dtype.kind == "i"
            assert np.array_equal(found.labels, expected)
            assert found.count == expected.max()
            assert found.sizes.tolist() == np.bincount(expected.ravel())[1:].tolist()


def test_regions_follow_edits_wrapping_and_layers_and_are_drawn() -> None:
    world = wazir.World([[True, False, True]])
    before = world.regions()
    assert "2 regions" in before.svg()
    world[0, 1] = True
    assert (before.count, world.regions().count) == (2, 1)
    assert world.path((0, 0), (0, 2)).cost == 2
    assert wazir.World([[True, False, True]], wrap=True).regions().labels.tolist() == [[1, 0, 1]]
    cube = wazir.World([[[True, False]], [[True, False]], [[False, True]]]).regions()
    assert cube.labels.tolist() == [[[1, 0]], [[1, 0]], [[0, 2]]]
    with pytest.raises(wazir.InputError, match="size"):
        world.regions(wazir.Piece("wazir", size=2))
