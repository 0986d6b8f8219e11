import ipaddress
from pathlib import Path

import ifaddr
import pytest

from engine.presentation.links.venue import Venue
from server.gateway import addresses
from server.gateway.addresses import Reach, best_address
from server.welcome import moderating, welcome

HOME, WORLD, WORLD_6 = "192.168.1.5", "11.22.33.44", "2a00::5"


@pytest.mark.parametrize(
    ("host", "own", "found"),
    [
        ("", ["127.0.0.1", HOME, WORLD], (WORLD, Reach.WORLD)),
        ("", [WORLD_6, "169.254.1.1", HOME], (HOME, Reach.NETWORK)),
        ("", ["fe80::1", WORLD_6], (WORLD_6, Reach.WORLD)),
        ("", ["100.64.0.9"], ("100.64.0.9", Reach.NETWORK)),
        ("0.0.0.0", ["127.0.0.1", WORLD_6], ("localhost", Reach.MACHINE)),
        ("127.0.0.1", [WORLD], ("127.0.0.1", Reach.MACHINE)),
        ("localhost", [WORLD], ("localhost", Reach.MACHINE)),
        (HOME, [WORLD, HOME], (HOME, Reach.NETWORK)),
    ],
)
def test_the_best_address_is_one_that_friends_can_reach(monkeypatch, host, own, found):
    monkeypatch.setattr(addresses, "own_addresses", lambda: list(map(ipaddress.ip_address, own)))
    assert best_address(host) == found


@pytest.mark.parametrize(("interface", "host"), [("eth0", "localhost"), ("loopback0", HOME)])
def test_wsl_2_is_reached_from_the_network_only_when_it_is_mirrored(monkeypatch, interface, host):
    monkeypatch.setattr("platform.release", lambda: "5.15.153.1-microsoft-standard-WSL2")
    monkeypatch.setattr("socket.if_nameindex", lambda: [(1, "lo"), (2, interface)])
    monkeypatch.setattr(addresses, "own_addresses", lambda: [ipaddress.ip_address(HOME)])
    found = best_address("")
    told = " ".join(welcome(Venue(found.host, 2222, "SHA256:x"), found.reach, 2222))
    assert (found.host, "WSL 2" in told) == (host, host == "localhost")


def test_a_container_bridge_is_not_taken_for_the_home_network(monkeypatch):
    cards = {"docker9": "172.17.0.1", "wlan9": HOME}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in cards.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert best_address("").host == HOME


@pytest.mark.parametrize(
    ("venue", "reach", "told"),
    [
        (Venue(HOME, 2222, "KEY"), Reach.NETWORK, ["only on this network", "port 2222"]),
        (Venue("::1", 2222, "KEY"), Reach.MACHINE, ["only on this machine"]),
        (Venue(WORLD, 2222, "KEY"), Reach.WORLD, ["open TCP port 2222"]),
        (Venue("a.example", 22, "KEY"), Reach.WORLD, ["port 22 ", "lead to port 2222"]),
    ],
)
def test_the_welcome_says_how_far_the_line_works(venue, reach, told):
    text = "\n".join(welcome(venue, reach, 2222))
    assert all(each in text for each in (venue.line(), "KEY", *told)), text


def test_the_operators_line_can_be_pasted():
    line = moderating(Venue("localhost", 2222, ""), Path("/Application Support/key"), 1, Path())
    assert line.endswith("ssh -i '/Application Support/key' -p 2222 mod@localhost")
