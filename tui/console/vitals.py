"""How the server is doing: as figures, as warnings and as data."""

from typing import NamedTuple

from engine.hub import Overview
from engine.presentation.words.language import Language
from engine.text.durations import write_duration
from tui.console.context import ConsoleContext
from tui.health import Health

_SLOW = 0.1
"""Seconds of lag at which players begin to feel it."""


class Figure(NamedTuple):
    label: str
    value: str
    worrying: bool = False


class Vitals(NamedTuple):
    overview: Overview
    health: Health | None

    @classmethod
    def of(cls, context: ConsoleContext) -> "Vitals":
        return cls(context.moderator.overview(), context.health() if context.health else None)

    def figures(self, lang: Language) -> list[Figure]:
        tr, (overview, health) = lang.tr, self
        figures = [
            Figure(tr("Players"), str(overview.players)),
            Figure(tr("Tables"), str(overview.tables)),
            Figure(tr("In play"), str(overview.games)),
        ]
        if health:
            figures += [
                Figure(tr("Lag"), f"{health.lag * 1000:.0f} ms", health.lag > _SLOW),
                Figure(tr("Memory"), f"{health.memory / 2**20:.0f} MiB"),
                Figure(tr("Worst lag"), f"{health.worst_lag * 1000:.0f} ms"),
                Figure(tr("Uptime"), write_duration(health.uptime, 2)),
            ]
        return figures

    def warnings(self, lang: Language) -> list[str]:
        tr, (overview, health) = lang.tr, self
        drain = tr("Draining") if overview.games else tr("Drained: safe to stop")
        warnings = (
            (tr("Disk failing"), health and health.storage_failing),
            (drain, overview.draining),
            (tr("Lockdown"), overview.lockdown),
        )
        return [text for text, holds in warnings if holds]

    def data(self) -> dict[str, object]:
        overview, health = self
        data: dict[str, object] = {
            "players": overview.players,
            "tables": overview.tables,
            "games": overview.games,
            "draining": overview.draining,
            "lockdown": overview.lockdown,
        }
        if health:
            data |= {
                "lag_seconds": round(health.lag, 4),
                "worst_lag_seconds": round(health.worst_lag, 4),
                "memory_bytes": health.memory,
                "uptime_seconds": int(health.uptime),
                "storage_failing": health.storage_failing,
            }
        return data
