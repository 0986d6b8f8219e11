"""The server's life: open the data folder, bring the tables back, listen, and stop when told."""

import asyncio
import logging
import os
import resource
import signal
import threading
from collections.abc import Callable, Coroutine
from contextlib import AsyncExitStack, suppress
from dataclasses import replace

from engine.hub import Hub, JournalError, SystemClock
from engine.phrases import phrase, refusal
from engine.presentation.links.venue import Venue
from engine.presentation.words.language import LANGUAGES, language
from server.bots import BotWorkers
from server.config import Config, Keep
from server.garbage import skip_last_sweep, stop_automatic_sweeps
from server.gateway.addresses import Found, Reach, best_address, nearest_address, reach_of
from server.gateway.gateway import Gateway
from server.health import Monitor, TimedSelector
from server.logs import log_every_event, log_loop_error, logging_to_stderr
from server.metrics import LOOPBACK, Figures, Metrics
from server.ssh.keys import ModeratorKeys, ensure_operator_key, load_host_key
from server.ssh.listener import Listener
from server.web.context import WebContext
from server.web.listener import USUAL_PORT, WebListener
from server.web.settings import origin_for
from server.welcome import Page, moderating, welcome, welcome_to_page
from store.folder import DATABASE, MODERATOR_KEYS
from store.journal import SqliteJournal
from store.locks import claim
from store.schema import damaged, open_database

_log = logging.getLogger("tavolata.server")

_STDOUT = 1
_WEB_PORT = "web_port"
_EXPIRY_SECONDS = 3600
_TO_CLOSE_JOURNAL = 1.0
_TO_EXIT = 4.0
_MOST_DESCRIPTORS = 65_536
_FAREWELL = phrase("The server is stopping. Your game is saved: come back when it is up again.")


def run(config: Config) -> None:
    """Serve until SIGTERM, SIGINT or SIGHUP. Raises `Refused` if it cannot start."""
    if config.moderator_keys:
        try:
            config.moderator_keys.open("rb").close()
        except OSError as error:
            raise refusal(
                f"Cannot read the moderator keys file {config.moderator_keys} ({error.strerror}): "
                "correct --moderator-keys, or leave it out to have a key made."
            ) from None
    with claim(config.data_dir), logging_to_stderr():
        # Taking a thousand screens apart outlasts any timer on the loop, and nobody needs it: the
        # players are told first, and all that they have seen is stored.
        last_resort = threading.Timer(_TO_EXIT, os._exit, [0])
        selector = TimedSelector()
        try:
            with asyncio.Runner(loop_factory=lambda: asyncio.SelectorEventLoop(selector)) as runner:
                runner.run(_serve(config, selector, on_stop=last_resort.start))
        finally:
            last_resort.cancel()
    skip_last_sweep()


async def _serve(config: Config, selector: TimedSelector, on_stop: Callable[[], None]) -> None:
    asyncio.get_running_loop().set_exception_handler(log_loop_error)
    stop = _stop_signal()
    async with AsyncExitStack() as stack:
        journal = SqliteJournal(open_database(config.data_dir / DATABASE))
        stack.push_async_callback(_close, journal)
        stop_automatic_sweeps()
        workers = BotWorkers(config.limits.bot_workers)
        stack.push_async_callback(workers.close)
        hub = Hub(SystemClock(), journal, config.limits, config.times, workers)
        operator_key = None if config.moderator_keys else ensure_operator_key(config.data_dir)
        moderators = ModeratorKeys(config.moderator_keys or config.data_dir / MODERATOR_KEYS)
        host_key = load_host_key(config.data_dir)
        monitor = Monitor(hub, journal, selector)
        gateway = Gateway(hub, config.gateway_limits, config.lang)
        stack.push_async_callback(gateway.shutdown, _FAREWELL)
        listener = Listener(gateway, host_key, moderators, config.ssh_limits, monitor.health)
        web = WebListener(
            WebContext(
                gateway,
                config.web_limits,
                config.web_url,
                config.trusted_proxy,
                lambda: not journal.failing,
            )
        )
        # Now, or the first player of each language would keep every table waiting for it.
        for code in LANGUAGES:
            language(code)
        try:
            if not await _unless_stopped(hub.restore(), stop):
                on_stop()
                return
        except JournalError:
            raise damaged(config.data_dir / DATABASE) from None

        notes = [f"Data: {config.data_dir}"]
        if config.metrics_port is not None:
            figures = Figures(monitor, gateway, listener, web, workers)
            metrics = await Metrics(monitor, figures).listen(config.metrics_port)
            stack.callback(metrics.close)
            notes.append(
                f"Metrics: http://{LOOPBACK}:{metrics.sockets[0].getsockname()[1]}/metrics"
            )
        descriptors = _raise_descriptor_limit()
        await listener.start(config.host, config.port)

        # Last of the ports, so that it never takes one that was asked for.
        page = await _open_page(web, config)

        here = replace(listener.venue, host=nearest_address(config.host))
        venue, reach = _public_venue(listener.venue, config)
        gateway.venue = replace(venue, web=page.url if page else "")
        _print(
            *welcome(venue, reach, listener.port),
            moderating(here, operator_key, len(moderators), moderators.path),
            *notes,
            *(welcome_to_page(page, in_colour=os.isatty(_STDOUT)) if page else ()),
        )
        log_every_event()
        _log.info(
            "serving port=%d tables=%d web_port=%s",
            listener.port,
            hub.overview().tables,
            web.port or "off",
        )
        if descriptors < config.limits.players:
            _log.warning("too few file descriptors for the most players limit=%d", descriptors)
        for chore in (monitor.watch(), _expire(hub, journal, config.keep)):
            stack.callback(asyncio.create_task(chore).cancel)
        await stop.wait()
        on_stop()
        _log.info("stopping players=%d", hub.overview().players)
    _log.info("stopped")


async def _unless_stopped(work: Coroutine[object, object, None], stop: asyncio.Event) -> bool:
    """Do the work and give True, or drop it as soon as we are told to stop."""
    working, stopping = asyncio.create_task(work), asyncio.create_task(stop.wait())
    await asyncio.wait((working, stopping), return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    if working.cancel():
        return False
    working.result()
    return not stop.is_set()


async def _open_page(web: WebListener, config: Config) -> Page | None:
    if config.web_port is None:
        return None
    host = config.host if config.web_host is None else config.web_host
    if config.web_port == "auto":
        await web.start_anywhere(host, config.data_dir / _WEB_PORT)
    else:
        await web.start(host, config.web_port)
    found = own = best_address(host)
    if config.public_address and reach_of(host) is not Reach.MACHINE:
        found = Found(config.public_address.host, reach_of(config.public_address.host))
    return Page(
        config.web_url or origin_for("http", found.host, web.port),
        found.reach,
        web.port,
        is_proxied=bool(config.web_url or config.trusted_proxy),
        has_moved=config.web_port == "auto" and web.port != USUAL_PORT,
        at_home=origin_for("http", own.host, web.port) if own.reach is Reach.NETWORK else "",
    )


def _stop_signal() -> asyncio.Event:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
        # Under nohup, a closed terminal is not a reason to stop.
        if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


def _public_venue(bound: Venue, config: Config) -> tuple[Venue, Reach]:
    """What invitations say, and from how far it works."""
    given = config.public_address
    found = Found(given.host, Reach.WORLD) if given else best_address(config.host)
    port = (given and given.port) or bound.port
    return replace(bound, host=found.host, port=port), found.reach


def _print(*lines: str) -> None:
    """In one write, so a script that waits for the first line finds them all."""
    with suppress(OSError):
        os.write(_STDOUT, os.fsencode("\n".join(lines) + "\n"))


def _raise_descriptor_limit() -> int:
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS calls the hard limit infinite, and refuses more than OPEN_MAX.
    for wanted in (hard, _MOST_DESCRIPTORS, 10_240):
        if wanted > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                return wanted
    return soft


async def _expire(hub: Hub, journal: SqliteJournal, keep: Keep) -> None:
    while True:
        with suppress(JournalError):
            tables = await hub.expire()
            rows = await journal.expire(
                hub.clock.now(), games=keep.games, profiles=keep.profiles, audit=keep.audit
            )
            if tables or rows:
                _log.info("expired tables=%d rows=%d", tables, rows)
        await asyncio.sleep(
            min(_EXPIRY_SECONDS, max(1, min(keep.games, keep.profiles, keep.audit)))
        )


async def _close(journal: SqliteJournal) -> None:
    """Every move is stored already: this only tidies, and is not worth waiting long for."""
    with suppress(TimeoutError, JournalError):
        await asyncio.wait_for(journal.close(), _TO_CLOSE_JOURNAL)
