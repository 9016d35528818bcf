"""Configs and judges' problems."""

import json
import os
from collections.abc import Callable, Mapping
from functools import partial
from types import SimpleNamespace
from typing import Any, SupportsFloat

import numpy as np

from . import _native
from ._drawn import Drawn
from ._errors import InputError
from ._world import World

Config = str | os.PathLike[str] | Mapping[str, Any]
Let = Mapping[str, Any]


class State(SimpleNamespace):
    """What an estimate is asked about. Its cells are tuples, counted from the config's `origin`.

    cell: where the piece is; `None` in a puzzle.
    pieces: in a puzzle, a dict with the cells of each symbol, in reading order.

    Each variable that the rules use is an attribute too, and so is `facing`. A set is a frozenset.
    """


Estimate = Callable[[State], SupportsFloat]


class Answer(Drawn, dict[str, Any]):
    """The fields that `wazir run --format json` prints for a query, as keys and as attributes.

    `dot` is its graph for Graphviz, if the query has that key.
    """

    def __init__(self, text: str, dot: str | None, plan: _native.Plan, index: int) -> None:
        super().__init__(json.loads(text))
        self.dot, self._plan, self._index = dot, plan, index

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"this answer has no `{name}`, only {', '.join(self)}")
        return self[name]

    def __reduce__(self) -> tuple[Any, ...]:
        """A copy or a pickle is a plain dict, since the config cannot go with it."""
        return dict, (dict(self),)

    def svg(self) -> str:
        """The picture, as the text of an SVG file. The query is answered again for it."""
        return self._plan.svg([self._index])


class Answers(Drawn, list[Answer]):
    """The answers to a config's queries, in order."""

    def __init__(self, plan: _native.Plan) -> None:
        super().__init__(Answer(*each, plan, index) for index, each in enumerate(plan.run()))
        self._plan = plan

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"this list has an answer for each query: write `[0].{name}`")

    def __reduce__(self) -> tuple[Any, ...]:
        return list, (list(self),)

    def svg(self) -> str:
        """One picture of them all."""
        return self._plan.svg([answer._index for answer in self])


def name_of(config: Config) -> str | None:
    """The path or the problem's name that `config` is; `None` if it is a dict or TOML text."""
    if isinstance(config, Mapping):
        return None
    if not isinstance(config, str | os.PathLike):
        raise InputError(
            f"{config!r:.60} is no config: expected a path, TOML text, or a dict such as "
            "{'board': world, 'query': {...}}"
        )
    is_text = isinstance(config, str) and ("\n" in config or "=" in config)
    return None if is_text and not os.path.exists(config) else os.fspath(config)


def _estimated(estimate: Estimate, parts: dict[str, Any]) -> float:
    value = estimate(State(**parts))
    if not isinstance(value, SupportsFloat):
        raise InputError(f"`estimate` gave {value!r:.60} for {parts}: expected a number")
    return float(value)


def registry_of(let: Let | None, estimate: Estimate | None) -> _native.Registry:
    if not isinstance(let, Mapping | None):
        raise InputError(f"`let` is {let!r:.60}: expected a dict, such as {{'n': 40}}")
    if estimate is not None and not callable(estimate):
        raise InputError(f"`estimate` is {estimate!r:.60}: expected a function of a state")
    values = (let or {}).items()
    lets = [(str(name), _native.toml_value(value, f"let[{name!r}]")) for name, value in values]
    return _native.Registry(lets, None if estimate is None else partial(_estimated, estimate))


def plan_of(config: Config, registry: _native.Registry) -> _native.Plan:
    if isinstance(config, Mapping):
        board = config.get("board")
        if isinstance(board, np.ndarray):
            raise InputError("`board` is an array: pass `wazir.World(array)`")
        if not isinstance(board, World):
            return registry.parse(_native.toml_text(config))
        table, array = board._board()
        return registry.parse_with_map(_native.toml_text({**config, "board": table}), array)
    path = name_of(config)
    return registry.parse(str(config)) if path is None else registry.load(path)


def encoded(text: str | bytes) -> bytes:
    if not isinstance(text, str | bytes):
        raise InputError(f"{text!r:.60} is no input: expected its text, so read a file first")
    return text.encode() if isinstance(text, str) else text


def run(config: Config, *, let: Let | None = None, estimate: Estimate | None = None) -> Answers:
    """Answers a config: a file's path, TOML text, or a dict of the same keys. It writes no file.

    A dict's `board` may be a `World`, whose cells then count from 0.

    let: values in place of those of the config's `[let]`.
    estimate: a function from a `State` to the cost that remains. Each `path` is then found by A*
        with that, and is the cheapest if the estimate is never too high.
    """
    return Answers(plan_of(config, registry_of(let, estimate)))


def solve(problem: Config, text: str | bytes, *, let: Let | None = None) -> str:
    """A judge's output for the input `text`.

    problem: the name of a bundled one, its file or folder, its TOML text, or a dict.
    let: as for `run`.
    """
    name, data, registry = name_of(problem), encoded(text), registry_of(let, None)
    return plan_of(problem, registry).solve(data) if name is None else registry.solve(name, data)
