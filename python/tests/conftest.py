from pathlib import Path

import pytest


@pytest.fixture
def root() -> Path:
    """The top of the repository."""
    return Path(__file__).resolve().parents[2]
