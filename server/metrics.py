"""Prometheus metrics and a health check, over HTTP on loopback.

They are answered on the event loop, so a server that is stuck fails its health check.
"""

import asyncio
import errno
from collections.abc import Iterator
from contextlib import suppress
from http import HTTPStatus

from prometheus_client import CollectorRegistry, ProcessCollector, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from engine.phrases import refusal
from server.bots import BotWorkers
from server.gateway.gateway import Gateway
from server.health import Monitor
from server.ssh.listener import Listener
from server.web.listener import WebListener
from tui.felt import load

LOOPBACK = "127.0.0.1"
_PATIENCE = 5
_LONGEST_REQUEST = 8192
_MOST_CLIENTS = 16


class Figures(Collector):
    def __init__(
        self,
        monitor: Monitor,
        gateway: Gateway,
        listener: Listener,
        web: WebListener,
        workers: BotWorkers,
    ) -> None:
        self._monitor, self._gateway, self._listener, self._web = monitor, gateway, listener, web
        self._workers = workers

    def collect(self) -> Iterator[Metric]:
        now, journal, sweeper = self._monitor.health(), self._monitor.journal, self._monitor.sweeper
        overview = self._gateway.hub.overview()
        for name, meaning, value in (
            ("players", "Players connected.", overview.players),
            ("load", "How much of the capacity they take.", self._gateway.hub.load),
            ("capacity", "What the server can carry, in pages.", self._gateway.hub.capacity),
            ("connections", "Connections open.", self._gateway.connections),
            ("waiting_connections", "Those with nothing running.", self._gateway.admission.waiting),
            ("channels", "SSH channels open.", self._listener.channels),
            ("web_sockets", "Pages' sockets open.", self._web.sockets),
            ("web_away", "Pages whose visit is held without a socket.", self._web.visits.away),
            ("web_connections", "Connections that fetch pages.", self._web.fetchers.waiting),
            ("tables", "Tables open.", overview.tables),
            ("games", "Tables with a game in play.", overview.games),
            ("loop_lag_seconds", "Median event-loop lag in the last minute.", now.lag),
            ("loop_worst_lag_seconds", "Worst event-loop lag in the last minute.", now.worst_lag),
            ("full_animation", "Share of tables with full animation.", load.gauge.full_share),
            ("bot_workers", "Processes running for experts.", len(self._workers.pids)),
            ("storage_failing", "1 if the last write failed.", now.storage_failing),
        ):
            yield GaugeMetricFamily(f"tavolata_{name}", meaning, float(value))
        for name, meaning, value in (
            ("journal_writes", "Writes stored: mostly moves.", journal.writes),
            ("journal_commits", "Transactions that stored them.", journal.commits),
            ("journal_failures", "Writes that failed.", journal.failures),
            ("full_collections", "Full garbage collections.", sweeper.sweeps),
            ("full_collection_seconds", "Time spent in them.", sweeper.seconds),
        ):
            yield CounterMetricFamily(f"tavolata_{name}", meaning, value)
        for name, meaning, totals in (
            ("ssh_events", "What clients did, by either way in.", self._gateway.events),
            ("bot_thoughts", "What came of asking an expert.", self._workers.outcomes),
            ("web_events", "What only web clients do.", self._web.context.events),
        ):
            events = CounterMetricFamily(f"tavolata_{name}", meaning, labels=["event"])
            for event, total in totals.items():
                events.add_metric([event], total)
            yield events


class Metrics:
    def __init__(self, monitor: Monitor, figures: Figures) -> None:
        self._monitor = monitor
        self._clients = 0
        self._registry = CollectorRegistry()
        self._registry.register(figures)
        ProcessCollector(registry=self._registry)

    async def listen(self, port: int) -> asyncio.Server:
        try:
            return await asyncio.start_server(self._attend, LOOPBACK, port, limit=_LONGEST_REQUEST)
        except OSError as error:
            why = "is already in use" if error.errno == errno.EADDRINUSE else "cannot be opened"
            raise refusal(
                f"Port {port} {why}: choose a free one above 1023 with --metrics-port."
            ) from None

    async def _attend(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._clients += 1
        try:
            # Cancelled at shutdown: Python 3.11 would log that as an error.
            with suppress(OSError, EOFError, asyncio.LimitOverrunError, asyncio.CancelledError):
                if self._clients <= _MOST_CLIENTS:
                    async with asyncio.timeout(_PATIENCE):
                        writer.write(self._respond(await reader.readuntil(b"\r\n\r\n")))
                        await writer.drain()
        finally:
            self._clients -= 1
            writer.close()

    def _respond(self, request: bytes) -> bytes:
        method, path, *_ = *request.split(maxsplit=2), b"", b""
        status, body = self._page(path.partition(b"?")[0])
        if method not in (b"GET", b"HEAD"):
            status, body = HTTPStatus.METHOD_NOT_ALLOWED, b"Use GET.\n"
        head = (
            f"HTTP/1.1 {status.value} {status.phrase}\r\n"
            "Content-Type: text/plain; version=0.0.4; charset=utf-8\r\n"
            f"Content-Length: {len(body)}\r\nConnection: close\r\n\r\n"
        )
        return head.encode() + (b"" if method == b"HEAD" else body)

    def _page(self, path: bytes) -> tuple[HTTPStatus, bytes]:
        if path == b"/metrics":
            return HTTPStatus.OK, generate_latest(self._registry)
        if path not in (b"/health", b"/healthz"):
            return HTTPStatus.NOT_FOUND, b"There are /metrics and /health.\n"
        if self._monitor.journal.failing:
            return HTTPStatus.SERVICE_UNAVAILABLE, b"storage is failing\n"
        return HTTPStatus.OK, b"ok\n"
