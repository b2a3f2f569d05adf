"""A seeded simulation of rated play, and a check of the hands' chances against people's results.

    python -m benchmarks.rating [human-difficulty.csv]

The dealing and the rating are the bot's own. The players are made up, and do not copy the model:
each hand is harder or easier than its par, both for everybody and for each player.
"""

import csv
import math
import sys
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import fmean, linear_regression, stdev

import numpy as np

from benchmarks import fit_difficulty
from bot.games.hands import Cards, puzzle_of, ranking
from bot.games.rating import rules
from solver import difficulty

POINTS = 400 / math.log(10)  # of rating, for each unit of log odds
PEOPLE = 1500  # the rating that is given to the players in the file
SETTLED = 30  # hands
MEAN, SPREAD = 1300, 250  # of the players' skill
HAND_NOISE = 100  # as large as the model's error on people's results
OWN_NOISE = 100  # of one player on one hand


@dataclass
class Player:
    skill: float
    pace: float  # seconds for a hand at their level
    asks: float  # how often they take hints when stuck, rather than give up
    ratings: list[int] = field(default_factory=lambda: [rules.START])
    unaided: list[bool] = field(default_factory=list)


def simulate(players: int, hands: int, seed: int, spread: float = SPREAD) -> list[Player]:
    """The weakest comes first."""
    dice = Random(seed)
    errors = {cards: dice.gauss(0, HAND_NOISE) for cards in ranking()}
    skills = sorted(dice.gauss(MEAN, spread) for _ in range(players))
    crowd = [Player(skill, 35 * dice.lognormvariate(0, 0.4), dice.random()) for skill in skills]
    for player in crowd:
        _play(player, hands, errors, dice)
    return crowd


def _play(player: Player, hands: int, errors: dict[Cards, float], dice: Random) -> None:
    dealt: list[Cards] = []
    for played in range(hands):
        rating, recent = player.ratings[-1], {(each, 24) for each in dealt[-rules.REMEMBERED :]}
        dealt.append(cards := rules.pick(rating, recent, dice.getrandbits(64)))
        true_par = rules.par(cards) + errors[cards] + dice.gauss(0, OWN_NOISE)
        unaided = dice.random() < rules.chance(player.skill, true_par)
        strain = (true_par + rules.LEAD - player.skill) / 400
        seconds = player.pace * dice.lognormvariate(strain, 0.6)
        if unaided:
            worth = rules.worth(0, seconds)
        elif dice.random() < player.asks:
            worth = rules.worth(dice.randint(1, 3), seconds + 60)
        else:
            worth = 0
        player.unaided.append(unaided)
        player.ratings.append(rules.moved(rating, played, rules.par(cards), worth))


def spearman(crowd: list[Player]) -> float:
    skills, ratings = np.array([(each.skill, each.ratings[SETTLED]) for each in crowd]).T
    return fit_difficulty.spearman(skills, ratings)


def tenths(crowd: list[Player]) -> list[list[Player]]:
    return [crowd[len(crowd) * n // 10 : len(crowd) * (n + 1) // 10] for n in range(10)]


def unaided(group: list[Player], hands: slice) -> float:
    return fmean(each for player in group for each in player.unaided[hands])


def report_simulation() -> None:
    first, later = slice(SETTLED), slice(SETTLED, None)
    crowd = simulate(1000, SETTLED + 100, seed=0)
    print(f"Simulation. Spearman after {SETTLED} hands (goal 0.9): {spearman(crowd):.3f}")
    for spread in 150, 200:
        narrow = spearman(simulate(1000, SETTLED, 0, spread))
        print(f"  if skill has a deviation of {spread}, not {SPREAD}: {narrow:.3f}")
    print(f"Skill, and the share solved unaided: first {SETTLED} hands, next 100 (goal 65% to 85%)")
    for group in tenths(crowd):
        skill = fmean(each.skill for each in group)
        print(f"  {skill:4.0f}  {unaided(group, first):.0%}  {unaided(group, later):.0%}")
    within = fmean(0.65 <= unaided([each], later) <= 0.85 for each in crowd[100:-100])
    print(f"Single players of the middle eight tenths who meet that goal: {within:.0%}")


def report_people(file: Path) -> None:
    rows = csv.DictReader(file.read_text().splitlines())
    solved = {tuple(map(int, r["hand"].split())): float(r["solved_percent"]) / 100 for r in rows}
    hands = sorted(solved, key=rules.par)
    pars = [PEOPLE - POINTS * math.log(solved[each] / (1 - solved[each])) for each in hands]
    line = linear_regression([difficulty(puzzle_of(each)) for each in hands], pars)
    error = stdev(par - rules.par(each) for par, each in zip(pars, hands, strict=True))
    print(f"People. Fitted par: {line.intercept:.0f} + {line.slope:.0f} × difficulty ± {error:.0f}")
    chances = {each: rules.chance(PEOPLE, rules.par(each)) for each in hands}
    off = fmean(abs(chances[each] - solved[each]) for each in hands)
    print(f"Over {len(hands)} hands a chance is off by {off:.1%}. Predicted, and solved:")
    for n in range(10):
        group = hands[len(hands) * n // 10 : len(hands) * (n + 1) // 10]
        predicted, seen = (fmean(shares[each] for each in group) for shares in (chances, solved))
        print(f"  {predicted:.1%}  {seen:.1%}")


if __name__ == "__main__":
    report_simulation()
    if (file := Path(sys.argv[1]) if sys.argv[1:] else fit_difficulty.DATA).exists():
        report_people(file)
    else:
        print(f"{file} is absent, so the chances are not checked against people.")
