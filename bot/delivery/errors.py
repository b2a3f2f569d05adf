"""Why a message was not delivered."""


class UndeliverableError(Exception):
    """Nothing can be sent there until an admin acts.

    Its text is "channel", "forbidden", or the names of the missing permissions.
    """
