import re
from pathlib import Path

import pytest

from bot import config

ROOT = Path(__file__).parents[2]
NAMES = {name.upper() for name in config.Settings.model_fields}


@pytest.fixture
def load(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)

    def load(**environment):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        return config.load()

    return load


def test_the_example_file_changes_no_default(load):
    defaults = load()
    Path(".env").write_bytes((ROOT / ".env.example").read_bytes())
    assert load() == defaults
    assert re.fullmatch(r"sqlite:///.*make24.db", defaults.database_url)
    assert (defaults.health_port, defaults.health_host) == (None, "127.0.0.1")


@pytest.mark.parametrize("file", [".env.example", "docs/operations.md"])
def test_every_setting_is_described(file):
    assert {name for name in NAMES if name not in (ROOT / file).read_text("utf-8")} == set()


def test_the_environment_wins_over_a_file_saved_by_notepad(load):
    Path(".env").write_bytes(b"\xef\xbb\xbfDISCORD_TOKEN=abc\r\nSOLVE_TIMEOUT=2\r\n")
    settings = load(SOLVE_TIMEOUT="3", LOG_LEVEL="debug")
    assert settings.discord_token.get_secret_value() == "abc"
    assert (settings.solve_timeout, settings.log_level) == (3, "DEBUG")


def test_a_file_saved_by_powershell_gets_advice(load):
    Path(".env").write_text("DISCORD_TOKEN=abc", "utf-16")
    with pytest.raises(config.SettingsError, match="UTF-8"):
        load()


@pytest.mark.parametrize("ids", ["0,2", "0 2", "[0, 2]", "0,2,2"])
def test_shard_ids(load, ids):
    assert load(SHARD_COUNT="3", SHARD_IDS=ids).shard_ids == [0, 2]


@pytest.mark.parametrize(
    "setting",
    [
        "DISCORD_TOKEN=Bot hunter2",
        "DATABASE_URL=mysql://me:hunter2@127.0.0.1/db",
        "DATABASE_URL=sqlite:///:memory:",
        "SOLVE_TIMEOUT=0",
        "SOLVE_TIMEOUT=nan",
        "SOLVE_WORKERS=hunter2",
        "SHARD_IDS=0",
        "HEALTH_PORT=70000",
        "LOG_LEVEL=loud",
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(load, setting):
    name, value = setting.split("=")
    with pytest.raises(config.SettingsError, match=name) as refusal:
        load(**{name: value})
    assert "hunter2" not in str(refusal.value)


def test_printed_settings_hold_no_secret(load):
    settings = load(DISCORD_TOKEN="hunter2", DATABASE_URL="postgresql://me:hunter2@127.0.0.1/db")
    assert "hunter2" not in f"{settings} {settings!r}"
