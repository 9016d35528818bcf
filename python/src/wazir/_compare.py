"""Strategies side by side."""

import json
import os
from collections.abc import Iterable
from typing import Any

from . import _native
from ._arguments import MOST_32_BITS, count
from ._config import Config, encoded, name_of, plan_of
from ._errors import InputError

Record = dict[str, Any]


class Comparison(list[Record]):
    """A record for each strategy, the fastest first, as in `wazir compare --format json`.

    records: one for each strategy and query, as under `--per-query`.
    maps: one for each strategy and map, if scenarios gave several maps.
    verdict: a sentence on which strategy to use.
    notes: sentences on what was sampled or left out, and on each broken guarantee.
    """

    def __init__(self, text: str) -> None:
        found = json.loads(text)
        super().__init__(found["totals"]["strategies"])
        self.records: list[Record] = found["records"]
        self.maps: list[Record] = [
            {"file": each["file"], "map": each["map"], **record}
            for each in found["totals"].get("maps", [])
            for record in each["strategies"]
        ]
        self.verdict: str = found["totals"]["verdict"]
        self.notes: list[str] = found["notes"]


def compare(
    subject: Config,
    strategies: Iterable[str] = (),
    *,
    input: str | bytes | None = None,
    piece: str | None = None,
    runs: int = 5,
    budget: float = 5.0,
) -> Comparison:
    """Races strategies, and checks each answer against its guarantee.

    subject: a config, as for `run`; a problem's name, file or folder, with an `input`; or a
        Moving AI scenario or a folder of them, with any `piece` in place of octile.
    strategies: their names, which may have parameters. With none, all the usual ones run.
    runs: how many times each is timed.
    budget: the seconds for each.
    """
    if not budget > 0:
        raise InputError(f"`budget` is {budget!r:.60}: expected some seconds, more than 0")
    names = [strategies] if isinstance(strategies, str) else list(strategies)
    settings, name = (names, count("runs", runs, 1, MOST_32_BITS), budget), name_of(subject)
    if name is not None and input is None and _holds_scenarios(name):
        return Comparison(_native.compare_scenarios([name], piece, settings))
    if piece is not None:
        raise InputError("`piece` is only for scenarios: a config names its own")
    if input is None:
        return Comparison(plan_of(subject).compare(settings))
    if name is None:
        raise InputError("with an `input`, expected a problem's name, file or folder")
    return Comparison(_native.compare_problem(name, encoded(input), settings))


def _holds_scenarios(path: str) -> bool:
    return os.path.isdir(path) or path.lower().endswith(".scen")
