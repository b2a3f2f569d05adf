"""The coach's line for a right answer, which is asked for once that is stored."""

import asyncio
import logging

from bot.commands.game import Interaction, services
from bot.games import coaching
from bot.games.coaching import Review
from solver import Puzzle, Verdict

log = logging.getLogger(__name__)

PATIENCE = 0.7  # seconds


async def review(interaction: Interaction, puzzle: Puzzle, verdict: Verdict) -> Review | None:
    """None if it is late or fails, since the player must hear their verdict all the same."""
    job = services(interaction).workers.chore(coaching.review, puzzle, verdict.expression)
    try:
        return await asyncio.wait_for(job, PATIENCE)
    except Exception as error:
        log.info("The coach had no line for a right answer: %r", error)
        return None
