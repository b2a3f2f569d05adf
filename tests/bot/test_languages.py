import ast
import re
import unicodedata
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
from babel.messages import extract, pofile

from bot.times import when, zones
from bot.views import layout
from bot.views.hands import MARKS, level_name, play_label, title
from bot.views.reply import Form
from bot.views.solutions import GAME_NAMES, game_name
from bot.views.standings import PERIODS
from bot.views.words import LOCALES, _, languages, ngettext, speaking
from tests.loopback import BotProcess, Discord, Player, buttons, text, until
from tests.loopback.game import ask

ROOT = Path(__file__).parents[2]
PACKAGES = ROOT / "bot", ROOT / "solver"
KEYWORDS = extract.DEFAULT_KEYWORDS | {"Phrase": None}
TRANSLATED = sorted(set(languages()) - {"en"})


@pytest.fixture(scope="module")
def english():
    found = (extract.extract_from_dir(each, keywords=KEYWORDS) for each in PACKAGES)
    return {message for package in found for _file, _line, message, *_rest in package}


@pytest.fixture(scope="module", params=TRANSLATED)
def catalog(request):
    with (LOCALES / f"{request.param}.po").open("rb") as file:
        return [message for message in pofile.read_po(file) if message.id]


def forms(texts):
    return [texts] if isinstance(texts, str) else list(texts)


def fixed_parts(template):
    """What a translation must keep: placeholders, code, and the number of bold spans."""
    placeholders = {name for _text, name, *_rest in Formatter().parse(template) if name}
    return placeholders, sorted(re.findall("`[^`]*`", template)), template.count("**")


def bold_renders(template):
    """By CommonMark, punctuation inside a ** needs a space or punctuation outside it."""

    def is_mark(char):
        return char not in "{}" and unicodedata.category(char)[0] in "PS"

    def holds(inside, outside):
        return not inside.isspace() and (
            not is_mark(inside) or outside.isspace() or is_mark(outside)
        )

    padded = f" {template} "
    return all(
        holds(span[1][0], padded[span.start() - 1]) and holds(span[1][-1], padded[span.end()])
        for span in re.finditer(r"\*\*(.+?)\*\*", padded)
    )


@cache
def calls():
    files = (path for package in PACKAGES for path in package.rglob("*.py"))
    nodes = (node for path in files for node in ast.walk(ast.parse(path.read_bytes())))
    return [node for node in nodes if isinstance(node, ast.Call) and node.args]


def first_arguments(*functions):
    return [call.args[0] for call in calls() if getattr(call.func, "id", None) in functions]


def button_labels():
    for label in first_arguments("Button"):
        if isinstance(label, ast.Call) and isinstance(label.args[0], ast.Constant):
            yield _(label.args[0].value)
    for level in range(len(MARKS)):
        yield from (play_label(level), _("Next: {level}", level=level_name(level)))
    yield from map(_, [*PERIODS.values(), *GAME_NAMES.values(), "View"])


def form_titles():
    yield from (title(99999), _("Challenge"), *map(game_name, GAME_NAMES))
    yield _("Round {number} of {rounds}", number=10, rounds=10)


def command_parts(parts):
    for part in parts:
        yield part
        yield from command_parts(part.get("options") or [])


def wordings(part, field):
    return {"en": part[field], **(part.get(f"{field}_localizations") or {})}


def labels(message):
    return [button["label"] for button in buttons(message)]


def test_each_language_has_its_own_name():
    names = [languages()[code] for code in ("en", "ja", "zh-CN", "zh-TW")]
    assert names == ["English", "日本語", "简体中文", "繁體中文"]


def test_babel_finds_every_marked_text(english):
    marked = first_arguments("_", "N_", "Phrase", "ngettext")
    written = {each.value for each in marked if isinstance(each, ast.Constant)}
    assert written == {forms(message)[0] for message in english}


def test_no_button_has_a_label_in_plain_english():
    assert [each.value for each in first_arguments("Button") if type(each) is ast.Constant] == []


def test_every_text_is_translated_and_no_other(catalog, english):
    translated = {each.id for each in catalog if all(forms(each.string)) and not each.fuzzy}
    assert english - translated == set()
    assert translated - english == set()


def test_placeholders_and_markdown_are_kept(catalog):
    for message in catalog:
        for translation in forms(message.string):
            assert fixed_parts(translation) == fixed_parts(forms(message.id)[-1]), message.id


def test_bold_renders_next_to_punctuation(catalog):
    assert bold_renders("算出**24**。")
    assert not bold_renders("**算出24。**下一題")
    assert [each for m in catalog for each in forms(m.string) if not bold_renders(each)] == []


def test_plural_forms():
    assert [ngettext("{n} point", "{n} points", n) for n in (1, 2)] == ["1 point", "2 points"]
    with speaking("ja"):
        assert [ngettext("{n} point", "{n} points", n) for n in (1, 2)] == ["1点", "2点"]


@pytest.mark.parametrize(
    ("language", "weekdays", "mon_wed_fri", "city", "zone"),
    [
        ("ja", "平日", "月水金", "東京", "Asia/Tokyo"),
        ("zh-CN", "工作日", "周一三五", "上海", "Asia/Shanghai"),
        ("zh-TW", "平日", "週一三五", "台北", "Asia/Taipei"),
    ],
)
def test_translated_examples_can_be_typed(language, weekdays, mon_wed_fri, city, zone):
    with speaking(language):
        days = _("Such as weekdays, or mon wed fri (default: every day)")
        assert weekdays in days
        assert mon_wed_fri in days
        assert city in _("The time zone: type a city (default: UTC)")
        read = [when.weekdays(each) for each in (weekdays, mon_wed_fri, _("every day"))]
    assert read == [0b11111, 0b10101, 0b1111111]
    assert zones.zone(city) == zone


@pytest.mark.parametrize("language", languages())
async def test_buttons_and_forms_fit_discord_unclipped(language):
    with speaking(language):
        modals = [layout.to_modal(Form("a", "b", "c", game=game)) for game in layout.EXAMPLES]
        boxes = [modal.children[-1] for modal in modals]
        limits = [
            (80, list(button_labels())),
            (45, [*form_titles(), *(box.text for box in boxes)]),
            (100, [box.description for box in boxes]),
        ]
    for limit, texts in limits:
        assert len(longest := max(texts, key=len)) <= limit, longest


@pytest.fixture
async def discord(tmp_path):
    async with Discord() as discord, BotProcess(discord, tmp_path) as bot:
        await bot.ready()
        yield discord
        assert discord.violations == []


@pytest.mark.slow
async def test_commands_are_registered_in_every_language_and_fit(discord):
    commands = dict(discord.commands)
    names = wordings(commands.pop("Check this"), "name")
    assert set(names) == set(languages())
    for language, name in names.items():
        assert len(name) <= 32
        with speaking(language):
            told = _("`/check` tests an expression. So does **Apps › Check this** on any message.")
        assert f"› {name}**" in told

    for part in command_parts(commands.values()):
        assert set(wordings(part, "name")) == {"en"}
        descriptions = wordings(part, "description")
        assert set(descriptions) == set(languages()), part["description"]
        choices = [wordings(choice, "name") for choice in part.get("choices") or []]
        for each in descriptions, *choices:
            assert len(longest := max(each.values(), key=len)) <= 100, longest
        for choice in choices:
            if re.search("[a-z]", choice["en"]) and choice["en"] != "English":
                assert "ja" in choice, choice
    [language] = [each for each in command_parts(commands["setup"]["options"]) if "choices" in each]
    shown = {each["value"]: set(wordings(each, "name").values()) for each in language["choices"]}
    assert all(shown[code] == {name} for code, name in languages().items()), shown


@pytest.mark.slow
async def test_each_reader_gets_their_language(discord):
    [guild] = discord.guilds
    await ask(Player(discord, guild, admin=True), "setup language", language="zh-TW")
    for locale, only, wrong, type_it, your_answer in [
        ("ja", "これが唯一の解です", "ではありません", "式を入力", "あなたの答え"),
        ("zh-CN", "这是唯一的解法", "结果是 22", "输入算式", "你的答案"),
        ("zh-TW", "這是唯一的解法", "結果是 22", "輸入算式", "你的答案"),
        ("fr", "That is the only solution", "That makes 22", "Type it", "Your answer"),
    ]:
        reader = Player(discord, guild, locale=locale)
        assert only in await ask(reader, "solve", puzzle="3 3 8 8", private=True)
        assert "這是唯一的解法" in await ask(reader, "solve", puzzle="3 3 8 8")
        assert wrong in await ask(
            reader, "check", expression="8+8+3+3", puzzle="3 3 8 8", private=True
        )
        practice = await (await reader.slash("play")).reply()
        assert your_answer in str(await (await reader.press(practice, type_it)).response())


@pytest.mark.slow
async def test_a_change_of_language_redraws_the_whole_open_post(discord):
    [guild] = discord.guilds
    aiko = Player(discord, guild, locale="ja", admin=True)

    def post_saying(words):
        channel = discord.channels.page(guild.channel()["id"])
        return next((m for m in channel if "## Make24" in text(m) and words in text(m)), None)

    assert "デイリーチャレンジ" in await ask(aiko, "setup daily")
    before = await until(lambda: post_saying("かんたん"))
    assert "ランキング" in labels(before)

    assert "「繁體中文」にしました" in await ask(aiko, "setup language", language="zh-TW")
    post = await until(lambda: post_saying("簡單"))
    assert post["id"] == before["id"]
    plays = [f"作答 {mark}" for mark in MARKS]
    assert labels(post) == [*plays, "輸入算式", "我的進度", "排行榜", "提醒我"]
    assert set(re.findall("[A-Za-z]{2,}", text(post))) <= {"Make", "Countdown"}

    board = await (await aiko.press(post, "作答 ★")).reply()
    assert "かんたん" in text(board)
    assert "ヒント" in labels(board)


@pytest.mark.slow
async def test_with_no_language_chosen_replies_follow_the_asker_and_posts_the_first_admin(discord):
    [guild] = discord.guilds
    aiko, bo = (
        Player(discord, guild, locale="ja"),
        Player(discord, guild, locale="zh-CN", admin=True),
    )
    assert "これが唯一の解です" in await ask(aiko, "solve", puzzle="3 3 8 8")
    forward = await aiko.message_command("Check this", "7*7/2", forwarded=True)
    assert "49/2" in text(await forward.reply())

    assert "Posts are in English." in await ask(Player(discord, guild, admin=True), "setup show")
    assert "简体中文" in await ask(bo, "setup daily")
    assert "简单" in text(discord.channels.history(guild.channel_id)[-1])
    assert "简体中文" in await ask(Player(discord, guild, locale="ja", admin=True), "setup daily")
    assert "这是唯一的解法" in await ask(aiko, "solve", puzzle="3 3 8 8")
