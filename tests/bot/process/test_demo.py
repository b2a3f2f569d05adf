import asyncio
import re
import sys
from asyncio.subprocess import PIPE

from tests.bot.process.watching import get
from tests.loopback.process import PATIENCE


async def test_the_demo_serves_a_page_on_loopback_and_stops_quietly(tmp_path):
    command = sys.executable, "-m", "bot", "--demo"
    demo = await asyncio.create_subprocess_exec(*command, cwd=tmp_path, stdout=PIPE, stderr=PIPE)
    try:
        welcome = await asyncio.wait_for(demo.stdout.readuntil(b"Ctrl-C"), PATIENCE)
        [port] = re.findall(r"http://127\.0\.0\.1:(\d+)/", welcome.decode())
        assert (await get(port, "/"))[0] == 200
    finally:
        demo.terminate()
        _, errors = await demo.communicate()
    assert (demo.returncode, errors, list(tmp_path.iterdir())) == (0, b"", [])
