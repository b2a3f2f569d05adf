"""Words in the reader's language, and text that Discord will not take for formatting."""

import gettext
import io
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from functools import cache
from pathlib import Path

import discord
from babel.messages import mofile, pofile
from discord import app_commands

from solver.phrases import N_, Phrase

LOCALES = Path(__file__).parents[1] / "locales"
ENGLISH = gettext.NullTranslations()

_catalog: ContextVar[gettext.NullTranslations] = ContextVar("catalog", default=ENGLISH)


@cache
def catalogs() -> dict[str, gettext.NullTranslations]:
    """By Discord's name for each language. Compiling here means that none is ever stale."""
    compiled = {"en": ENGLISH}
    for path in sorted(LOCALES.glob("*.po")):
        binary = io.BytesIO()
        mofile.write_mo(binary, pofile.read_po(io.BytesIO(path.read_bytes())))
        binary.seek(0)
        compiled[path.stem] = gettext.GNUTranslations(binary)
    return compiled


def languages() -> dict[str, str]:
    """Each language's own name for itself, which its catalog gives in place of "English"."""
    return {code: catalog.gettext(N_("English")) for code, catalog in catalogs().items()}


@contextmanager
def speaking(locale: object) -> Iterator[None]:
    token = _catalog.set(catalogs().get(str(locale), ENGLISH))
    try:
        yield
    finally:
        _catalog.reset(token)


def _(template: str, /, **arguments: object) -> str:
    return translated(Phrase(template, **arguments))


def ngettext(one: str, many: str, n: int, /, **arguments: object) -> str:
    return _catalog.get().ngettext(one, many, n).format(n=n, **arguments)


def translated(phrase: Phrase) -> str:
    return phrase.render(_catalog.get().gettext)


def told(phrase: Phrase) -> str:
    """One of the solver's phrases, which may quote what somebody typed."""
    return escaped(translated(phrase))


def escaped(text: str) -> str:
    """Without Markdown, mentions, links or emoji codes."""
    return re.sub(r"[\\*_~`|<\[]|:(?=/|\w+:)", r"\\\g<0>", text).replace("@", "@\u200b")


def listed(items: Iterable[object]) -> str:
    return _("{items}", items=tuple(items))


def points(n: int) -> str:
    return ngettext("{n} point", "{n} points", n)


def mentions(user_ids: Iterable[int]) -> str:
    """Any number of players. On its way out, the message names as many as it has room for."""
    return f"<@{','.join(map(str, user_ids))}>"


def moment(when: datetime, style: discord.utils.TimestampStyle = "R") -> str:
    """Each reader's Discord shows this in their own language and time zone."""
    return discord.utils.format_dt(when, style)


class Translator(app_commands.Translator):
    """Translates all but the names that are typed, so that /solve works everywhere."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        is_name = context.location.name in ("command_name", "group_name", "parameter_name")
        if is_name and not isinstance(context.data, app_commands.ContextMenu):
            return None
        if string.message == "English":  # as a choice of language; see `languages`
            return None
        translation = catalogs().get(str(locale), ENGLISH).gettext(string.message)
        return None if translation == string.message else translation
