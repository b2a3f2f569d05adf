"""Text in: the numbers and target of a puzzle."""

import re
from collections.abc import Iterable
from fractions import Fraction
from itertools import islice

from solver.games import GAMES, Rules
from solver.limits import MAX_DIGITS, MAX_NUMBERS, MAX_PUZZLE_LENGTH, MAX_TARGETS
from solver.notation import sections
from solver.notation.cleaning import clean, excerpt
from solver.notation.options import option_text
from solver.notation.printing import number
from solver.notation.vocabulary import COURT_CARDS
from solver.phrases import Phrase, PuzzleError

Target = Fraction | range

# With suits, and the boxes that a book leaves for the operators.
_SEPARATORS = re.compile(r"(?:[\s,&*()'\"♠♣♥♦♤♧♡♢?□■☐▢◻⬜○◯和と]|\band\b|(?<![a-z])_)+")
_THOUSANDS = re.compile(r"(?<![\d,])[1-9]\d{0,2}(?:,\d{3})+(?![\d,])")
_NUMBER = re.compile(r"[-+]?(?:\d+/\d+|\d*\.\d+|\d+)")
_RANGE = re.compile(r"(-?\d+)\.\.(-?\d+)")


def read_puzzle(given: object, option: object, rules: Rules) -> tuple[tuple[Fraction, ...], Target]:
    """The numbers, from text or a list, and the target from the text, the option or the game."""
    targets = [each for each in [read_target(option)] if each is not None]
    if isinstance(given, Iterable) and not isinstance(given, str | bytes):
        listed = (_limited(each).lower() for each in islice(given, MAX_PUZZLE_LENGTH))
        return _hand([clean(each) for each in listed]), _one_target(targets, rules)
    hand, typed = sections.split(clean(_limited(given)).lower())
    targets[:0] = [each for each in map(_target, typed) if each is not None]
    words = _words(hand)
    if rules.digits and not targets and len(words) == 1 and _is_only_a_target(words[0], rules):
        targets, words = [read_range(words[0]) or _number(words[0])], []
    if targets and not words:
        words = _words(rules.digits)
    if len(words) == 1 and words[0].isdecimal() and rules.join:
        words = list(words[0])
    goal = f" = {_shown(targets[0])}" if targets else ""  # which a suggestion must keep
    numbers, target = _hand(words, goal), _one_target(targets, rules)
    if len(words) == 1 and re.fullmatch(r"\d{3,}", words[0]) and numbers != (target,):
        raise _spaced(words[0], goal)
    return numbers, target


def read_target(option: object) -> Target | None:
    """A number or a range, given as an option."""
    if option is None or (isinstance(option, range) and option):
        return option
    return _target(option_text("target", option))


def read_range(text: str) -> range | None:
    """Rising whole numbers, from clean text like 1..9, 1-9 or 1 to 9."""
    ends = re.fullmatch(r"(-?\d+) *(?:\.{2,3}|~|-|to) *(-?\d+)", text)
    if not ends:
        return None
    least, most = sorted(int(_number(end)) for end in ends.groups())
    return range(least, most + 1)


def _limited(given: object) -> str:
    if len(text := str(given)) > MAX_PUZZLE_LENGTH:
        raise PuzzleError(
            Phrase("A puzzle can be at most {limit} characters long.", limit=MAX_PUZZLE_LENGTH)
        )
    return text


def _is_only_a_target(word: str, rules: Rules) -> bool:
    """In a game with usual digits, 100 and 1..100 are targets. 123, 12345 and 1..5 are hands."""
    if targets := read_range(word):
        return len(targets) > MAX_NUMBERS or rules.target is None
    a_run = rules.ordered and len(word) == 3 and word in "123456789 987654321"
    return not a_run and bool(re.fullmatch(r"\d{1,3}|-\d+|-?\d+/\d+", word))


def _words(hand: str) -> list[str]:
    spaced = hand.split()
    if len(spaced) == 3 and spaced[1] == "to":  # in "1 2 3 4 to 10" it may well mean the target
        spaced[1] = ".."
    if len(spaced) > 1 and any(_THOUSANDS.fullmatch(word.lstrip("-")) for word in spaced):
        raise _thousands()
    hand = re.sub(r" ?(?:\.{2,3}|~) ?", "..", " ".join(spaced))
    hand = re.sub(" ?/ ?", "/", hand)
    return [word for each in _SEPARATORS.split(hand) if (word := each.removesuffix("."))]


def _hand(words: list[str], goal: str = "") -> tuple[Fraction, ...]:
    numbers = tuple(value for word in words for value in _numbers(word, goal))
    if not numbers:
        raise PuzzleError(Phrase("Give the numbers to use, such as 3 3 8 8."))
    _limit_count(len(numbers))
    return numbers


def _numbers(word: str, goal: str) -> list[Fraction]:
    """What one word stands for: a number, a range, or court cards."""
    if word.isdecimal() and len(word) < 3:
        return [Fraction(int(word))]
    if ends := _RANGE.fullmatch(word):
        first, last = (int(_number(end)) for end in ends.groups())
        _limit_count(abs(last - first) + 1)
        step = 1 if first <= last else -1
        return [Fraction(each) for each in range(first, last + step, step)]
    if word and set(word) <= COURT_CARDS.keys():
        return [Fraction(COURT_CARDS[letter]) for letter in word]
    if re.fullmatch(r"\d+-\d+", word):
        raise PuzzleError(
            Phrase(
                "{text} could mean two things. Write {range} for a range, or {pair}.",
                text=excerpt(word),
                range=excerpt(word.replace("-", "..")) + goal,
                pair=excerpt(word.replace("-", " ")) + goal,
            )
        )
    if re.fullmatch(r"\d+(?:[-./]\d+){2,}|(?=.*[ajqk])[\dajqk]+|0\d{2,}(?<!000)", word):
        raise _spaced(word, goal)
    if word == "000":
        raise _thousands()
    return [_number(word)]


def _number(word: str) -> Fraction:
    if not _NUMBER.fullmatch(word):
        raise PuzzleError(
            Phrase(
                "I can't read “{text}” as a number. Write a puzzle like 3 3 8 8, or 1..5 = 100.",
                text=excerpt(word),
            )
        )
    if any(len(re.findall(r"\d", side)) > MAX_DIGITS for side in word.split("/")):
        raise PuzzleError(Phrase("A number can have at most {limit} digits.", limit=MAX_DIGITS))
    if re.search(r"/0+$", word):
        raise PuzzleError(Phrase("{step} divides by zero.", step=word))
    return Fraction(int(word)) if word.isdecimal() else Fraction(word)


def _target(text: str) -> Target | None:
    word = re.sub(r" ?([-/]) ?", r"\1", " ".join(text.split())).removesuffix(".").strip("*")
    word = _THOUSANDS.sub(lambda grouped: grouped[0].replace(",", ""), word)
    return read_range(word) or (_number(word) if word else None)


def _one_target(targets: list[Target], rules: Rules) -> Target:
    target, *others = dict.fromkeys(targets or [_usual_target(rules)])
    if others:
        raise PuzzleError(
            Phrase("Give one target, not {targets}.", targets=tuple(map(_shown, [target, *others])))
        )
    if isinstance(target, range) and target[MAX_TARGETS:]:
        raise PuzzleError(Phrase("A range can hold at most {limit} targets.", limit=MAX_TARGETS))
    return target


def _usual_target(rules: Rules) -> Target:
    if rules.targets:
        return rules.targets
    if rules.target is None:
        raise PuzzleError(Phrase("This game needs a target. Put it after the numbers: = 100."))
    return Fraction(rules.target)


def _shown(target: Target) -> str:
    return f"{target[0]}..{target[-1]}" if isinstance(target, range) else number(target)


def _limit_count(count: int) -> None:
    if count > MAX_NUMBERS:
        raise PuzzleError(
            Phrase(
                "A puzzle can have at most {limit} numbers, and this has {count}.",
                limit=MAX_NUMBERS,
                count=count,
            )
        )


def _thousands() -> PuzzleError:
    return PuzzleError(
        Phrase("Commas separate numbers here. Write 1000, not 1,000, or put a space after a comma.")
    )


def _spaced(word: str, goal: str) -> PuzzleError:
    cards = r"\d+" if re.search("[-./]", word) else "." if word.isdecimal() else "10|."
    hand = " ".join(re.findall(cards, word)).upper() + goal
    phrase = Phrase("The numbers need spaces between them: did you mean {hand}?", hand=hand)
    for name, rules in GAMES.items():
        if re.fullmatch(rules.typed_as, word):
            phrase = Phrase("{advice} Or choose the game {game}.", advice=phrase, game=name)
    return PuzzleError(phrase)
