"""Operators as data. The search, the printer and the checker all read these definitions."""

import operator as arithmetic
import re
from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from fractions import Fraction
from functools import cached_property
from typing import Any, SupportsIndex

from solver import powers
from solver.limits import CAP

Number = Fraction | int
Inverse = Callable[..., Number | Sequence[Number] | None]

# Precedence, from the loosest to the tightest.
SUM, PRODUCT, SIGN, EXPONENT, PREFIX, POSTFIX, ATOM = range(1, 8)


class Fixity(Enum):
    """The ways to write an operator, each as a pattern for its template."""

    CALL = r"([^\W\d]\w*)\(\{\}(?:, ?\{\})*\)"
    INFIX = r"\{\} ?([^\s{}(),]+) ?\{\}"
    PREFIX = r"([^\s{}(),]+) ?\{\}"
    POSTFIX = r"\{\} ?([^\s{}(),]+)"


@dataclass(frozen=True, eq=False)
class Operator:
    """An operator of any arity, such as `Operator("mod", lambda a, b: a % b, "{} mod {}")`.

    `function` takes Fractions and returns a Fraction or an int. Where it has no value, it
    returns None or raises ArithmeticError or ValueError.

    `written` has one `{}` for each operand: "{} @ {}", "@{}", "{}@" or "name({}, {}, {})".

    `inverses` only speed the search up. There is one for each operand. It takes the result and
    the other operands, and returns the missing one, a list of candidates, or None for "try
    every value". Each candidate is tested, so too many do no harm.
    """

    name: str
    function: Callable[..., Number | None] = field(repr=False)
    written: str
    inverses: Sequence[Inverse] = field(default=(), repr=False)
    _: KW_ONLY
    _precedence: int = field(default=0, repr=False)

    def __post_init__(self) -> None:
        if not any(re.fullmatch(fixity.value, self.written) for fixity in Fixity):
            raise ValueError(
                f'Write {self.name} like "{{}} @ {{}}", "@{{}}", "{{}}@" or "name({{}}, {{}})".'
            )
        if re.search(r"^\d|[=;.?~`\[\]\\]|\|\||__", self.symbol):
            raise ValueError(f"{self.symbol} means something else in an answer. Choose another.")
        if len(self.inverses) not in (0, self.arity):
            raise ValueError(f"Give {self.name} one inverse for each operand, or none.")

    @cached_property
    def arity(self) -> int:
        return self.written.count("{}")

    @cached_property
    def fixity(self) -> Fixity:
        return next(each for each in Fixity if re.fullmatch(each.value, self.written))

    @cached_property
    def symbol(self) -> str:
        return re.sub(self.fixity.value, r"\1", self.written)

    @cached_property
    def precedence(self) -> int:
        usual = {Fixity.INFIX: PRODUCT, Fixity.PREFIX: PREFIX, Fixity.POSTFIX: POSTFIX}
        return self._precedence or usual.get(self.fixity, ATOM)

    @cached_property
    def floors(self) -> tuple[int, ...]:
        """For each operand, the lowest precedence that stands there without brackets."""
        if self.fixity is Fixity.CALL:
            return (0,) * self.arity
        if self.precedence == EXPONENT:  # groups from the right
            return (EXPONENT + 1, EXPONENT)
        if self.fixity is Fixity.INFIX:
            return (self.precedence, self.precedence + 1)
        # Brackets keep (3!)! from reading as a double factorial.
        return (max(EXPONENT, self.precedence) if self.fixity is Fixity.PREFIX else ATOM,)

    def apply(self, *operands: Fraction) -> Fraction:
        """The exact value. Raises ArithmeticError without one, OverflowError past the cap."""
        try:
            result = self.function(*operands)
        except ValueError as error:
            raise ArithmeticError from error
        if result is None:
            raise ArithmeticError
        value = self.exact(result)
        if abs(value.numerator) >= CAP or value.denominator >= CAP:
            raise OverflowError
        return value

    def exact(self, number: object) -> Fraction:
        if isinstance(number, Fraction):
            return number
        if isinstance(number, int):
            return Fraction(number)
        raise TypeError(f"{self.name} gave {number!r}, but must give a Fraction or an int.")

    def __reduce_ex__(self, protocol: SupportsIndex) -> str | tuple[Any, ...]:
        """Operators compare by identity, so a built-in one must unpickle as itself."""
        if BUILT_IN.get(self.name) is self:
            return _built_in, (self.name,)
        return super().__reduce_ex__(protocol)


@dataclass(frozen=True)
class OnPairs:
    """A function of (numerator, denominator) pairs, made to take and give Fractions.

    The search works on pairs, so it calls `raw` and is spared the conversions.
    """

    raw: Callable[..., Any]

    def __call__(self, *numbers: Fraction) -> Any:
        result = self.raw(*[each.as_integer_ratio() for each in numbers])
        if isinstance(result, list):
            return [Fraction(*each) for each in result]
        return result and Fraction(*result)


def _on_pairs(
    name: str,
    function: Callable[..., powers.Pair | None],
    written: str,
    inverses: Sequence[Callable[..., list[powers.Pair] | None]],
    precedence: int = 0,
) -> Operator:
    wrapped = [OnPairs(each) for each in inverses]
    return Operator(name, OnPairs(function), written, wrapped, _precedence=precedence)


ADD = Operator("+", arithmetic.add, "{} + {}", [arithmetic.sub] * 2, _precedence=SUM)
SUBTRACT = Operator(
    "-", arithmetic.sub, "{} − {}", [arithmetic.add, lambda result, a: a - result], _precedence=SUM
)
MULTIPLY = Operator(
    "*",
    arithmetic.mul,
    "{} × {}",
    [lambda result, other: result / other if other else [] if result else None] * 2,
)
DIVIDE = Operator(
    "/",
    arithmetic.truediv,
    "{} ÷ {}",
    [arithmetic.mul, lambda result, a: a / result if result else [] if a else None],
)
POWER = _on_pairs(
    "^", powers.power, "{}^{}", [powers.which_base, powers.which_exponent], precedence=EXPONENT
)
SQUARE = _on_pairs("square", powers.square, "{}²", [lambda a: powers.which_base(a, (2, 1))])
ROOT = _on_pairs("sqrt", powers.square_root, "√{}", [lambda a: [powers.square(a)]])
FACTORIAL = _on_pairs("!", powers.factorial.of, "{}!", [powers.factorial.of_what])
DOUBLE_FACTORIAL = _on_pairs(
    "!!", powers.double_factorial.of, "{}!!", [powers.double_factorial.of_what]
)
NEGATE = _on_pairs("neg", lambda a: (-a[0], a[1]), "−{}", [lambda a: [(-a[0], a[1])]], SIGN)

SUMS = (ADD, SUBTRACT)
PRODUCTS = (MULTIPLY, DIVIDE)
BASIC = SUMS + PRODUCTS
BUILT_IN = {
    each.name: each for each in (*BASIC, POWER, SQUARE, ROOT, FACTORIAL, DOUBLE_FACTORIAL, NEGATE)
}


def _built_in(name: str) -> Operator:
    return BUILT_IN[name]
