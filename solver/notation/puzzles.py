"""Text in: the numbers and target of a puzzle."""

import re
from fractions import Fraction

from solver.games import Rules
from solver.limits import MAX_DIGITS, MAX_NUMBERS, MAX_PUZZLE_LENGTH, MAX_TARGETS
from solver.notation.cleaning import clean, excerpt
from solver.notation.printing import number
from solver.phrases import Phrase, PuzzleError

Target = Fraction | range

COURT_CARDS = {"a": 1, "j": 11, "q": 12, "k": 13}

_BEFORE_TARGET = re.compile(
    r"(?i)=+>?|-+>|[→⇒➡]|\b(?:target|makes?)\b[\s:=]*|等于|[凑算][成出]?|で"
)
_AFTER_TARGET = re.compile(r"(?:点|を作る)?\.?$")
_SEPARATORS = re.compile(r"(?:[\s,;|&*()\[\]{}'\"♠♣♥♦♤♧♡♢]|\band\b)+")
_TARGET_FIRST = re.compile(r"make +(\S+) +(?:from|with|using|out of) (.+)", re.IGNORECASE)
_THOUSANDS = re.compile(r"-?[1-9]\d{0,2}(?:,\d{3})+")
_NUMBER = re.compile(r"[-+]?(?:\d+/\d+|\d*\.\d+|\d+)")
_RANGE = re.compile(r"(-?\d+)\.\.(-?\d+)")


def read_puzzle(text: str, option: object, rules: Rules) -> tuple[tuple[Fraction, ...], Target]:
    """The numbers, and the target from the text, the option or the game."""
    if max(len(text), len(str(option))) > MAX_PUZZLE_LENGTH:
        raise PuzzleError(
            Phrase("A puzzle can be at most {limit} characters long.", limit=MAX_PUZZLE_LENGTH)
        )
    text = _TARGET_FIRST.sub(r"\2 = \1", clean(text).rstrip("?!"))
    hand, *targets = _BEFORE_TARGET.split(text)
    words = _words(hand)
    if len(words) == 1 and words[0].isdecimal() and rules.join:
        words = list(words[0])
    numbers = [value for word in words for value in _numbers(word)]
    if not numbers:
        raise PuzzleError(Phrase("Give the numbers to use, such as 3 3 8 8."))
    _limit_count(len(numbers))
    target = _target([*targets, option], rules)
    if len(words) == 1 and re.fullmatch(r"\d{3,}", words[0]) and numbers != [target]:
        raise _spaced(" ".join(words[0]))
    return tuple(numbers), target


def _words(hand: str) -> list[str]:
    spaced = hand.lower().split()
    if len(spaced) == 3 and spaced[1] == "to":  # in "1 2 3 4 to 10" it may well mean the target
        spaced[1] = ".."
    if len(spaced) > 1 and any(map(_THOUSANDS.fullmatch, spaced)):
        raise _thousands()
    hand = re.sub(r"\s*(?:\.{2,3}|~)\s*", "..", " ".join(spaced))
    hand = re.sub(r"\s*/\s*", "/", hand)
    return [word for each in _SEPARATORS.split(hand) if (word := each.removesuffix("."))]


def _numbers(word: str) -> list[Fraction]:
    """What one word stands for: a number, a range, or court cards."""
    if ends := _RANGE.fullmatch(word):
        first, last = (int(_number(end)) for end in ends.groups())
        _limit_count(abs(last - first) + 1)
        step = 1 if first <= last else -1
        return [Fraction(each) for each in range(first, last + step, step)]
    if set(word) <= COURT_CARDS.keys():
        return [Fraction(COURT_CARDS[letter]) for letter in word]
    if re.fullmatch(r"\d+-\d+", word):
        raise PuzzleError(
            Phrase(
                "{text} could mean two things. Write {range} for a range, or {pair}.",
                text=excerpt(word),
                range=excerpt(word.replace("-", "..")),
                pair=excerpt(word.replace("-", " ")),
            )
        )
    if re.fullmatch(r"\d+(?:[-./]\d+){2,}|(?=.*[ajqk])[\dajqk]+|0\d{2,}(?<!000)", word):
        raise _spaced(" ".join(re.findall(r"\d+" if re.search("[-./]", word) else "10|.", word)))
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


def read_range(text: str) -> range | None:
    ends = re.fullmatch(r"(-?\d+) *(?:\.{2,3}|~|-|to) *(-?\d+)", clean(text[:MAX_PUZZLE_LENGTH]))
    if not ends:
        return None
    least, most = sorted(int(_number(end)) for end in ends.groups())
    return range(least, most + 1)


def read_target(given: object) -> Target | None:
    if given is None or isinstance(given, range):
        return given
    word = re.sub(r"\s*([-/])\s*", r"\1", _AFTER_TARGET.sub("", clean(str(given))))
    if _THOUSANDS.fullmatch(word):
        word = word.replace(",", "")
    return read_range(word) or (_number(word) if word else None)


def _target(given: list[object], rules: Rules) -> Target:
    targets = [each for each in dict.fromkeys(map(read_target, given)) if each is not None]
    if len(targets) > 1:
        shown = tuple(f"{e[0]}..{e[-1]}" if isinstance(e, range) else number(e) for e in targets)
        raise PuzzleError(Phrase("Give one target, not {targets}.", targets=shown))
    if targets:
        if isinstance(targets[0], range) and len(targets[0]) > MAX_TARGETS:
            raise PuzzleError(
                Phrase("A range can hold at most {limit} targets.", limit=MAX_TARGETS)
            )
        return targets[0]
    if rules.targets:
        return rules.targets
    if rules.target is None:
        raise PuzzleError(Phrase("This game needs a target. Put it after the numbers: = 100."))
    return Fraction(rules.target)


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


def _spaced(hand: str) -> PuzzleError:
    return PuzzleError(
        Phrase("The numbers need spaces between them: did you mean {hand}?", hand=hand.upper())
    )
