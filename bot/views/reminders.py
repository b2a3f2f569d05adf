"""The Remind me button, its replies, and the reminder itself."""

from discord import ButtonStyle

from bot.games.daily.reminders import Reminder, Setting
from bot.store.records import Post
from bot.views.reply import Button, Reply, action, lines
from bot.views.words import _, mentions, moment


def remind_button() -> Button:
    return Button(_("Remind me"), action("remind", "on"))


def setting(now: Setting) -> Reply:
    if not now.on:
        return Reply(_("🔕 Reminders are off."), [Button(_("Remind me"), action("remind", "on"))])
    promise = _(
        "I'll ping you two hours before a round closes, "
        "if you have a streak and have solved nothing yet."
    )
    if now.excluded:
        promise = _("But you get none while an admin has you off this server's leaderboards.")
    stop = Button(_("Stop reminders"), action("remind", "off"))
    return Reply(lines(_("🔔 Reminders are on."), promise), [stop])


def reminder(due: Reminder) -> Reply:
    round = due.round
    why = _("⏰ Make24 #{day} closes soon. Solve any hand to keep your streak.", day=round.day)
    closing = "-# " + _("Closes {when}.", when=moment(round.closes_at))
    buttons = [
        Button(_("Play"), action("daily.progress", round.day), ButtonStyle.primary),
        Button(_("Stop reminders"), marker(due.post)),
    ]
    pings = [mentions([user_id]) for user_id in due.user_ids]
    return Reply(lines(why, mentions(due.user_ids), closing), buttons, pings=pings, plain=True)


def marker(post: Post) -> str:
    """The day tells one reminder's button from another's."""
    return action("remind", "off", post.day)
