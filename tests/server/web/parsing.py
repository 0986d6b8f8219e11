"""What must hold of our parsers for any input. Hypothesis and the fuzzer both call these."""

import ipaddress
import json
import re
from contextlib import suppress

from engine.phrases import Refused
from server.web import cookie, messages, settings
from server.web.context import preferred_language
from server.web.destination import Target, destination_at
from server.web.forwarded import Forwarded, source_of

PROXY, STRANGER = "10.0.0.1", "192.0.2.1"
PROXIES = [ipaddress.ip_network("10.0.0.0/8")]
ORIGIN = re.compile(r"(https?://[a-z0-9_.:\[\]-]+)?")


def check_frame(data):
    with suppress(Refused):
        message = messages.decode(data)
        assert message == json.loads(messages.encode(message))
        message.get("command", "").encode()
        if hello := messages.hello_in(message):
            check_link(hello.path)


def check_headers(host, clients, proto, forwarded_host):
    forwarded = Forwarded(clients, proto, forwarded_host)
    unforwarded = source_of(STRANGER, host, Forwarded(), PROXIES)
    assert source_of(STRANGER, host, forwarded, PROXIES) == unforwarded
    source = source_of(PROXY, host, forwarded, PROXIES)
    assert str(ipaddress.ip_address(source.address)) == source.address
    assert ORIGIN.fullmatch(source.origin)
    appended = forwarded._replace(clients=f"{clients}, {STRANGER}, 10.0.0.2")
    assert source_of(PROXY, host, appended, PROXIES).address == STRANGER
    assert preferred_language(proto) in (None, "en", "it")
    assert re.fullmatch(r"([A-Za-z0-9_-]{43})?", cookie.token_in(clients) or "")


def check_link(text):
    if opening := destination_at(text):
        assert re.fullmatch(r"[a-z0-9.-]*", opening.word)
        prefix = "/tv/" if opening.target is Target.TELEVISION else "/"
        assert destination_at(prefix + opening.word) == opening
    try:
        url = settings.url(text)
    except ValueError:
        return
    assert ORIGIN.fullmatch(url)
    assert settings.url(url) == url
