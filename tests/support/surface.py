"""Describes what a release offers, and finds what a later one has broken.

To record a release: python -m tests.support.surface > tests/frozen/surface-VERSION.json
"""

import ast
import asyncio
import inspect
import io
import json
import os
import pkgutil
import re
import tempfile
import typing
from argparse import ArgumentParser
from collections.abc import Mapping
from contextlib import chdir, redirect_stderr, redirect_stdout
from dataclasses import asdict, is_dataclass
from enum import Enum
from importlib import import_module
from pathlib import Path
from unittest.mock import patch

from discord import app_commands
from platformdirs import user_data_path

import render
import rules
from bot import cli
from bot.client import SagradaBot
from bot.computer.players import PLAYERS
from bot.settings import NAMES, Settings, load_settings

BOT_NAMES = (
    "bot.cli:main",
    "bot.client:SagradaBot",
    "bot.computer.arena:match",
    "bot.computer.arena:play_out",
    "bot.computer.levels:Level",
    "bot.computer.players:plan",
    "bot.settings:Settings",
    "bot.settings:load_settings",
)
# Its two green dice touch, so that every key of the report has something in it.
WINDOW = "G2 G4 R2 Y5 P6\nR3 B1 .. G1 Y2\nP5 G6 .. P6 R3\nB4 Y3 G4 B2 G4"
JSON_COMMANDS = (
    "score window.txt --json",
    "score window.txt --public light_shades --private purple --tokens 2 --pattern sol --json",
    "arena baseline baseline --games 1 --json",
)


def describe():
    return {part: describer() for part, describer in PARTS.items()} | {"python": python(offered_names())}


def breaks(old, new, where=""):
    """Each way in which `new` fails to keep `old`. A list is a set that may grow, and so may a mapping."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, was in old.items():
            if key not in new:
                yield f"{where}/{key} is gone"
            elif not _is_looser(key, was, new[key]):
                yield from breaks(was, new[key], f"{where}/{key}")
        if where.endswith(("/parameters", "/options")):
            yield from (
                f"{where}/{key} is new and required" for key in new.keys() - old if new[key]["required"]
            )
    elif isinstance(old, list) and isinstance(new, list):
        yield from (f"{where} has lost {item!r}" for item in old if item not in new)
    elif old != new:
        yield f"{where} was {old!r}, and is {new!r}"


def _is_looser(key, old, new):
    if key in ("min_value", "min_length"):
        return new is None or (old is not None and new <= old)
    if key in ("max_value", "max_length"):
        return new is None or (old is not None and new >= old)
    return (key, new) in (("required", False), ("autocomplete", True), ("choices", None))


def _plain(value):
    """A default or a constant in a form that is the same on every run. A card is known by its name."""
    if isinstance(value, Enum | app_commands.Choice):
        return _plain(value.value)
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, Path):
        return value.as_posix()
    if isinstance(value, Mapping):
        return {str(_plain(key)): _plain(item) for key, item in value.items()}
    if isinstance(value, set | frozenset):
        return sorted(map(_plain, value), key=str)
    if type(value) in (tuple, list, range):
        return {str(index): _plain(item) for index, item in enumerate(value)}
    return f"<{getattr(value, 'id', None) or getattr(value, 'name', type(value).__name__)}>"


def commands():
    found = {}
    for name in cli.COMMANDS:
        import_module(f"bot.cli.{name}").configure(parser := ArgumentParser(add_help=False))
        actions = parser._actions  # argparse has no public way to list them
        positional = [action for action in actions if not action.option_strings]
        options = {
            flag: {
                "action": type(action).__name__,
                "nargs": action.nargs,
                "type": getattr(action.type, "__name__", None),
                "choices": action.choices and list(action.choices),
                "default": _plain(action.default),
                "required": action.required,
            }
            for action in actions
            for flag in action.option_strings or [f"argument {positional.index(action) + 1}"]
        }
        found[name] = {"options": options}
    found["arena"]["players"] = sorted(PLAYERS)
    return found


def json_keys():
    def shape(value):
        if isinstance(value, dict):
            return {key: shape(item) for key, item in value.items()}
        if isinstance(value, list):
            return {"each": shape(value[0])}
        return "number" if type(value) in (int, float) else type(value).__name__

    found = {}
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        Path("window.txt").write_text(WINDOW, encoding="utf-8")
        for command in JSON_COMMANDS:
            with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()):
                cli.main(command.split())
            found[command] = shape(json.loads(printed.getvalue()))
    return found


def slash_commands():
    bot, found = SagradaBot(Settings()), {}
    asyncio.run(bot.mount_commands())
    limits = ("min_value", "max_value", "min_length", "max_length")
    for command in bot.tree.walk_commands():
        sent = command.to_dict(bot.tree)
        entry = found[command.qualified_name] = {}
        if command.parent is None:
            entry |= {key: sent[key] for key in ("contexts", "default_member_permissions")}
        if isinstance(command, app_commands.Command):
            entry["options"] = {
                parameter.display_name: {
                    "type": parameter.type.name,
                    "required": parameter.required,
                    "choices": [choice.value for choice in parameter.choices] or None,
                    "channel_types": sorted(kind.name for kind in parameter.channel_types) or None,
                    "autocomplete": parameter.autocomplete,
                    **{limit: option.get(limit) for limit in limits},
                    **({} if parameter.required else {"default": _plain(parameter.default)}),
                }
                for parameter in command.parameters
                for option in sent["options"]
                if option["name"] == parameter.display_name
            }
    return found


def settings():
    """Each variable, with the field that it sets and that field's default."""

    def loaded(**values):
        with patch.dict(os.environ, dict.fromkeys(NAMES, "") | values):
            return asdict(load_settings())

    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        defaults = loaded()
        shown = defaults | {"database": defaults["database"].relative_to(user_data_path())}
        return {
            name: {
                field: _plain(shown[field])
                for field, value in loaded(**{name: "12345"}).items()
                if value != defaults[field]
            }
            for name in NAMES
        }


def export_columns():
    """By position, since a spreadsheet's formulas refer to them so."""
    return _plain(import_module("bot.features.rankings.service.export").COLUMNS.split())


def button_verbs():
    return sorted(
        map(str, import_module("bot.client").SagradaBot(import_module("bot.settings").Settings()).routes)
    )


PARTS = {
    part.__name__: part
    for part in (commands, json_keys, slash_commands, settings, export_columns, button_verbs)
}


def offered_names():
    """As "module:name": all that `rules` defines, and the pictures with the types that they take."""
    names = set(BOT_NAMES)
    for module in _modules(rules):
        names |= {f"{module.__name__}:{name}" for name in _defined_in(module)}
    for module in _modules(render):
        for name in _defined_in(module):
            if name.startswith("draw_"):
                names |= {f"{module.__name__}:{name}", *_render_types(getattr(module, name))}
    return sorted(names)


def _modules(package):
    found = pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    return [import_module(each.name) for each in found if "._" not in each.name]


def _defined_in(module):
    """Its public names, without those that it imports."""
    names = []
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names += [
                each.id for target in targets for each in ast.walk(target) if isinstance(each, ast.Name)
            ]
    return [name for name in names if not name.startswith("_")]


def _render_types(annotated):
    hints = list(typing.get_type_hints(annotated).values())
    while hints:
        hint = hints.pop()
        hints += typing.get_args(hint)
        if inspect.isclass(hint) and hint.__module__.startswith("render."):
            yield f"{hint.__module__}:{hint.__name__}"
            yield from _render_types(hint)


def python(names):
    """Those of these names that can be imported, wherever they are now defined."""
    found = {}
    for name in names:
        try:
            value = pkgutil.resolve_name(name)
        except (ImportError, AttributeError):
            continue
        if typing.get_origin(value):  # a type alias
            found[name] = {}
        elif value is SagradaBot:  # only making one is offered
            found[name] = _signature(value)
        elif inspect.isclass(value):
            found[name] = _class(value)
        else:
            found[name] = _signature(value) if _is_function(value) else {"value": _plain(value)}
    return found


def _is_function(value):
    """Cached ones too, but not a cached property."""
    return callable(value) and inspect.isroutine(inspect.unwrap(value))


def _signature(function):
    parameters = {}
    for position, each in enumerate(inspect.signature(function).parameters.values()):
        variadic = each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD)
        entry = parameters[each.name] = {"required": each.default is each.empty and not variadic}
        if each.kind not in (each.KEYWORD_ONLY, each.VAR_KEYWORD):
            entry["position"] = position
        if each.default is not each.empty:
            entry["default"] = _plain(each.default)
    return {"parameters": parameters}


def _class(kind):
    found = {"bases": [base.__name__ for base in kind.__mro__[1:-1] if not base.__name__.startswith("_")]}
    ours = [base for base in kind.__mro__ if base.__module__.startswith(("bot.", "render.", "rules."))]
    if issubclass(kind, Enum):
        found["members"] = {name: _plain(member) for name, member in kind.__members__.items()}
    elif typing.Protocol not in kind.__bases__ and any(
        {"__init__", "__new__"} & vars(b).keys() for b in ours
    ):
        found |= _signature(kind)
    names = {name for base in ours for name in (*vars(base), *inspect.get_annotations(base))}
    for base in ours:
        if not is_dataclass(base):
            names.update(re.findall(r"\bself\.(\w+)(?=[^\n(]* = )", inspect.getsource(base)))
    found["attributes"] = {
        name: _signature(method) if _is_function(method := getattr(kind, name, None)) else {}
        for name in names - found.get("members", {}).keys()
        if not name.startswith("_")
    }
    return found


def as_json(surface):
    """A line for each command or name."""

    def block(part):
        if isinstance(part, list):
            return json.dumps(part)
        lines = (f"  {json.dumps(key)}: {json.dumps(item, sort_keys=True)}" for key, item in part.items())
        return "{\n" + ",\n".join(lines) + "\n}"

    return "{\n" + ",\n".join(f'"{name}": {block(part)}' for name, part in surface.items()) + "\n}"


if __name__ == "__main__":
    print(as_json(describe()))
