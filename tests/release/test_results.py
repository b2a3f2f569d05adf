"""What a release worked out, today's code works out the same."""

import io
import json
import shlex
from hashlib import sha256
from itertools import islice

from bot.games.race.dealing import next_round
from bot.games.race.rules import wish_of
from bot.store.races import Race
from solver import Puzzle, check, deal, solve
from solver.cli import run
from solver.sameness import fingerprint
from tests.release.records import every

WORDING = "message", "error"  # keys that must stay, though their text may change


@every("fingerprints.jsonl")
def test_an_answer_keeps_the_fingerprint_that_it_is_stored_under(old):
    puzzle = Puzzle.parse(old["puzzle"], old["game"], **old["options"])
    assert fingerprint(check(puzzle, old["answer"]).expression, puzzle) == old["fingerprint"]


@every("solutions.jsonl")
def test_solutions_keep_their_order(old):
    puzzle = Puzzle.parse(old["puzzle"], old["game"], **old["options"])
    found = list(map(str, islice(solve(puzzle), old["limit"])))
    assert found[:2] == old["first"]
    assert sha256("\n".join(found).encode()).hexdigest().startswith(old["digest"])


@every("deals.jsonl")
def test_a_seed_deals_the_same_puzzles(old):
    dealt = islice(deal(old["game"], **old["options"]), len(old["puzzles"]))
    assert list(map(str, dealt)) == old["puzzles"]


@every("races.jsonl")
def test_a_secret_deals_the_same_race(old):
    ids = dict.fromkeys(("channel_id", "guild_id", "race_id", "starter_id"), 1)
    for number, puzzle in enumerate(old["puzzles"]):
        race = Race(**ids, **old["race"], rounds=2, seconds=60, due_at=None, number=number)
        seed = old["secret"] + race.race_id
        assert next_round(wish_of(race), (), seed, race.number + 1, 60).puzzle == puzzle


@every("cli.jsonl")
def test_the_command_line_keeps_its_flags_its_json_and_its_exit_codes(old, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(old.get("input", "").encode())))
    assert run(shlex.split(old["run"])) == old["exit"]
    output = map(json.loads, capsys.readouterr().out.splitlines())
    for now, then in zip(output, old["output"], strict=True):
        assert now.keys() >= then.keys()
        for key in then.keys() - WORDING:
            assert now[key] == then[key], key
