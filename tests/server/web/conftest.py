import pytest

from engine.hub import Hub, Moderator
from tests.support.hub import FakeClock, FlakyJournal
from tests.support.ssh import loopback_server


@pytest.fixture
async def still(tmp_path, request):
    """A server whose hub's `clock` is turned by hand, and which has a `moderator`."""
    hub = Hub(FakeClock(), FlakyJournal())
    async with loopback_server(tmp_path, hub=hub, **getattr(request, "param", {})) as server:
        server.clock, server.moderator = hub.clock, Moderator(hub, "key", lambda _: "mod")
        yield server
    assert server.gateway.events["errors"] == 0
