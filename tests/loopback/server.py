"""The REST side: routes, faults and the rate limit."""

import asyncio
import itertools
import json
import math
import time
from collections import deque
from dataclasses import dataclass
from email.utils import format_datetime
from fnmatch import fnmatch

from aiohttp import web

from . import payloads
from .application import Application
from .gateway import Gateway
from .messages import Channels, write
from .places import Places
from .validation import Refusal, check_schema

API = "/api/v10"
HANG = "hang"
ERRORS = {403: (50013, "Missing Permissions"), 404: (10003, "Unknown Channel")}
BLAMELESS = 10003, 10008, 50001  # A bot learns only by asking that a thing is gone or hidden.


@dataclass
class Fault:
    pattern: str
    status: int | str
    times: float
    after: bool
    hits: int = 0


class Discord:
    token = "loopback.token.that-must-never-be-logged"

    def __init__(self, guilds=1, *, shards=1, requests_per_second=None, schema=True):
        self.guilds = [payloads.Guild(number) for number in range(guilds)]
        self.shards, self.requests_per_second, self.schema = shards, requests_per_second, schema
        self.gateway, self.channels = Gateway(self.guilds), Channels()
        self.application, self.places = Application(), Places(self.guilds, self.gateway)
        self.interactions, self.faults = {}, []
        self.requests = []  # (time, "METHOD /path", status) of each one that was answered.
        self.violations = []  # Each refusal that the bot brought on itself.
        self.logins_left = 1000  # of a day's 1,000
        self.latency = 0  # Seconds before the reply to a request that counts against the limit.
        self.round_trip = 0  # Seconds that every request spends on the way, half of them each way.
        self.blocked_for = 0  # If set, every such request gets a global 429 of so many seconds.
        self._recent, self._numbers = deque(), itertools.count(guilds)

    async def __aenter__(self):
        app = web.Application(client_max_size=10 << 20)
        app.on_response_prepare.append(_date)
        app.router.add_get("/", self.gateway.serve)
        for route, action in self._routes().items():
            method, path = route.split()
            app.router.add_route(method, API + path, self._handler(path, action))
        app.router.add_route("*", API + "/{path:.*}", self._handler(None, _unknown))
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.address = "{}:{}".format(*self._runner.addresses[0])
        return self

    async def __aexit__(self, *_):
        payloads.skipped.clear()
        await self._runner.cleanup()

    @property
    def commands(self):
        return self.application.commands

    async def add_app(self, permissions=None):
        """A new guild, whose admin has pressed Add App. The bot comes along only if set to."""
        install = self.application.installs["0"]["oauth2_install_params"]
        guild = payloads.Guild(
            next(self._numbers), permissions=permissions or int(install["permissions"])
        )
        if "bot" in install["scopes"]:
            self.guilds.append(guild)
            await self.gateway.dispatch(guild, "GUILD_CREATE", guild.payload())
        return guild

    def fail(self, pattern, status, *, times=1, after=False):
        """Answer requests like "POST /channels/*/messages" with this status, or never (HANG).

        With `after`, the request takes effect first, so that only its reply is lost.
        """
        self.faults.append(Fault(pattern, status, times, after))
        return self.faults[-1]

    def _routes(self):
        """Each action takes the body (of a GET, the query) and then the parts of the path."""
        channels, token = self.channels, self.interactions.__getitem__
        messages = "/channels/{channel_id}/messages"
        webhook = "/webhooks/{webhook_id}/{webhook_token}"
        reply = webhook + "/messages/{message_id}"
        callback = "/interactions/{interaction_id}/{interaction_token}/callback"
        return {
            "GET /users/@me": lambda _: payloads.BOT,
            "GET /oauth2/applications/@me": lambda _: self.application.settings,
            "PATCH /applications/@me": self.application.edit,
            "GET /gateway/bot": lambda _: self._gateway_info(),
            "PUT /applications/{application_id}/commands": self.application.replace_commands,
            "GET /applications/{application_id}/commands": self.application.list_commands,
            "GET /channels/{channel_id}": lambda _, channel: self.places.fetch(channel),
            f"GET {messages}": lambda query, channel: channels.page(channel, **query),
            f"POST {messages}": self._post,
            f"GET {messages}/{{message_id}}": lambda _, *ids: channels.find(*ids),
            f"PATCH {messages}/{{message_id}}": lambda body, *ids: write(channels.find(*ids), body),
            f"POST {callback}": lambda body, _, key: token(key).respond(body),
            f"POST {webhook}": lambda body, _, key: token(key).follow_up(body),
            f"GET {reply}": lambda _, __, key, which: token(key).find(which),
            f"PATCH {reply}": lambda body, _, key, which: token(key).edit(which, body),
            f"DELETE {reply}": lambda _, __, key, which: channels.delete(token(key).find(which)),
        }

    def _gateway_info(self):
        limit = {"total": 1000, "remaining": self.logins_left}
        limit |= {"reset_after": 12 * 3600 * 1000, "max_concurrency": 1}
        return {"url": f"ws://{self.address}/", "shards": self.shards, "session_start_limit": limit}

    def _post(self, body, channel_id):
        self.places.check_post(channel_id, body)
        return self.channels.post(channel_id, body)

    def _handler(self, route, action):
        async def handle(request):
            line = f"{request.method} {request.path.removeprefix(API)}"
            if self.round_trip:
                await asyncio.sleep(self.round_trip / 2)
            response = await self._answer(request, line, route, action)
            self.requests.append((time.monotonic(), line, response.status))
            if self.round_trip:
                await asyncio.sleep(self.round_trip / 2)
            return response

        return handle

    async def _answer(self, request, line, route, action):
        if not fnmatch(line, "* /interactions/*") and not fnmatch(line, "* /webhooks/*"):
            if request.headers.get("Authorization") != f"Bot {self.token}":
                return _json({"code": 0, "message": "401: Unauthorized"}, 401)
            if wait := self._wait_for_rate_limit():
                return _too_many(wait, everywhere=True)
            await asyncio.sleep(self.latency)

        fault = next(
            (f for f in self.faults if f.hits < f.times and fnmatch(line, f.pattern)), None
        )
        if fault is None:
            return await self._act(request, line, route, action)
        fault.hits += 1
        if fault.after:
            await self._act(request, line, route, action)
        if fault.status == HANG:
            await asyncio.Event().wait()
        if fault.status == 429:
            return _too_many(0.1, everywhere=False)
        code, message = ERRORS.get(fault.status, (0, "Something went wrong"))
        return _json({"code": code, "message": message}, fault.status)

    async def _act(self, request, line, route, action):
        try:
            body = dict(request.query)
            if request.body_exists:
                body, files = await _read(request)
                if self.schema and route:
                    check_schema(request.method, route, body)
                if isinstance(body, dict):
                    body["files"] = files
            return _json(action(body, *request.match_info.values()))
        except Refusal as refusal:
            if refusal.code not in BLAMELESS:
                self.violations.append(f"{line}: {refusal}")
            return _json({"code": refusal.code, "message": str(refusal)}, refusal.status)

    def _wait_for_rate_limit(self):
        if self.blocked_for:
            return self.blocked_for
        now = time.monotonic()
        while self._recent and self._recent[0] <= now - 1:
            self._recent.popleft()
        if len(self._recent) == self.requests_per_second:
            return self._recent[0] + 1 - now
        self._recent.append(now)
        return 0


async def _date(_, response):
    response.headers["Date"] = format_datetime(payloads.utcnow(), usegmt=True)


async def _read(request):
    body, files = None, []
    if request.content_type == "application/json":
        body = await request.json()
    else:
        async for part in await request.multipart():
            if part.name == "payload_json":
                body = json.loads(await part.read())
            else:
                files.append(payloads.attachment(part.filename, len(await part.read())))
    # discord.py sends these ids as integers, which Discord takes and its schema does not.
    for part in payloads.walk(body):
        for upload in part.get("attachments") or []:
            upload["id"] = str(upload["id"])
        allowed = part.get("allowed_mentions") or {}
        for kind in allowed.keys() & {"users", "roles"}:
            allowed[kind] = list(map(str, allowed[kind]))
    return body, files


def _unknown(*_):
    raise Refusal(404, 0, "The loopback Discord has no such route")


def _too_many(seconds, *, everywhere):
    response = _json({"message": "Slow down", "retry_after": seconds, "global": everywhere}, 429)
    response.headers["Retry-After"] = str(math.ceil(seconds))
    if everywhere:
        response.headers["X-RateLimit-Global"] = "true"
    return response


def _json(data, status=200):
    # discord.py wants no charset after the type, and takes a 429 without Via for a ban.
    headers = {"Content-Type": "application/json", "Via": "1.1 loopback"}
    return web.Response(body=json.dumps(data).encode(), status=status, headers=headers)
