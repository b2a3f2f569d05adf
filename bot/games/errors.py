"""What any game can run into: a refusal by its rules, and a channel that takes no posts."""

from solver.phrases import Phrase


class RefusedError(Exception):
    """The rules do not allow what a player asked for. They are told the phrase, in private."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.phrase = phrase


class UndeliverableError(Exception):
    """Nothing can be sent there until an admin acts.

    Its text is "channel", "forbidden", or the names of the missing permissions.
    """
