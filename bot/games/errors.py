"""A refusal that any game can raise."""

from solver.phrases import Phrase


class RefusedError(Exception):
    """The rules do not allow what a player asked for. They are told the phrase, in private."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.phrase = phrase
