"""Strategies side by side."""

import html
import json
import os
from collections.abc import Iterable
from typing import Any

from . import _native
from ._arguments import MOST_32_BITS, count
from ._config import Config, Estimate, Let, encoded, name_of, plan_of, registry_of
from ._errors import InputError

Record = dict[str, Any]


class Comparison(list[Record]):
    """A record for each strategy, the fastest first, as in `wazir compare --format json`.

    records: one for each strategy and query, as under `--per-query`.
    maps: one for each strategy and map, if scenarios gave several maps.
    verdict: a sentence on which strategy to use.
    notes: sentences on what was sampled or left out, and on each broken guarantee.
    """

    def __init__(self, raced: _native.Comparison) -> None:
        found = json.loads(raced.json())
        self._raced: _native.Comparison | None = raced
        super().__init__(found["totals"]["strategies"])
        self.records: list[Record] = found["records"]
        self.maps: list[Record] = [
            {"file": each["file"], "map": each["map"], **record}
            for each in found["totals"].get("maps", [])
            for record in each["strategies"]
        ]
        self.verdict: str = found["totals"]["verdict"]
        self.notes: list[str] = found["notes"]

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle keeps the figures, but has no config to replay."""
        return {**vars(self), "_raced": None}

    def html(self) -> str:
        """The page that `wazir compare --report` writes. One search is run again for its replay."""
        if self._raced is None:
            raise InputError("this comparison is a copy, which has nothing to replay")
        return self._raced.report()

    def _repr_html_(self) -> str | None:
        if self._raced is None:
            return None
        style = "width: 100%; height: 46rem; border: 0"
        page = html.escape(self.html())
        return f'<iframe sandbox="allow-scripts" style="{style}" srcdoc="{page}"></iframe>'


def compare(
    subject: Config,
    strategies: Iterable[str] = (),
    *,
    input: str | bytes | None = None,
    piece: str | None = None,
    let: Let | None = None,
    estimate: Estimate | None = None,
    runs: int = 5,
    budget: float = 5.0,
) -> Comparison:
    """Races strategies, and checks each answer against its guarantee.

    subject: a config, as for `run`; a problem, as for `solve`, with an `input`; or a
        Moving AI scenario or a folder of them, with any `piece` in place of octile.
    strategies: their names, which may have parameters. With none, all the usual ones run.
    let, estimate: as for `run`. With an estimate, `astar:estimate=own` is raced too.
    runs: how many times each is timed.
    budget: the seconds for each.
    """
    if not budget > 0:
        raise InputError(f"`budget` is {budget!r:.60}: expected some seconds, more than 0")
    names = [strategies] if isinstance(strategies, str) else list(strategies)
    settings, name = (names, count("runs", runs, 1, MOST_32_BITS), budget), name_of(subject)
    registry = registry_of(let, estimate)
    if name is not None and input is None and _holds_scenarios(name):
        if let or estimate is not None:
            raise InputError("a scenario takes no `let` and no `estimate`")
        return Comparison(registry.compare_scenarios([name], piece, settings))
    if piece is not None:
        raise InputError("`piece` is only for scenarios: a config names its own")
    data = None if input is None else encoded(input)
    if name is not None and data is not None:
        return Comparison(registry.compare_problem(name, data, settings))
    return Comparison(registry.compare(plan_of(subject, registry), data, settings))


def _holds_scenarios(path: str) -> bool:
    return os.path.isdir(path) or path.lower().endswith(".scen")
