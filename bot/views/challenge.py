"""A member's challenge: its post, a player's sitting at it, and its reveal."""

from discord import ButtonStyle

from bot.games import spoilers
from bot.games.challenge.proving import MOST_SOLUTIONS, Proof
from bot.games.challenge.service import Hunt
from bot.games.coaching import Review
from bot.games.judging import Judged
from bot.store.challenges import Find
from bot.store.records import Finders
from bot.views import board, coach, solutions, verdicts
from bot.views.board import Board
from bot.views.practice import statement
from bot.views.recap import solution_lines
from bot.views.reply import Button, Divider, Form, Panel, Reply, action, lines
from bot.views.words import _, mentions, moment, ngettext
from solver import Puzzle

HOST = "c"


def post(hunt: Hunt, closed: bool) -> Reply:
    challenge, id = hunt.challenge, hunt.challenge.challenge_id
    when = moment(challenge.closes_at)
    closing = _("Closed {when}.", when=when) if closed else _("Closes {when}.", when=when)
    buttons = [
        Button(_("Play"), action("challenge.play", id), ButtonStyle.primary),
        Button(_("Type it"), action("challenge.form", id)),
        Button(_("End"), action("challenge.end", id)),
    ]
    text = lines(_heading(hunt), statement(hunt.puzzle))
    return Reply(Panel(text, lines(_counts(hunt), f"-# {closing}")), None if closed else buttons)


def reveal(hunt: Hunt) -> Reply:
    """Reading the solutions back is too slow for the event loop."""
    finders, known = hunt.finders, hunt.solutions
    keys = sorted(known, key=lambda key: key not in finders)[:MOST_SOLUTIONS]
    shown = {key: known[key] for key in keys}
    panel = Panel(
        lines("### " + _("🧩 The challenge has ended"), board.goal(hunt.puzzle), _counts(hunt)),
        _("Solved by {players}", players=mentions(hunt.solvers)) if finders else None,
        Divider(),
        lines(*solution_lines(shown, finders, _first_finder)),
    )
    own = Button(_("Pose your own"), action("challenge.how", hunt.challenge.challenge_id))
    return Reply(panel, [own], shows={s: spoilers.read(hunt.puzzle, s) for s in shown.values()})


def sitting(own: Hunt) -> Reply:
    """The board, for a player who has found these."""
    puzzle, found = own.puzzle, _found(own) if own.finds else ""
    if drawn := board.drawn(Board(HOST, str(own.challenge.challenge_id), puzzle, hint=False)):
        return Reply(lines(_plain_heading(), f"-# {solutions.rules(puzzle)}", found), drawn)
    type_it = Button(_("Type it"), _form_action(own), ButtonStyle.primary)
    return Reply(lines(_plain_heading(), statement(puzzle), found), [type_it])


def form(hunt: Hunt, typed: str) -> Form:
    puzzle, submit = hunt.puzzle, action("challenge.answer", hunt.challenge.challenge_id)
    return Form(_("Challenge"), submit, statement(puzzle), typed, puzzle.game)


def wrong(hunt: Hunt, judged: Judged) -> Reply:
    return verdicts.wrong(judged.verdict, judged.text, _form_action(hunt))


def counted(own: Hunt, judged: Judged, review: Review | None, earlier: Find | None) -> Reply:
    repeat = earlier and verdicts.repeat(str(judged.verdict.expression), earlier.expression)
    text = lines(
        verdicts.right(judged.verdict), repeat or coach.review(review), f"🧩 {_found(own)}"
    )
    again = action("challenge.play", own.challenge.challenge_id)
    more = [Button(_("Find another"), again, ButtonStyle.primary)]
    return Reply(text, None if len(own.finds) == own.challenge.total else more)


def posed() -> Reply:
    return Reply(_("It can be solved, so I am posting your challenge."))


def refused(puzzle: Puzzle, proof: Proof) -> Reply:
    why = solutions.ending(puzzle, proof.status), solutions.closest(puzzle, proof.miss)
    small_print = solutions.within(puzzle) if proof.status == "complete" else ""
    return Reply(lines(_("I have not posted that puzzle."), *why, small_print))


def withheld() -> Reply:
    return Reply(_("That puzzle is an open challenge here. Ask me again once it has ended."))


def ask_to_end(hunt: Hunt) -> Reply:
    end = action("challenge.end_now", hunt.challenge.challenge_id)
    question = _("End this challenge now, and show everybody its solutions?")
    return Reply(question, [Button(_("End"), end, ButtonStyle.danger)])


def ending() -> Reply:
    return Reply(_("The challenge has ended. Its solutions are on their way."))


def how_to_pose() -> Reply:
    return Reply(_("Give `/challenge` any numbers and target, such as `2 3 5 7 11 = 100`."))


def _heading(hunt: Hunt) -> str:
    if poser := hunt.challenge.starter_id:
        return "### " + _("🧩 A challenge from {player}", player=mentions([poser]))
    return _plain_heading()


def _plain_heading() -> str:
    return "### 🧩 " + _("Challenge")


def _counts(hunt: Hunt) -> str:
    solvers = ngettext("{n} solver", "{n} solvers", len(hunt.solvers))
    found = _("Solutions found: {count}", count=_out_of(len(hunt.finders), hunt))
    return lines(found, solvers)


def _found(own: Hunt) -> str:
    return _("Your solutions: {count}", count=_out_of(len(own.finds), own))


def _out_of(found: int, hunt: Hunt) -> str:
    total = hunt.challenge.total
    return (
        f"**{found}**" if total is None else _("**{found} of {total}**", found=found, total=total)
    )


def _first_finder(finders: Finders) -> str:
    others = f" +{finders.count - 1}" if finders.count > 1 else ""
    return f"🥇 {mentions([finders.user_id])}{others}" if finders.count else ""


def _form_action(hunt: Hunt) -> str:
    return action("challenge.form", hunt.challenge.challenge_id)
