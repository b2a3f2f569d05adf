"""(3 − 4)² takes the fingerprint of (4 − 3)², so that a solution that was found stays found.

Whoever has scored with both keeps both rows, and the points.
"""

import json
from dataclasses import replace
from fractions import Fraction

from alembic import op
from sqlalchemy import text

from solver import Puzzle, check
from solver.front_end import fingerprint

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    _rekey("answers", "deals", "day", "bonus", "guild_id", "user_id", "level")
    _rekey("finds", "challenges", "challenge_id", "puzzle", "user_id")
    db = op.get_bind()
    query = "SELECT challenge_id, puzzle, solutions FROM challenges WHERE puzzle LIKE '%square%'"
    change = (
        "UPDATE challenges SET solutions = :new, total = total - :twins WHERE challenge_id = :id"
    )
    for challenge_id, puzzle, stored in db.execute(text(query)).all():
        old: dict[str, str] = json.loads(stored)
        new: dict[str, str] = {}
        for key, written in old.items():
            new.setdefault(_fingerprint(puzzle, written) or key, written)
        values = {"id": challenge_id, "new": json.dumps(new), "twins": len(old) - len(new)}
        db.execute(text(change), values)


def _rekey(table: str, puzzles: str, link: str, puzzle_column: str, *owner: str) -> None:
    db = op.get_bind()
    query = f"""
        SELECT DISTINCT {link}, {puzzle_column}, expression, fingerprint
        FROM {table} JOIN {puzzles} USING ({link})
        WHERE expression LIKE '%²%' AND {puzzle_column} LIKE '%square%'"""
    same_owner = " AND ".join(f"twin.{each} = {table}.{each}" for each in (link, *owner))
    change = f"""
        UPDATE {table} SET fingerprint = :new
        WHERE {link} = :id AND fingerprint = :old AND NOT EXISTS (
            SELECT 1 FROM {table} twin WHERE {same_owner} AND twin.fingerprint = :new)"""
    for puzzle_id, puzzle, written, old in db.execute(text(query)).all():
        if (new := _fingerprint(puzzle, written) or old) != old:
            db.execute(text(change), {"id": puzzle_id, "old": old, "new": new})


def _fingerprint(stored_puzzle: str, written: str) -> str | None:
    """None for a solution that is too long to read back."""
    stored = json.loads(stored_puzzle)
    puzzle = replace(
        Puzzle.parse("1 1 = 1", stored["game"], **stored["options"]),
        numbers=tuple(map(Fraction, stored["numbers"])),
        target=Fraction(stored["target"]),
    )
    solution = check(puzzle, written).expression
    return fingerprint(solution, puzzle) if solution else None
