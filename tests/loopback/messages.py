"""Channels and the messages in them."""

import re
import time
from collections import defaultdict

from . import payloads
from .validation import Refusal, check_message


def write(message, body):
    """Apply the body of a send or an edit to a message."""
    changes = {key: body[key] or [] for key in ("embeds", "components") if key in body}
    if "content" in body:
        changes["content"] = body["content"] or ""
    if "attachments" in body or body["files"]:
        kept = {file["id"] for file in body.get("attachments") or []}
        changes["attachments"] = [file for file in message["attachments"] if file["id"] in kept]
        changes["attachments"] += body["files"]
    # Whether a message is private is settled when it is made; no edit changes that, and
    # none takes Components V2 away.
    changes["flags"] = (message["flags"] & ~payloads.LOADING) | (
        (body.get("flags") or 0) & ~payloads.EPHEMERAL
    )
    check_message(message | changes)
    message.update(changes)
    message.update(_mentions(payloads.own_text(message), body.get("allowed_mentions")))
    return message


def _mentions(text, allowed):
    """Whom a text pings. Each edit settles that anew, and by default it is everybody named."""
    allowed = {"parse": ["users", "roles", "everyone"]} if allowed is None else allowed
    parsed = allowed.get("parse") or []

    def pinged(kind, pattern):
        listed = set(map(str, allowed.get(kind) or []))
        named = dict.fromkeys(re.findall(pattern, text))
        return [each for each in named if kind in parsed or each in listed]

    return {
        "mentions": [
            payloads.users.get(each) or payloads.user("player") | {"id": each}
            for each in pinged("users", r"<@!?(\d+)>")
        ],
        "mention_roles": pinged("roles", r"<@&(\d+)>"),
        "mention_everyone": bool(pinged("everyone", "@everyone|@here")),
    }


class Channels:
    def __init__(self):
        self.messages = defaultdict(dict)
        self.nonces = {}
        self.nonce_seconds = 120

    def history(self, channel_id):
        """The messages that everybody can see, oldest first."""
        messages = self.messages[channel_id].values()
        return [message for message in messages if not message["flags"] & payloads.EPHEMERAL]

    def add(self, channel_id, body, *, loading=False):
        message = payloads.message(channel_id)
        private = (body.get("flags") or 0) & payloads.EPHEMERAL  # "Thinking" takes no other flag.
        message["flags"] = private | (payloads.LOADING if loading else 0)
        self.messages[channel_id][message["id"]] = message if loading else write(message, body)
        return message

    def post(self, channel_id, body):
        nonce = body.get("nonce") if body.get("enforce_nonce") else None
        first, sent_at = self.nonces.get(nonce, (None, 0))
        if first and time.monotonic() - sent_at < self.nonce_seconds:
            return first
        message = self.add(channel_id, body)
        if nonce is not None:
            self.nonces[nonce] = message, time.monotonic()
        return message

    def find(self, channel_id, message_id):
        if message_id not in self.messages[channel_id]:
            raise Refusal(404, 10008, "Unknown Message")
        return self.messages[channel_id][message_id]

    def delete(self, message):
        del self.messages[message["channel_id"]][message["id"]]

    def page(self, channel_id, limit=50, before=1 << 64, after=None):
        """One page of history, newest first."""
        ids = range(int(after or 0) + 1, int(before))
        found = [message for message in self.history(channel_id) if int(message["id"]) in ids]
        return found[: int(limit)][::-1] if after else found[::-1][: int(limit)]
