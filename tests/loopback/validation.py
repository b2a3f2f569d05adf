"""What Discord would refuse in a request's body."""

import functools
import json
from pathlib import Path

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match
from jsonschema.validators import extend

from .payloads import BUTTON, COMPONENTS_V2, LABEL, ROW, TEXT_INPUT, walk, words

SCHEMA = Path(__file__).parents[3] / "shared" / "data" / "discord-openapi.json"

LINK = 5  # a button's style
LONGEST = {  # characters, by kind of component
    BUTTON: {"custom_id": 100, "label": 80, "url": 512},
    TEXT_INPUT: {"custom_id": 100, "label": 45, "placeholder": 100, "value": 4000},
    LABEL: {"label": 45, "description": 100},
}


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
    broken = _broken_components(parts) | {
        "an empty message": not (content or embeds or components or message["attachments"]),
        "over 2,000 characters": len(content) > 2000,
        "over 6,000 characters of embeds": len("".join(words(embeds))) > 6000,
    }
    if message["flags"] & COMPONENTS_V2:
        shown = {part.get("url") for part in walk(components)}
        attached = {f"attachment://{file['filename']}" for file in message["attachments"]}
        broken |= {
            "content or embeds beside Components V2": content or embeds,
            "over 40 components": len(parts) > 40,
            "over 4,000 characters": sum(len(part.get("content", "")) for part in parts) > 4000,
            "an attachment that no component shows": attached - shown,
            "a file that is not attached": any(
                str(url).startswith("attachment://") for url in shown - attached
            ),
        }
    else:
        broken["over 5 rows"] = len(components) > 5
        broken["Components V2 without its flag"] = any(each["type"] != ROW for each in components)
    _refuse(broken)


def check_form(form):
    parts = [part for part in walk(form["components"]) if "type" in part]
    boxes = [part for part in parts if part["type"] == TEXT_INPUT]
    broken = {
        "a title not of 1 to 45 characters": not 1 <= len(form["title"]) <= 45,
        "a custom_id over 100 characters": len(form["custom_id"]) > 100,
        "not 1 to 5 components": not 1 <= len(form["components"]) <= 5,
        "a value over its box's max_length": any(
            len(box.get("value") or "") > (box.get("max_length") or 4000) for box in boxes
        ),
    }
    _refuse(broken | _broken_components(parts))


def check_choices(choices):
    texts = [str(choice[key]) for choice in choices for key in ("name", "value")]
    _refuse(
        {
            "over 25 choices": len(choices) > 25,
            "a choice not of 1 to 100 characters": any(not 1 <= len(each) <= 100 for each in texts),
        }
    )


def check_commands(commands, install_types):
    parts = [part for part in walk(commands) if "name" in part]
    named = {kind for command in commands for kind in command.get("integration_types") or []}
    _refuse(
        {
            "an install type that the application lacks": named - set(install_types),
            "a description over 100 characters": any(
                len(part.get("description") or "") > 100 for part in parts
            ),
            "over 25 options or choices": any(
                len(part.get(key) or []) > 25 for part in parts for key in ("options", "choices")
            ),
        }
    )


def _broken_components(parts):
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    rows = [part["components"] for part in parts if part["type"] == ROW]
    buttons = [part for part in parts if part["type"] == BUTTON]
    return {
        "a repeated custom_id": len(set(ids)) < len(ids),
        "a row not of 1 to 5 components": any(not 1 <= len(row) <= 5 for row in rows),
        "a blank button": any(not (each.get("label") or each.get("emoji")) for each in buttons),
        "a link with an id, or a button without": any(
            (each["style"] == LINK) == bool(each.get("custom_id")) for each in buttons
        ),
    } | {
        f"a {key} over {most} characters": True
        for part in parts
        for key, most in LONGEST.get(part["type"], {}).items()
        if len(part.get(key) or "") > most
    }


def _refuse(broken):
    if reasons := [reason for reason, found in broken.items() if found]:
        raise Refusal(400, 50035, f"Invalid Form Body: {', '.join(reasons)}")


@functools.cache
def _validator(method, route):
    spec = json.loads(SCHEMA.read_bytes())
    body = spec["paths"][route][method.lower()]["requestBody"]["content"]["application/json"]
    quick = extend(Draft202012Validator, {"oneOf": _one_of})
    return quick(body["schema"] | {"components": spec["components"]})


def _one_of(validator, choices, instance, schema):
    """As the library's own, which lists every fault of every choice even when one of them fits."""
    if sum(validator.evolve(schema=each).is_valid(instance) for each in choices) != 1:
        yield from Draft202012Validator.VALIDATORS["oneOf"](validator, choices, instance, schema)
