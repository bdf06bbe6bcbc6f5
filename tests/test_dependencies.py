"""What pyproject.toml declares, and what the bot assumes of it. CI also runs this on the lowest versions."""

import ast
import re
import sys
import tomllib
from importlib.metadata import packages_distributions
from pathlib import Path

import msgspec
import pytest
from openskill.models import PlackettLuce

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
OURS = {"bot", "render", "rules", "scripts", "tests"}
SANDBOX = ("bot/sandbox/", "bot/cli/sandbox.py")


def distribution(requirement):
    return re.sub(r"[_.]", "-", re.match(r"[\w.-]+", requirement)[0]).lower()


def imported_by(file):
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield node.module.partition(".")[0]


def declared_for(path):
    extras = PROJECT["optional-dependencies"]
    requirements = PROJECT["dependencies"]
    if path.startswith(("scripts/", "tests/")):
        requirements = [*requirements, *extras["sandbox"], *extras["dev"]]
    elif path.startswith(SANDBOX):
        requirements = [*requirements, *extras["sandbox"]]
    return set(map(distribution, requirements))


@pytest.mark.parametrize("package", sorted(OURS))
def test_everything_that_is_imported_is_declared(package):
    providers, undeclared = packages_distributions(), []
    files = list((ROOT / package).rglob("*.py"))
    for file in files:
        path = file.relative_to(ROOT).as_posix()
        for module in set(imported_by(file)) - OURS - sys.stdlib_module_names:
            if declared_for(path).isdisjoint(map(distribution, providers.get(module, [module]))):
                undeclared.append(f"{path} imports {module}")
    assert files and undeclared == []


def test_every_dependency_has_a_lower_bound_for_ci_to_try():
    assert [each for each in PROJECT["dependencies"] if ">=" not in each] == []


@pytest.mark.parametrize(
    ("places", "ratings"),
    [
        ([1, 2], [1069, 963]),
        ([1, 1], [1016, 1016]),
        ([1, 1, 3], [1022, 1022, 979]),
        ([2, 1, 2], [988, 1065, 988]),
    ],
)
def test_openskill_rates_a_tie_between_a_win_and_a_loss(places, ratings):
    """Up to 6.1.0 it rated a tie as a win for the first player, and up to 6.1.3 as a win for both."""
    model = PlackettLuce()
    teams = model.rate([[model.rating()] for _ in places], ranks=list(map(float, places)))
    assert [round(1000 + 20 * player.ordinal()) for (player,) in teams] == ratings


@pytest.mark.parametrize("damaged", ["{", '"not a table"'])
def test_msgspec_reports_bad_data_as_a_value_error(damaged):
    """Before 0.21 it did not, so a damaged game stopped `/sagrada forget`."""
    with pytest.raises(ValueError):
        msgspec.json.decode(damaged, type=dict)
