"""Running races, one to a channel, and their entries."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import BigInteger, Boolean, Column, Integer, Table, Text, delete, false, select

from bot.store.database import Connection, add, put, record
from bot.store.exclusions import counted
from bot.store.schema import Moment, key, metadata, required

# A race and its entries are kept only while it runs.
races = Table(
    "races",
    metadata,
    key("channel_id", BigInteger),
    required("guild_id", BigInteger),
    required("race_id", BigInteger),
    required("starter_id", BigInteger),
    required("game", Text),
    required("rounds", Integer),
    required("seconds", Integer),
    required("large", Integer),
    required("due_at", Moment),
    required("phase", Text),
    required("number", Integer),
    required("puzzle", Text),
    required("best", Text),
    Column("closes_at", Moment),
    Column("message_id", BigInteger),
    required("stopped", Boolean),
    Column("numbers", Text),
    Column("opening_id", BigInteger),
    Column("options", Text),
    required("full_time", Boolean, default=false()),
    info={"exported": ("guild_id", "channel_id", "race_id", "starter_id")},
)

entries = Table(
    "entries",
    metadata,
    key("guild_id", BigInteger),
    key("race_id", BigInteger),
    key("number", Integer),
    key("user_id", BigInteger, index=True),
    required("interaction_id", BigInteger),
    required("milliseconds", Integer),
    required("expression", Text),
    Column("distance", BigInteger),
)


@dataclass(frozen=True)
class Race:
    channel_id: int
    guild_id: int
    race_id: int  # of the interaction that started it
    starter_id: int  # 0 once they have deleted their data
    game: str
    rounds: int
    seconds: int  # for each round
    large: int  # tiles, in Countdown; read only where `options` is None
    due_at: datetime
    phase: Literal["waiting", "asking", "open", "telling", "finishing"] = "waiting"
    number: int = 0  # of the latest round
    puzzle: str = ""
    best: str = ""  # its solution, or the closest possible
    closes_at: datetime | None = None  # None if Stop has cut that round short
    message_id: int | None = None  # of that round, until its result is told
    stopped: bool = False
    numbers: str | None = None  # to deal from, such as 1..9; read only where `options` is None
    opening_id: int | None = None  # of the message that announced the race
    options: str | None = None  # to deal with, as a wish's code; None in an earlier release's row
    full_time: bool = False  # whether a right answer leaves the round its whole time


@dataclass(frozen=True)
class Entry:
    """A player's best answer in one round."""

    guild_id: int
    race_id: int
    number: int
    user_id: int
    interaction_id: int  # Discord's ids rise with time, and no two are equal
    milliseconds: int = 0  # since the round was posted
    expression: str = ""
    distance: int | None = None  # from the target; None if the player only took part


async def running(db: Connection) -> list[Race]:
    return [record(Race, row) for row in await db.execute(select(races))]


async def lock(db: Connection, channel_id: int) -> Race | None:
    query = select(races).filter_by(channel_id=channel_id).with_for_update()
    row = (await db.execute(query)).first()
    return record(Race, row) if row else None


async def begin(db: Connection, race: Race) -> bool:
    """False if the channel already has a race."""
    return await add(db, races, vars(race))


async def save(db: Connection, race: Race) -> None:
    await put(db, races, vars(race))


async def remove(db: Connection, race: Race) -> None:
    for table in races, entries:
        await db.execute(delete(table).filter_by(guild_id=race.guild_id, race_id=race.race_id))


async def entries_of(db: Connection, race: Race) -> list[Entry]:
    """Without those of players who have been excluded since."""
    query = select(entries).filter_by(guild_id=race.guild_id, race_id=race.race_id)
    return [record(Entry, row) for row in await db.execute(query.where(counted(entries)))]


async def entry_or(db: Connection, blank: Entry) -> Entry:
    """The player's entry for that round. If they have none, `blank` is stored as it."""
    wanted = {column.name: getattr(blank, column.name) for column in entries.primary_key}
    if row := (await db.execute(select(entries).filter_by(**wanted))).first():
        return record(Entry, row)
    await save_entry(db, blank)
    return blank


async def save_entry(db: Connection, entry: Entry) -> None:
    await put(db, entries, vars(entry))
