"""Why a reply is private, or withheld."""

from discord import ButtonStyle

from bot.games.spoilers import InPlay
from bot.views.daily import give_up_button
from bot.views.reply import Button, Reply, action
from bot.views.words import _
from solver.phrases import N_

WHY_PRIVATE = {
    "daily": N_("Only you can see this, because it could give away one of today's puzzles."),
    "race": N_("Only you can see this, because it could give away a puzzle being raced here."),
    "challenge": N_("Only you can see this, because it could give away an open challenge."),
}


def guarded(reply: Reply, spoiled: InPlay | None) -> Reply:
    if spoiled is None:
        return reply
    why = _(WHY_PRIVATE.get(spoiled.game, WHY_PRIVATE["daily"]))
    return Reply(*reply.blocks, f"-# 🤫 {why}", private=True)


def withheld(playing: InPlay) -> Reply:
    """In place of the solutions of a puzzle that is in play."""
    if playing.game == "race":
        return Reply(_("That puzzle is being raced here right now. Ask me again after the round."))
    if playing.round is None:
        return Reply(_("That puzzle is an open challenge here. Ask me again once it has ended."))
    text = _(
        "That is one of today's hands. I can show you its solutions in private, "
        "but then it scores no more points for you."
    )
    play = action("daily.play", playing.round.day, playing.level)
    buttons = [Button(_("Play"), play, ButtonStyle.primary)]
    return Reply(text, [*buttons, give_up_button(playing.round, playing.level)])
