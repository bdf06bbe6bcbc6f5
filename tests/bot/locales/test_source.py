"""How messages are written, read from the source: this holds also for those that no test shows."""

import ast
import re
from string import Formatter

import pytest

from bot.features.campaign.service.levels import CHAPTERS
from bot.locales import CHOICE, OPTION
from rules.naming import ON_A_SMALL_CARD
from tests.support.pseudo import EXTRACT, MESSAGES, ROOT, forms

LOOKUPS = {"_", "ngettext", "pgettext"}
MARKERS = {*LOOKUPS, "N_"}
FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
SOURCES = {
    path.relative_to(ROOT).as_posix(): path.read_text("utf-8")
    for package in ("rules", "render", "bot")
    for path in sorted((ROOT / package).rglob("*.py"))
}
TREES = {path: ast.parse(source) for path, source in SOURCES.items()}

PHRASE = re.compile(r"\b[A-Z][a-z]+\b|[a-z]{2}[,.:!?]? | [a-z]{2}")
MARKUP = re.compile(r"\*\*|`|<@|<#|<t:|-#")
# Their strings are for the log, or are names in the code.
UNREAD_CALLS = re.compile(r"log\.\w+|Alarm\.\w+\.sound|logged|Routine|TypeVar|re\.\w+|Malformed|\w+Error")
UNREAD = {
    "bot/service/time_words.py": ("",),  # what people type
    "bot/service/typed_times.py": ("",),  # the reader's own words
    "bot/service/zone_names.py": ("",),  # what people type
    "bot/service/zones.py": ("",),  # the names of zones
    "bot/cogs/times.py": (" at ", " days ago"),  # for the reader
    "bot/ui/handlers/time_zone.py": (" zone:",),  # in a suggestion's value
    "bot/ui/router.py": (
        "a tap on ",
        "in game",
        "for number",
        "an unknown",
        "Answering ",
        " s after it",
        " (server ",
    ),  # for the log
    "bot/service/message_slots.py": ("Notice",),  # for the log
    "bot/service/runners.py": ("Connecting",),  # for the log
    "bot/ui/codes.py": ("",),  # for the log
    "bot/ui/contact.py": ("",),  # for the log
    "bot/ui/publishing/game_rooms.py": ("its server or channel is gone",),  # for the log
    "bot/ui/fit.py": ("",),  # it only measures
    "bot/features/admin/screens/report.py": ("",),  # A bug report is in English, like the log.
    "bot/ui/words.py": ("`/sagrada ",),
    "bot/features/daily/service.py": ("daily secret",),  # a stored key
    "bot/features/campaign/service/levels.py": ("campaign ",),  # a seed
    "bot/features/rankings/service/export.py": ("game played_at ",),  # the CSV's columns
    "bot/features/events/service/starts.py": (" at 19:30",),  # for the reader of times
    "bot/features/imports/service/rows.py": ("Sagrada",),  # the game's name
    "bot/features/imports/service/bg_stats.py": ("BG Stats",),  # an app's name
    "bot/features/imports/service/files.py": ("xls, doc", "ods, odt", "Numbers", "Index/"),  # kinds of file
    "bot/features/imports/service/xlsx.py": ("Relationship", "Id", "Target"),  # the format's tags
    "bot/features/imports/service/vocabulary.py": ("",),  # what files call their columns
}


def called(node):
    return ast.unparse(node.func) if isinstance(node, ast.Call) else ""


def is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def ids_in(call):
    """The arguments of a lookup that are messages."""
    return call.args[1:2] if called(call) == "pgettext" else call.args[:2]


def phrases(node):
    """English that no lookup is given."""
    if is_text(node) and PHRASE.search(node.value):
        yield node
    if (
        called(node) in MARKERS
        or UNREAD_CALLS.fullmatch(called(node))
        or isinstance(node, ast.Assert)
        or (isinstance(node, ast.Expr) and is_text(node.value))
        or (isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__")
    ):
        return
    for field, value in ast.iter_fields(node):
        if field not in ("annotation", "returns", "slice"):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST):
                    yield from phrases(child)


def built_messages(tree):
    """Lookups of a text that is put together first, and so is in no catalog."""
    for call in ast.walk(tree):
        for message in ids_in(call) if called(call) in MARKERS else ():
            if isinstance(message, ast.JoinedStr | ast.BinOp) or called(message).endswith(
                (".format", ".join")
            ):
                yield call


def lookups_at_import(node):
    if called(node) in LOOKUPS or (called(node) == "map" and ast.unparse(node.args[0]) == "_"):
        yield node
    later = []
    if isinstance(node, FUNCTIONS):
        later = node.body if isinstance(node.body, list) else [node.body]
    for child in ast.iter_child_nodes(node):
        if child not in later:
            yield from lookups_at_import(child)


def assigned(name, statements):
    return [
        each
        for each in statements
        if isinstance(each, ast.Assign) and [ast.unparse(target) for target in each.targets] == [name.id]
    ]


def messages_in(node, function, tree):
    """The messages that an expression may stand for, as far as its own module shows."""
    if is_text(node):
        return [node.value]
    parts = []
    if called(node) in MARKERS:
        parts = ids_in(node)
    elif isinstance(node, ast.IfExp):
        parts = [node.body, node.orelse]
    elif isinstance(node, ast.Subscript):
        parts = [node.value]
    elif isinstance(node, ast.Dict):
        parts = node.values
    elif isinstance(node, ast.Name):
        # A name that is used again for another message stands for those given since it was last read.
        earlier = [
            each for each in ast.walk(function) if getattr(each, "end_lineno", node.lineno) < node.lineno
        ]
        reads = [each for each in earlier if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)]
        since = max((each.lineno for each in reads if each.id == node.id), default=0)
        local = [each for each in assigned(node, earlier) if each.lineno > since]
        parts = [each.value for each in local or assigned(node, tree.body)]
    return [message for part in parts for message in messages_in(part, function, tree)]


def fillings(tree):
    """Each `.format` or refusal, with the placeholders of its message that it leaves out."""
    for function in (
        node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
    ):
        for call in ast.walk(function):
            if called(call).endswith(".format"):
                template = call.func.value
            elif called(call) in ("Refusal", "NotNow") and call.args:
                template = call.args[0]
            else:
                continue
            given = {keyword.arg for keyword in call.keywords}
            if None not in given and (messages := messages_in(template, function, tree)):
                yield call, {name for message in messages for name in placeholders(message)} - given


def unfilled(tree):
    return (call for call, missing in fillings(tree) if missing)


def placeholders(message):
    return {
        re.split(r"[.\[]", field)[0] for _, field, _, _ in Formatter().parse(message) if field is not None
    }


def found_by(check):
    return [
        f"{path}:{node.lineno}: {ast.unparse(node)}" for path, tree in TREES.items() for node in check(tree)
    ]


@pytest.mark.slow
def test_no_english_phrase_is_outside_a_lookup():
    escaped = [
        f"{path}:{node.lineno}: {node.value}"
        for path, tree in TREES.items()
        # A feature's store holds its SQL.
        if re.match(r"bot/(ui|service|cogs|features)/", path) and not re.search(r"/store(/|\.py)", path)
        for node in phrases(tree)
        if not node.value.startswith(UNREAD.get(path, ()))
    ]
    assert escaped == []


@pytest.mark.slow
def test_no_message_is_put_together_before_its_lookup():
    assert found_by(built_messages) == []


def test_no_message_is_looked_up_at_import():
    assert found_by(lookups_at_import) == []


@pytest.mark.slow
def test_every_placeholder_is_filled():
    assert found_by(unfilled) == []


def test_every_placeholder_has_a_name():
    names = {name for message in MESSAGES for form in forms(message) for name in placeholders(form)}
    assert [name for name in names if not name.isidentifier()] == []


@pytest.mark.parametrize(
    ("check", "wrong", "right"),
    [
        (phrases, "Button('Join')", "Button(_('Join'), 'join')"),
        (phrases, "say(f'{count} points')", "log.info(f'{count} points')"),
        (phrases, "raise Refusal('not now')", "assert ready, 'not now'"),
        (built_messages, "_(f'{name} wins')", "_('{name} wins').format(name=name)"),
        (built_messages, "_('{name} wins'.format(name=name))", "_(card.name)"),
        (lookups_at_import, "JOIN = _('Join')", "JOIN = N_('Join')"),
        (lookups_at_import, "def button(label=_('Join')): ...", "button = lambda: _('Join')"),
        (unfilled, "def f(): _('{a} {b}').format(a=1)", "def f(): _('{a}').format(a=1, b=2)"),
        (unfilled, "def f(): Refusal(_('{a}'))", "def f(): Refusal(_('{a}'), a=1)"),
        (unfilled, "A = N_('{a}')\ndef f(): _(A).format(b=1)", "A = N_('{a}')\ndef f(): _(A).format(a=1)"),
        (
            unfilled,
            "def f():\n told = _('{a}') if x else _('{b}')\n told.format(a=1)",
            "def f():\n told = _('{a}')\n told.format(a=1)\n told = _('{b}')\n told.format(b=1)",
        ),
    ],
)
def test_a_check_tells_wrong_from_right(check, wrong, right):
    assert list(check(ast.parse(wrong))) and not list(check(ast.parse(right)))


def test_services_write_no_discord_markup():
    in_service = re.compile(r"bot/(features/\w+/)?service(/|\.py)")
    theirs = [each for each in MESSAGES if any(in_service.match(path) for path, _ in each.locations)]
    assert theirs and [form for message in theirs for form in forms(message) if MARKUP.search(form)] == []


@pytest.mark.slow
def test_babel_extracts_every_message():
    calls = [node for tree in TREES.values() for node in ast.walk(tree) if called(node) in MARKERS]
    written = {text for call in calls for text in messages_in(call, call, ast.Module([], []))}
    written |= {
        text for each in CHAPTERS for level in each.levels for text in (each.name, level.name, level.idea)
    }
    marked = [message for message in MESSAGES if message.context not in (OPTION, CHOICE, ON_A_SMALL_CARD)]
    assert written ^ {form for message in marked for form in forms(message)} == set()


def test_babel_extracts_every_comment_for_translators():
    written = {line for source in SOURCES.values() for line in re.findall(r"# (Translators:.*)", source)}
    extracted = "".join(line for message in MESSAGES for line in message.auto_comments).replace(" ", "")
    assert written and [line for line in written if line.replace(" ", "") not in extracted] == []


def test_the_docs_give_the_command_that_these_tests_extract_with():
    assert EXTRACT.format(template="sagrada.pot") in (ROOT / "docs/translating.md").read_text("utf-8")
