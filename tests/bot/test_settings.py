"""`.env` as people save it."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot import envfile
from bot.cli.run import read_settings
from bot.errors import Refusal
from bot.settings import NAMES, Settings, load_settings, require_token

PLAIN = "# Café\nDISCORD_TOKEN=abc.d-e.f_g\nSAGRADA_GAMES_PER_USER=7\n"
EXAMPLE = Path(__file__).parents[2] / ".env.example"


def loaded(content):
    Path(".env").write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_settings()


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_any_editors_file_is_read(home, encoding, ending):
    settings = loaded(PLAIN.replace("\n", ending).encode(encoding))
    assert (settings.token, settings.games_per_user) == ("abc.d-e.f_g", 7)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-16-be"])
def test_a_file_of_one_short_line_is_read(home, encoding):
    assert loaded("DISCORD_TOKEN=a.b.c".encode(encoding)).token == "a.b.c"


@pytest.mark.parametrize("padding", ["", " "])  # an even number of bytes could pass for UTF-16
@pytest.mark.parametrize(
    ("comment", "encoding"),
    [
        ("Jörg’s Schlüssel", "cp1252"),
        ("Żółć gęślą", "cp1250"),
        ("Токен бота, никому не показывать", "cp1251"),
        ("ボットのトークン", "cp932"),
        ("봇 토큰", "cp949"),
        ("机器人令牌 不要分享", "gbk"),
        ("🎲🎲 “token” — secret", "utf-8"),
    ],
)
def test_a_comment_in_any_code_page_is_ignored_and_one_in_the_hosts_is_kept(
    home, monkeypatch, comment, encoding, padding
):
    start = f"# {comment}{padding}\n"
    assert loaded(f"{start}DISCORD_TOKEN=a.b.c\n".encode(encoding)).token == "a.b.c"
    monkeypatch.setattr(envfile, "LOCAL_CODE_PAGE", encoding)
    envfile.write("DISCORD_TOKEN", "n.e.w")
    assert Path(".env").read_text(encoding="utf-8") == f"{start}DISCORD_TOKEN=n.e.w\n"


@pytest.mark.parametrize(
    ("name", "code_page"), [("café", "cp1252"), ("Michał", "cp1250"), ("игры", "cp1251")]
)
def test_a_path_may_be_in_unicode_or_the_hosts_code_page(home, monkeypatch, name, code_page):
    monkeypatch.setattr(envfile, "LOCAL_CODE_PAGE", code_page)
    for encoding in (code_page, "utf-8", "utf-16"):
        assert loaded(f"SAGRADA_DB={name}.db".encode(encoding)).database == Path(f"{name}.db")


@pytest.mark.parametrize(
    "line",
    [
        'DISCORD_TOKEN="a.b.c"',
        "DISCORD_TOKEN='a.b.c'",
        "DISCORD_TOKEN=“a.b.c”",
        "DISCORD_TOKEN=<a.b.c>",
        "  DISCORD_TOKEN = a.b.c \t",
        "DISCORD_TOKEN\xa0=\xa0a.b.c\u200b",
        "export DISCORD_TOKEN=a.b.c # mine",
        "discord_token=a.b.c",
        "DISCORD_TOKEN=Bot a.b.c",
        'export DISCORD_TOKEN = " bot  a.b.c "',
        'DISCORD_TOKEN=Bot "a.b.c"',
        "DISCORD_TOKEN=a.b.c\nDISCORD_TOKEN=",
        "DISCORD_TOKEN=a.b.c\nDISCORD_TOKEN= # paste it here",
        "DISCORD_TOKEN=a.b.c\nexport #DISCORD_TOKEN=old",
        "DISCORD_TOKEN=old\nOTHER_PROGRAM=1\nDISCORD_TOKEN=a.b.c",
    ],
)
def test_a_token_is_found_however_it_was_typed(home, line):
    assert loaded(line).token == "a.b.c"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("\n\nSECRET.b.c\n", "Line 3 "),
        ("# mine\nDISCORD_TOKEN: SECRET", "Line 2 "),
        ("set DISCORD_TOKEN=SECRET", "Line 1 "),
        ('DISCORD_TOKEN="SECRET\nSAGRADA_DB="x.db"', "quotes closed"),
        ("DISCORD_TOKEN=SECRET again", "a space"),
        ("DISCORD_TOKEN=SECRET;", "no token has"),
        ("DISCORD_BOT_TOKEN=SECRET", ".env has DISCORD_BOT_TOKEN"),
        ("TOKEN=SECRET", ".env has TOKEN"),
        ("SAGRADA_DB=a.db", "not set, in the environment or in"),
        ("SAGRADA_GAMES_PER_USR=3", "Did you mean SAGRADA_GAMES_PER_USER?"),
        ("SAGRADA_GAMES_PER_USER=1,000", "whole number"),
        ("SAGRADA_GAMES_PER_USER=0", "1 or more"),
        ("SAGRADA_DB=.", "names a folder"),
        (b"# mine\n" + "DISCORD_TOKEN=SECRET".encode("utf-16"), "one encoding"),
        (b"# mine\r\n" + "DISCORD_TOKEN=SECRET".encode("utf-16-le"), "one encoding"),
        (b"OTHER=12\r\n" + "DISCORD_TOKEN=SECRET".encode("utf-16-le"), "one encoding"),
        ("# mine\n".encode("utf-16") + b"DISCORD_TOKEN=SECRET", "one encoding"),
    ],
)
def test_what_cannot_be_read_is_named_without_quoting_the_token(home, caplog, content, cause):
    with pytest.raises(Refusal, match=re.escape(cause)) as refusal:
        require_token(loaded(content))
    assert "SECRET" not in str(refusal.value) and not caplog.records


def test_notepads_added_ending_is_pointed_out(home):
    Path(".env.txt").write_text(PLAIN, encoding="utf-8")
    with pytest.raises(Refusal, match=r"\.env\.txt is read only if you rename it"):
        require_token(load_settings())


def test_a_virtualenv_named_env_is_no_settings_file(home):
    Path(".env").mkdir()
    assert load_settings().token == ""


def test_paths_keep_their_backslashes_and_expand_the_home_folder(home):
    os.environ["HOME"] = os.environ["USERPROFILE"] = str(home)
    assert str(loaded(r'SAGRADA_DB="C:\new\table.db"').database) == r"C:\new\table.db"
    assert str(loaded(r"SAGRADA_DB='\\nas\c$\games.db' # shared").database) == r"\\nas\c$\games.db"
    for start in ("~", "$HOME", "${HOME}"):
        assert loaded(f"SAGRADA_DB={start}/my games.db").database == home / "my games.db"


def test_the_environment_comes_first_unless_it_is_empty(home):
    os.environ |= {"DISCORD_TOKEN": '"Bot x.y.z"\r', "SAGRADA_GAMES_PER_USER": ""}
    settings = loaded(PLAIN)
    assert (settings.token, settings.games_per_user) == ("x.y.z", 7) and "x.y.z" not in repr(settings)


def test_the_example_has_every_setting_at_its_default(home):
    example = EXAMPLE.read_text(encoding="utf-8")
    assert tuple(re.findall(r"^#?([A-Z_]+)=", example, re.MULTILINE)) == NAMES
    assert loaded(example) == Settings(database=home / "games.db")
    os.environ["HOME"] = os.environ["USERPROFILE"] = str(home)
    everything_on = loaded(example.replace("#SAGRADA", "SAGRADA"))
    usual = Settings(database=home / ".local/share/sagrada/games.db")
    assert everything_on == Settings(database=usual.database, backup_dir=usual.backup_folder)


def test_writing_replaces_one_setting_and_keeps_the_rest(home):
    Path(".env").write_bytes(f"{PLAIN}export discord_token='older'\n".encode("utf-16"))
    envfile.write("DISCORD_TOKEN", "n.e.w")
    assert Path(".env").read_text(encoding="utf-8") == PLAIN.replace("abc.d-e.f_g", "n.e.w")
    assert Path(".env").stat().st_mode & 0o777 == 0o600


def test_a_start_in_a_folder_that_may_not_be_entered_is_refused_in_words(home, monkeypatch):
    def denied(*_arguments, **_options):
        raise PermissionError(13, "Permission denied")

    with monkeypatch.context() as patched, pytest.raises(Refusal, match=r"Can't read .*Permission denied"):
        patched.setattr(os, "stat", denied)
        patched.setattr(Path, "read_bytes", denied)
        read_settings()


@pytest.mark.slow
def test_a_fault_in_the_file_reads_the_same_when_the_bot_starts(home):
    with pytest.raises(Refusal) as here:
        loaded("DISCORD_TOKEN secret")
    with pytest.raises(Refusal) as there:
        read_settings()
    assert str(there.value) == str(here.value) and "secret" not in str(there.value)


@pytest.mark.slow
def test_the_running_bot_reads_the_file_without_keeping_its_decoder(tmp_path):
    (tmp_path / ".env").write_text("SAGRADA_CONTACT=Zoë Müller", encoding="utf-16")
    code = """if True:
        import sys
        from bot.cli.run import read_settings
        assert read_settings().contact == "Zoë Müller" and "chardet" not in sys.modules
    """
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
