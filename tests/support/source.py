"""The bot's own code, for tests of how it is put together."""

import ast
from functools import cache
from pathlib import Path

import bot

ROOT = Path(bot.__file__).parent


def modules(*patterns):
    """Syntax trees, by their paths under `bot/`."""
    paths = [path for pattern in patterns for path in sorted(ROOT.glob(pattern))]
    assert paths
    return {path.relative_to(ROOT).as_posix(): _parsed(path) for path in paths}


@cache
def _parsed(path):
    return ast.parse(path.read_bytes())


def imports(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (each.name for each in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{each.name}" for each in node.names)


def strings(tree):
    """Its string literals, without the docstrings."""
    docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    constants = (node for node in ast.walk(tree) if isinstance(node, ast.Constant) and node not in docstrings)
    return [node.value for node in constants if isinstance(node.value, str)]
