"""What Discord would refuse in a request's body."""

import functools
import json
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from .payloads import COMPONENTS_V2, walk, words

SCHEMA = Path(__file__).parents[3] / "shared" / "data" / "discord-openapi.json"


class Refusal(Exception):
    """An error reply, with Discord's status and code."""

    def __init__(self, status, code, message):
        super().__init__(message)
        self.status, self.code = status, code


def check_schema(method, route, body):
    """Hold a body against Discord's OpenAPI file, where there is a copy."""
    if SCHEMA.exists() and (error := best_match(_validator(method, route).iter_errors(body))):
        raise Refusal(400, 50035, f"Invalid Form Body at {error.json_path}: {error.message}")


def check_message(message):
    """Hold a message, as it would stand, against the limits that the schema leaves out."""
    content, embeds, components = message["content"], message["embeds"], message["components"]
    parts = [part for part in walk(components) if "type" in part]
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    broken = {
        "an empty message": not (content or embeds or components or message["attachments"]),
        "over 2,000 characters": len(content) > 2000,
        "over 6,000 characters of embeds": len("".join(words(embeds))) > 6000,
        "a repeated custom_id": len(set(ids)) < len(ids),
    }
    if message["flags"] & COMPONENTS_V2:
        shown = {part.get("url") for part in walk(components)}
        attached = {f"attachment://{file['filename']}" for file in message["attachments"]}
        broken |= {
            "content or embeds beside Components V2": content or embeds,
            "over 40 components": len(parts) > 40,
            "over 4,000 characters": sum(len(part.get("content", "")) for part in parts) > 4000,
            "an attachment that no component shows": attached - shown,
        }
    else:
        broken["over 5 rows"] = len(components) > 5
    if reasons := [reason for reason, found in broken.items() if found]:
        raise Refusal(400, 50035, f"Invalid Form Body: {', '.join(reasons)}")


@functools.cache
def _validator(method, route):
    spec = json.loads(SCHEMA.read_bytes())
    body = spec["paths"][route][method.lower()]["requestBody"]["content"]["application/json"]
    return Draft202012Validator(body["schema"] | {"components": spec["components"]})
