import re
from pathlib import Path
from string import Formatter

import pytest
from babel.messages import extract, pofile
from discord.app_commands import Group

from bot.commands import COMMANDS
from bot.views import post
from bot.views.layout import to_modal
from bot.views.reply import Form
from bot.views.solutions import GAME_NAMES, game_name
from bot.views.standings import LEVELS, level_name
from bot.views.words import LOCALES, _, languages, ngettext, points, speaking
from tests.loopback import BotProcess, Discord, Player, text

ROOT = Path(__file__).parents[2]
KEYWORDS = extract.DEFAULT_KEYWORDS | {"Phrase": None}


@pytest.fixture(scope="module")
def english():
    found = (extract.extract_from_dir(ROOT / each, keywords=KEYWORDS) for each in ("bot", "solver"))
    return {message for package in found for _file, _line, message, *_rest in package}


@pytest.fixture(params=sorted(LOCALES.glob("*.po")), ids=lambda path: path.stem)
def catalog(request):
    with request.param.open("rb") as file:
        return [message for message in pofile.read_po(file) if message.id]


def forms(texts):
    return [texts] if isinstance(texts, str) else list(texts)


def placeholders(template):
    return {name for _text, name, *_rest in Formatter().parse(template) if name}


def command_texts(commands):
    for command in commands:
        yield _(command.description)
        if isinstance(command, Group):
            yield from command_texts(command.commands)
            continue
        for option in command.parameters:
            yield _(option.description)
            yield from (_(choice.name) for choice in option.choices)


def button_labels():
    source = "".join(path.read_text("utf-8") for path in (ROOT / "bot").rglob("*.py"))
    yield from map(_, re.findall(r'Button\(\s*_\("([^"]+)"\)', source))
    for level in range(len(LEVELS)):
        yield _("{level}: hint {n} costs {cost}", level=level_name(level), n=3, cost=points(30))


def form_titles():
    yield post.title(99999)
    yield _("Round {number} of {rounds}", number=10, rounds=10)
    yield from map(game_name, GAME_NAMES)


def test_each_language_has_its_own_name():
    assert [languages()[code] for code in ("ja", "zh-CN")] == ["日本語", "简体中文"]


def test_every_text_is_translated_and_no_other(catalog, english):
    translated = {each.id for each in catalog if all(forms(each.string)) and not each.fuzzy}
    assert english - translated == set()
    assert translated - english == set()


def test_placeholders_match(catalog):
    for message in catalog:
        for translation in forms(message.string):
            assert placeholders(translation) == placeholders(forms(message.id)[-1]), message.id


def test_plural_forms():
    assert [ngettext("{n} point", "{n} points", n) for n in (1, 2)] == ["1 point", "2 points"]
    with speaking("ja"):
        assert [ngettext("{n} point", "{n} points", n) for n in (1, 2)] == ["1点", "2点"]


@pytest.mark.parametrize("language", languages())
async def test_no_text_is_too_long_for_discord(language):
    with speaking(language):
        label = to_modal(Form("title", "action", "puzzle")).children[-1]
        limits = [
            (100, list(command_texts(COMMANDS))),
            (80, list(button_labels())),
            (45, [*form_titles(), label.text]),
            (100, [label.description, label.component.placeholder or ""]),
        ]
    for limit, texts in limits:
        assert len(longest := max(texts, key=len)) <= limit, longest


async def test_each_reader_gets_their_language(tmp_path):
    async with Discord() as discord, BotProcess(discord, tmp_path) as bot:
        await bot.ready()
        [guild] = discord.guilds
        aiko = Player(discord, guild, locale="ja", admin=True)
        bo = Player(discord, guild, locale="zh-CN")

        async def says(player, command, **options):
            return text(await (await player.slash(command, **options)).reply())

        solve = discord.commands["solve"]
        assert set(solve["description_localizations"]) == set(languages()) - {"en"}
        assert not solve.get("name_localizations")
        assert "唯一的" in await says(bo, "solve", puzzle="3 3 8 8", private=True)
        assert "only solution" in await says(bo, "solve", puzzle="3 3 8 8")

        assert "中文" in await says(aiko, "setup language", language="zh-CN")
        assert "唯一的" in await says(aiko, "solve", puzzle="3 3 8 8")
        assert "ではありません" in await says(
            aiko, "check", expression="8+8+3+3", puzzle="3 3 8 8", private=True
        )
        assert "デイリー" in await says(aiko, "setup daily")
        channel = discord.channels.page(guild.channel()["id"])
        [daily] = [each for each in channel if "## Make24" in text(each)]
        assert "简单" in text(daily)

        opened = await aiko.press(daily, "作答")
        assert "あなたの答え" in str(await opened.response())
        hints = await (await aiko.press(daily, "提示")).reply()
        assert "かんたん" in text(hints)
        assert discord.violations == []
