"""One interaction, and Discord's rules for answering it."""

import asyncio
import time
from datetime import timedelta

from discord.utils import snowflake_time

from .messages import write
from .payloads import LOADING, text, utcnow
from .process import PATIENCE
from .validation import Refusal, check_choices, check_form

COMMAND, BUTTON, AUTOCOMPLETE, SUBMIT = 2, 3, 4, 5
SEND, DEFER, DEFER_UPDATE, UPDATE, CHOICES, FORM = 4, 5, 6, 7, 8, 9
FIRST_RESPONSE_SECONDS = 3
TOKEN_LIFE = timedelta(minutes=15)
INTERIM = "…"  # ends a public "thinking", so that the reply proper can be private


class Interaction:
    def __init__(self, channels, payload):
        self.channels, self.payload = channels, payload
        self.sent_at = time.monotonic()
        self.first = None  # The body of the first response.
        self.seconds = None  # How long that took.
        self.original = None
        self.replies = []  # Each message that the bot sent or edited in answer, but an interim one.
        self._responded, self._replied = asyncio.Event(), asyncio.Event()

    async def response(self):
        """Wait for the first response, which may be a form or only "thinking"."""
        await asyncio.wait_for(self._responded.wait(), PATIENCE)
        return self.first

    async def reply(self):
        """Wait until there is a message to read."""
        await asyncio.wait_for(self._replied.wait(), PATIENCE)
        return self.replies[-1]

    def respond(self, body):
        seconds, kind = time.monotonic() - self.sent_at, body["type"]
        data = (body.get("data") or {}) | {"files": body["files"]}
        if self.first:
            raise Refusal(400, 40060, "Interaction has already been acknowledged.")
        if seconds > FIRST_RESPONSE_SECONDS:
            raise Refusal(404, 10062, "Unknown interaction")
        if kind not in self._allowed():
            raise Refusal(400, 50035, f"Response type {kind} does not fit this interaction")
        if kind == FORM:
            check_form(data)
        elif kind == CHOICES:
            check_choices(data["choices"])

        if kind in (SEND, DEFER):
            self.original = self.channels.add(self._channel_id, data, loading=kind == DEFER)
        elif kind in (UPDATE, DEFER_UPDATE):
            self.original = self.payload["message"]
        if kind in (SEND, UPDATE):
            self._show(write(self.original, data) if kind == UPDATE else self.original)
        self.first, self.seconds = body, seconds
        self._responded.set()
        resource = {"type": kind} | ({"message": self.original} if kind in (SEND, UPDATE) else {})
        return {"interaction": {"id": self.payload["id"]}, "resource": resource}

    def find(self, message_id):
        self._check_token()
        if message_id == "@original" and self.original:
            message_id = self.original["id"]
        return self.channels.find(self._channel_id, message_id)

    def edit(self, message_id, body):
        return self._show(write(self.find(message_id), body))

    def follow_up(self, body):
        # The first follow-up after "thinking" takes its place, private or public as that was.
        self._check_token()
        if self.original and self.original["flags"] & LOADING:
            return self.edit("@original", body)
        return self._show(self.channels.add(self._channel_id, body))

    @property
    def _channel_id(self):
        return self.payload["channel"]["id"]

    def _check_token(self):
        if not self.first:
            raise Refusal(404, 10015, "Unknown Webhook")
        if utcnow() - snowflake_time(int(self.payload["id"])) > TOKEN_LIFE:
            raise Refusal(401, 50027, "Invalid Webhook Token")

    def _allowed(self):
        if self.payload["type"] == AUTOCOMPLETE:
            return [CHOICES]
        form = [] if self.payload["type"] == SUBMIT else [FORM]
        updates = [UPDATE, DEFER_UPDATE] if "message" in self.payload else []
        return [SEND, DEFER, *form, *updates]

    def _show(self, message):
        if text(message).strip() != INTERIM:
            self.replies.append(message)
            self._replied.set()
        return message
