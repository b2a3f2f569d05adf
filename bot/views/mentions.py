"""The last step of every message: players become names, commands become clickable, and lists fit.

Views write a player as a mention, and a command as `/name` in backticks. Discord would show a
mention that does not ping as @unknown-user, unless the reader's client happens to know the player.
"""

import re
import unicodedata
from bisect import bisect
from collections.abc import Callable, Mapping
from functools import cache, partial

from bot.views import layout
from bot.views.reply import Reply, Upload, lines
from bot.views.words import escaped, listed, ngettext

LONGEST_NAME = 24

# What players typed is escaped or stands in a code block, so it is passed over.
_MENTION = re.compile(r"```.*?```|\\.|<@(?P<users>[\d,]+)>|`/(?P<command>[a-z ]+)`", re.DOTALL)


def players_in(reply: Reply) -> set[int]:
    found = (each["users"] for text in reply.texts() for each in _MENTION.finditer(text))
    return {int(user) for users in filter(None, found) for user in users.split(",")}


def resolved(reply: Reply, names: Mapping[int, str], commands: Mapping[str, int]) -> Reply:
    """A player or command that is not known stays as it is.

    Where that is too long, each list of players or of lines keeps as many as fit and counts the
    rest, and a file has them all.
    """

    @cache
    def name(user: str) -> str:
        unnamed = f"<@{user}>" in reply.pings or int(user) not in names
        return f"<@{user}>" if unnamed else inert(names[int(user)])

    def with_most(most: int) -> Reply:
        return reply.reworded(partial(_written, name, commands, most))

    if layout.fits(whole := with_most(layout.MOST_TEXT)):
        return whole
    most = bisect(range(2, layout.MOST_TEXT), False, key=lambda n: not layout.fits(with_most(n)))
    plain = re.sub(r"(?m)\*\*|^-?#+ |<t:.+?>", "", "\n\n".join(reply.texts()))
    everything = _written(lambda user: names.get(int(user), user), {}, len(plain), plain)
    return Reply(with_most(most + 1), Upload("all.txt", everything.encode(errors="replace")))


def _written(name: Callable[[str], str], commands: Mapping[str, int], most: int, text: str) -> str:
    def shown(found: re.Match[str]) -> str:
        if found["command"] in commands:
            return f"</{found['command']}:{commands[found['command']]}>"
        if not found["users"]:
            return found[0]
        users = found["users"].split(",")
        rest = [ngettext("{n} other", "{n} others", len(users) - most)] if users[most:] else []
        return listed([*map(name, users[:most]), *rest])

    if "```" not in text and (rest := text.split("\n")[most:]):
        more = ngettext("…and {n} more line", "…and {n} more lines", len(rest))
        text = lines(*text.split("\n")[:most], f"-# {more}")
    return _MENTION.sub(shown, text)


def inert(name: str) -> str:
    """A name that formats, links and reorders nothing, wherever in a line it stands."""
    name = " ".join("".join(c for c in name if c.isprintable() or c in "\u200d\u3000").split())
    name = name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
    name = re.sub(r"^[#>+-]|(?<=\d)\.(?= )", r"\\\g<0>", escaped(name or "?"))
    name = re.sub(r"\.(?=\w+/)", ".\u200b", name)  # an invitation needs no https://
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in name)
    return f"\u2068{name}\u2069" if right_to_left else name
