"""Which address to give to friends. It is looked up on this machine: no packet is sent."""

import ipaddress
import platform
import socket
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

import ifaddr

_Ip = ipaddress.IPv4Address | ipaddress.IPv6Address
_EVERYWHERE = {"": (4, 6), "0.0.0.0": (4,), "::": (6,)}
"""Hosts that mean every interface, and in which versions of IP."""
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "lxc", "podman", "cni", "utun")


class Reach(Enum):
    WORLD = auto()
    NETWORK = auto()
    MACHINE = auto()


class Found(NamedTuple):
    host: str
    reach: Reach


def best_address(host: str) -> Found:
    """`host` is what the server listens on: empty for every interface."""
    if host not in _EVERYWHERE:
        return Found(host, reach_of(host))
    ours = [ip for ip in own_addresses() if ip.version in _EVERYWHERE[host]]
    usable = [ip for ip in ours if not (ip.is_loopback or ip.is_link_local)]
    if not usable or is_behind_windows():
        return Found(nearest_address(host), Reach.MACHINE)
    # IPv4 first, even behind a router: many friends have no IPv6.
    best = str(min(usable, key=lambda ip: (ip.version, not ip.is_global)))
    return Found(best, reach_of(best))


def nearest_address(host: str) -> str:
    """The way in from this machine."""
    return "localhost" if host in _EVERYWHERE else host


def own_addresses() -> list[_Ip]:
    """Those on the way out come first, and those of containers and tunnels last."""
    try:
        adapters = list(ifaddr.get_adapters())
    except OSError:
        return []
    way_out = _default_routes()
    adapters.sort(key=lambda each: (each.name not in way_out, each.name.startswith(_VIRTUAL)))
    return [
        ipaddress.ip_address(each.ip if isinstance(each.ip, str) else each.ip[0])
        for adapter in adapters
        for each in adapter.ips
    ]


def is_behind_windows() -> bool:
    """Whether this is WSL 2 on its private network, which only Windows itself can reach."""
    if "microsoft-standard" not in platform.release():
        return False
    # Mirrored networking, which shares the addresses of Windows, adds this interface.
    return "loopback0" not in (name for _, name in socket.if_nameindex())


def _default_routes() -> set[str]:
    try:
        routes = [line.split() for line in Path("/proc/net/route").read_text().splitlines()]
    except OSError:
        return set()
    return {route[0] for route in routes if route[1:2] == ["00000000"]}


def reach_of(host: str) -> Reach:
    try:
        ip = ipaddress.ip_address(host)
    except ValueError:
        return Reach.MACHINE if host.lower() == "localhost" else Reach.WORLD
    if ip.is_loopback:
        return Reach.MACHINE
    return Reach.WORLD if ip.is_global else Reach.NETWORK
