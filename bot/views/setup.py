"""What an admin sees."""

from collections.abc import Iterable
from datetime import datetime

from bot.games.daily.admin import Status
from bot.store.records import Server
from bot.times.zones import zone_name
from bot.views.reply import Reply, lines
from bot.views.words import _, escaped, languages, listed, mentions, moment, ngettext
from solver.phrases import N_

DAYS = (N_("Mon"), N_("Tue"), N_("Wed"), N_("Thu"), N_("Fri"), N_("Sat"), N_("Sun"))
PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "attach_files": N_("Attach Files"),
    "read_message_history": N_("Read Message History"),
    "connect": N_("Connect"),
}
TROUBLES = {
    "channel": N_("The channel is gone. Choose another with `/setup daily`."),
    "forbidden": N_("Discord refuses my posts there. Check my access, then run `/setup daily`."),
    "discord": N_("My last post did not get through to Discord. I will keep trying."),
}
EXCLUSIONS = {  # by whether the player is now excluded, and whether that is a change
    (True, True): N_("{player} is off the leaderboards, recaps and races."),
    (True, False): N_("{player} was already off the leaderboards, recaps and races."),
    (False, True): N_("{player} is back, with all their points."),
    (False, False): N_("{player} was not excluded, so nothing has changed."),
}


def status(now: Status, spoken: str, *notes: str) -> Reply:
    """`spoken` is the language of the server's posts."""
    server = now.server
    if server.channel_id is None:
        text = [_("The daily challenge is not set up. Start it with `/setup daily`.")]
    else:
        text = [_schedule(server), *_rounds(now)]
    text.append(_("Posts are in {language}.", language=languages().get(spoken, "English")))
    if not server.bonus:
        text.append(_("New rounds have no bonus puzzle."))
    if server.role_id:
        text.append(_("Each post pings {role}.", role=f"<@&{server.role_id}>"))
    if now.excluded:
        text.append(_("Excluded: {players}", players=mentions(now.excluded)))
    if trouble := server.trouble:
        known = TROUBLES.get(trouble)
        text.append("⚠️ " + (_(known) if known else lacking(server.channel_id, trouble.split())))
    return Reply(lines(*text, *notes))


def next_daily(at: datetime) -> str:
    return _(
        "The next daily challenge comes {date} ({when}).", date=moment(at, "F"), when=moment(at)
    )


def lacking(channel_id: int | None, permissions: Iterable[str]) -> str:
    names = [f"**{_(PERMISSIONS.get(name, name))}**" for name in permissions]
    return ngettext(
        "In {channel} I need the permission {names}. Grant it, then try again.",
        "In {channel} I need the permissions {names}. Grant them, then try again.",
        len(names),
        channel=f"<#{channel_id}>",
        names=listed(names),
    )


def wrong_role(everyone: bool) -> Reply:
    if everyone:
        return Reply(_("I don't ping everyone. Choose a role that players can opt into."))
    return Reply(_("Give a role to ping or turn `ping` off, but not both."))


def silent_role() -> str:
    return "⚠️ " + _("That role won't be notified until you allow anyone to mention it.")


def nobody_to_ping() -> str:
    return "⚠️ " + _("Nobody is pinged until you also give a `role`.")


def exclusion(user_id: int, excluded: bool, changed: bool) -> Reply:
    return Reply(_(EXCLUSIONS[excluded, changed], player=mentions([user_id])))


def language_set(code: str) -> Reply:
    text = _(
        "Public posts will be in {language}. Private replies follow each player's own language.",
        language=languages().get(code, "English"),
    )
    return Reply(text)


def _schedule(server: Server) -> str:
    days = [_(name) for bit, name in enumerate(DAYS) if server.weekdays >> bit & 1]
    return _(
        "The daily challenge is posted in {channel} at {time} ({zone}), {days}.",
        channel=f"<#{server.channel_id}>",
        time="{:02}:{:02}".format(*divmod(server.minute, 60)),
        zone=escaped(zone_name(server.zone)),
        days=_("every day") if len(days) == len(DAYS) else listed(days),
    )


def _rounds(now: Status) -> Iterable[str]:
    if round := now.open_round:
        yield _("#{day} is open until {date}.", day=round.day, date=moment(round.closes_at, "f"))
    if now.next_post:
        yield next_daily(now.next_post)
    elif now.server.paused:
        yield _("⏸️ Paused: no new daily challenge will come until you run `/setup daily`.")
