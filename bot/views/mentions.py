"""The last step of every message: players become names, and commands become clickable.

Views write a player as a mention, and a command as `/name` in backticks. Discord would show a
mention that does not ping as @unknown-user, unless the reader's client happens to know the player.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping

from bot.views.reply import Reply
from bot.views.words import escaped

LONGEST_NAME = 24

# What players typed is escaped or stands in a code block, so it is passed over.
_MENTION = re.compile(r"```.*?```|\\.|<@(?P<user>\d+)>|`/(?P<command>[a-z ]+)`", re.DOTALL)


def players_in(reply: Reply) -> set[int]:
    """Those who are mentioned and not pinged."""
    found = (each for text in reply.texts() for each in _MENTION.finditer(text))
    return {int(each["user"]) for each in found if each["user"] and each[0] not in reply.pings}


def resolved(
    reply: Reply, names: Mapping[int, str], command_mention: Callable[[str], str | None]
) -> Reply:
    """A player or command that is not known stays as it is."""

    def shown(found: re.Match[str]) -> str:
        if found["user"] and int(found["user"]) in names:
            return inert(names[int(found["user"])])
        return (found["command"] and command_mention(found["command"])) or found[0]

    return reply.reworded(lambda text: _MENTION.sub(shown, text))


def inert(name: str) -> str:
    """A name that formats, links and reorders nothing, wherever in a line it stands."""
    name = " ".join("".join(c for c in name if c.isprintable() or c in "\u200d\u3000").split())
    name = name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"
    name = re.sub(r"^[#>+-]|(?<=\d)\.(?= )", r"\\\g<0>", escaped(name or "?"))
    name = re.sub(r"\.(?=\w+/)", ".\u200b", name)  # an invitation needs no https://
    right_to_left = any(unicodedata.bidirectional(char) in ("R", "AL") for char in name)
    return f"\u2068{name}\u2069" if right_to_left else name
