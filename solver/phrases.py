"""Messages as a template and its arguments, so that a front end can translate them."""

from collections.abc import Callable
from dataclasses import dataclass

Gettext = Callable[[str], str]


def N_(template: str) -> str:
    """Mark a template for extraction into the translation catalogs."""
    return template


@dataclass(frozen=True, init=False)
class Phrase:
    """An argument is shown as text. It may be another phrase, or a tuple: "a, b and c"."""

    template: str
    arguments: dict[str, object]

    def __init__(self, template: str, /, **arguments: object) -> None:
        object.__setattr__(self, "template", template)
        object.__setattr__(self, "arguments", arguments)

    def render(self, gettext: Gettext) -> str:
        shown = {name: _show(argument, gettext) for name, argument in self.arguments.items()}
        return gettext(self.template).format(**shown)

    def __str__(self) -> str:
        return self.render(str)

    def __hash__(self) -> int:
        return hash(self.template)


def _show(argument: object, gettext: Gettext) -> str:
    match argument:
        case Phrase():
            return argument.render(gettext)
        case (only,):
            return _show(only, gettext)
        case (*others, first, last):
            text = Phrase("{first} and {last}", first=first, last=last).render(gettext)
            for each in reversed(others):
                text = Phrase("{first}, {rest}", first=each, rest=text).render(gettext)
            return text
    return str(argument)


class PuzzleError(ValueError):
    """A puzzle or one of its options cannot be used. The message says why."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.phrase = phrase
