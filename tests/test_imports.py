"""Imports run one way."""

import ast
from importlib.util import find_spec
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BARRED = {
    "agents": ("training", "app"),
    "agents/games": ("agents.referee", "agents.tables", "agents.library"),
    "training": ("app",),
    # No exact solver stands behind an agent.
    "training/algorithms": ("agents.referee", "training.recipes", "training.run"),
    "training/recipes": ("agents.referee", "training.run", "training.shipped"),
}


def imported(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path} has a relative import"
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("folder", BARRED)
def test_a_layer_imports_nothing_from_above_it(folder):
    found = [(path, name) for path in (ROOT / folder).rglob("*.py") for name in imported(path)]
    barred = tuple(f"qarcade.{name}." for name in BARRED[folder])
    assert found
    assert all(map(find_spec, (name.rstrip(".") for name in barred))), "a barred module has moved"
    assert [(path, name) for path, name in found if f"{name}.".startswith(barred)] == []
