"""What any game can run into: a refusal by its rules, and a post that does not get out."""

from solver.phrases import Phrase


class RefusedError(Exception):
    """The rules do not allow what a player asked for. They are told the phrase, in private."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.phrase = phrase


class DiscordTroubleError(Exception):
    """Discord was busy, broken or out of reach, so it is worth trying again."""


class UndeliverableError(Exception):
    """Nothing can be sent there until an admin acts.

    Its text is "channel", "forbidden", or the names of the missing permissions.
    """
