"""The websocket side: logins, shards, events and resumes."""

import contextlib
from dataclasses import dataclass, field

from aiohttp import web

from .payloads import APPLICATION, BOT, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, ACK = 0, 1, 2, 6, 9, 10, 11


@dataclass
class Session:
    socket: web.WebSocketResponse
    shard: list[int]
    events: list[dict] = field(default_factory=list)

    def serves(self, guild):
        """Direct messages, which have no guild, go to shard 0."""
        number, count = self.shard
        return (int(guild.id) >> 22 if guild else 0) % count == number

    async def send(self, name, data):
        self.events.append({"op": DISPATCH, "t": name, "s": len(self.events) + 1, "d": data})
        with contextlib.suppress(ConnectionError):  # A resume delivers it.
            await self.socket.send_json(self.events[-1])


class Gateway:
    def __init__(self, guilds):
        self.guilds = guilds
        self.sessions = {}
        self.logins = self.resumes = 0

    def connected(self):
        return [session for session in self.sessions.values() if not session.socket.closed]

    async def dispatch(self, guild, name, data):
        """Send an event to every session of the guild's shard."""
        for session in list(self.sessions.values()):
            if session.serves(guild):
                await session.send(name, data)

    async def drop(self, *, resumable=True):
        """Cut every connection. Unless it is resumable, the bot has to log in afresh."""
        sessions = self.connected()
        if not resumable:
            self.sessions.clear()
        for session in sessions:
            await session.socket.close(code=4000)

    async def serve(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        with contextlib.suppress(ConnectionError):
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for frame in socket:
                sent = frame.json()
                if sent["op"] == HEARTBEAT:
                    await socket.send_json({"op": ACK})
                elif sent["op"] == IDENTIFY:
                    await self._identify(socket, sent["d"], f"ws://{request.host}/")
                elif sent["op"] == RESUME:
                    await self._resume(socket, sent["d"])
        return socket

    async def _identify(self, socket, login, url):
        session_id, session = snowflake(), Session(socket, login.get("shard", [0, 1]))
        guilds = [guild for guild in self.guilds if session.serves(guild)]
        ready = {
            "user": BOT,
            "application": APPLICATION,
            "session_id": session_id,
            "resume_gateway_url": url,
            "shard": session.shard,
            "guilds": [{"id": guild.id, "unavailable": True} for guild in guilds],
        }
        self.sessions[session_id] = session
        await session.send("READY", ready)
        for guild in guilds:
            await session.send("GUILD_CREATE", guild.payload())
        self.logins += 1

    async def _resume(self, socket, resume):
        session = self.sessions.get(resume["session_id"])
        if session is None:
            await socket.send_json({"op": INVALID_SESSION, "d": False})
            return
        seen = resume["seq"]
        while seen < len(session.events):
            await socket.send_json(session.events[seen])
            seen += 1
        session.socket = socket
        await session.send("RESUMED", {})
        self.resumes += 1
