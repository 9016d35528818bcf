"""Searches beside other threads, and Ctrl-C."""

import _thread
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import wazir

# This piece never changes colour, so the search goes on to its limit.
ENDLESS = """
board.size = "unbounded"
query = { ask = "path", piece = "FA", from = [0, 0], to = [0, 1], limit = 50_000_000 }
"""


def hopeless_world() -> wazir.World:
    """`ida-star` tries every path of this world, since its last corner is walled off."""
    costs = np.random.default_rng(1).uniform(1, 9, (40, 40))
    costs[-2:, -2:] = [[np.inf, np.inf], [np.inf, 1]]
    return wazir.World(costs)


@pytest.mark.parametrize(
    "search",
    [
        lambda: wazir.run(ENDLESS),
        lambda: wazir.compare(ENDLESS, budget=1e6),
        lambda: hopeless_world().path((0, 0), (39, 39), strategy="ida-star", limit=10**18),
    ],
)
def test_another_thread_runs_during_a_search_and_ctrl_c_ends_it(search: Callable[[], None]) -> None:
    # A process that was started in the background ignores Ctrl-C.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    timer = threading.Timer(0.3, _thread.interrupt_main)
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            search()
    finally:
        timer.cancel()


def test_threads_share_a_world_that_is_being_edited() -> None:
    world = wazir.World(np.ones((200, 200), bool))

    def cost_after_edit(turn: int) -> float:
        world[1 + turn % 198, 100] = turn % 2 == 0
        return world.path((0, 0), (199, 199)).cost

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(cost_after_edit, range(400))) == {398}
