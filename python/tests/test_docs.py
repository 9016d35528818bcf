"""The `python` blocks of each page, run from top to bottom."""

import re
from pathlib import Path
from typing import Any

import pytest


@pytest.mark.parametrize("page", ["docs/python.md", "python/README.md"])
def test_every_block_runs(page: str, root: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.chdir(root)
    blocks = re.findall(r"^```python\n(.*?)^```", (root / page).read_text(), re.M | re.S)
    names: dict[str, Any] = {}
    assert blocks
    for block in blocks:
        exec(block, names)
