"""The figures as tables, for docs/performance.md. A row that was not measured is left out."""

from contextlib import suppress

_SATURATED = 0.9
_LAGGING_MS = 200
NEWCOMERS = "coming and going"


def lags(run):
    return run["p99_ms"] > _LAGGING_MS


def ramp(figures, scene, prefix=""):
    """A scene's runs that are named for their number of players."""
    runs = figures.get(scene, {}).items()
    return [run for name, run in runs if name.startswith(prefix) and name[len(prefix) :].isdigit()]


def tables(figures):
    sections = {
        "Pages": _ramp_table(figures, "pages", "Tap to last page", "a frame"),
        "Terminals": _ramp_table(figures, "terminals", "Key to last screen", "an update"),
        "Bursts": _bursts(figures),
        "On a slow phone": _listed(_phone_rows(figures)),
        "Memory, traffic and size": _listed(_other_rows(figures)),
    }
    return "\n".join(f"## {title}\n\n{table}" for title, table in sections.items() if table)


def _ramp_table(figures, scene, latency, unit):
    runs = [(f"{run['players']:,}", run) for run in ramp(figures, scene)]
    if run := figures.get(scene, {}).get(NEWCOMERS):
        runs.append((f"{run['players']:,}, and five a second {NEWCOMERS}", run))
    runs += [(f"The floor, {run['players']:,}", run) for run in ramp(figures, scene, "floor ")]
    if scene == "terminals":
        runs += [(f"The usual way, {run['players']:,}", run) for run in ramp(figures, "usual")]

    def cost(run):
        is_steady = "writes" in run and "passed" not in run
        floor = figures[scene].get(f"floor {run['players']}") if is_steady else None
        times = f", {run['cpu_ms_an_update'] / floor['cpu_ms_an_update']:.1f}×" if floor else ""
        return f"{run['cpu_ms_an_update']:.3g} ms{times}"

    columns = {
        f"{latency}, p50 / p99": _latency,
        "Share of the core": lambda run: f"{run['cpu_share']:.0%}",
        f"CPU {unit}, and against the floor": cost,
        "Moves a table a second": lambda run: f"{run['moves_a_table_a_second']:.2f}",
        "Memory": lambda run: f"{run['megabytes']:.0f} MB",
        "Clients' core": _clients,
    }
    if scene == "terminals":
        columns["Fully animated"] = lambda run: (
            f"{run['fully_animated_players']:.0f}" if "writes" in run else ""
        )
    rows = [(name, *(cell(run) for cell in columns.values())) for name, run in runs]
    return _table(("Players", *columns), rows)


def _bursts(figures):
    rows = []
    for run in ramp(figures, "burst"):
        what = f"{run['players']:,} terminals start in the same second, and chat"
        worst = f"p99 {max(run['p99_ms_by_second'])} ms in the worst second"
        rows.append((what, worst, _latency(run), _clients(run)))
    for scene, what in (("beside", "the burst on {}"), ("admitted", "all that are let in: {}")):
        for name, run in figures.get(scene, {}).items():
            if "players" in run:
                title = f"{run['players']:,} players, {what.format(name)}"
                busy = f"{run['cpu_share']:.0%} of the core"
                rows.append((title, busy, _latency(run), _clients(run)))
    for door in ("page", "terminal"):
        for run in ramp(figures, f"{door}-restart"):
            what = f"{run['players']:,} {door}s come back after a restart"
            seated = f"{run['players'] - run['dropped']:,} seated in {run['seconds']:.1f} s"
            rows.append((what, seated, _latency(run), _clients(run)))
    return _table(("", "Result", "Play meanwhile, p50 / p99", "Clients' core"), rows)


def _phone_rows(figures):
    yield lambda: (
        "First visit, until “Sit down” works",
        "{seconds:.1f} s; {bytes:,} bytes in all".format(**figures["first-visit"]["all"]),
    )
    for name, run in figures.get("in-play", {}).items():
        yield lambda name=name, run=run: (
            f"{name}: tasks over 50 ms",
            "{long_tasks}, the longest {longest_task_ms:.0f} ms".format(**run)
            if run["long_tasks"]
            else "None",
        )
    for name, run in figures.get("page-memory", {}).items():
        yield lambda name=name, run=run: (
            f"{name}: before and after 1,000 moves",
            "{megabytes_before:.1f} and {megabytes_after:.1f} MB of heap; "
            "{nodes_before:,} and {nodes_after:,} nodes".format(**run),
        )


def _other_rows(figures):
    for door in ("pages", "terminals"):
        yield lambda door=door: (
            f"Each of {ramp(figures, door)[-1]['players']:,} {door} in a game",
            f"{ramp(figures, door)[-1]['megabytes_a_player']:.2f} MB",
        )
        yield lambda door=door: (
            f"Traffic to one of the {door}",
            f"{max(run['bytes_a_second'] for run in ramp(figures, door)) / 1000:.1f} KB/s, at most "
            f"{max(run['most_bytes_a_second'] for run in ramp(figures, door)) / 1000:.1f}",
        )
        yield lambda door=door: (
            f"Traffic to {door} in a still waiting room and lobby, heartbeats apart",
            "{bytes} bytes in {seconds} s".format(**figures["stillness"][door]),
        )
    yield lambda: (
        "From connecting to a terminal's first frame, p50",
        "{:.0f} ms; the floor takes {:.0f}".format(
            *(figures["terminals"][f"{who}first frame"]["p50_ms"] for who in ("", "floor's "))
        ),
    )
    yield lambda: (
        "CPU for a terminal's update, by size of table",
        "{:.2f} ms with 4 seats, and {:.2f} with 40".format(
            *(figures["seats"][count]["cpu_ms_an_update"] for count in ("4", "40"))
        ),
    )
    yield lambda: (
        "CPU for a terminal in the lobby",
        "{:.1f} ms a second with 30 tables, and {:.1f} with 500".format(
            *(figures["lobby"][count]["cpu_ms_a_viewer_a_second"] for count in ("30", "500"))
        ),
    )
    for name, run in figures.get("startup", {}).items():
        yield lambda name=name, run=run: (
            f"Start-up: {name}",
            "Listening in {listening_seconds:.1f} s, in {megabytes:.0f} MB; "
            "SIGTERM obeyed in {stopping_seconds:.1f} s".format(**run),
        )
    for what, figure in (("a move", "cpu_ms_a_move"), ("`standings`", "cpu_ms_standings")):
        yield lambda what=what, figure=figure: (
            f"CPU for {what}, by the games that a table has played",
            "{:.2f} ms after 100, and {:.2f} after 10,000".format(
                *(figures["history"][games][figure] for games in ("100", "10000"))
            ),
        )
    yield lambda: _experts(figures["experts"]["without"], figures["experts"]["with"])
    yield lambda: _soak(ramp(figures, "soak", "minute "))


def _experts(without, beside):
    asked = beside["answered"] + beside["behind"] + beside["died"]
    return (
        f"{beside['players']} terminals beside 50 tables of experts on their core, p50 / p99",
        f"{_latency(beside)}, against {_latency(without)} alone; "
        f"an expert made {beside['answered']:.0f} of {asked:.0f} moves, and a regular the rest",
    )


def _soak(minutes):
    last, shown = minutes[-1], sorted({1, len(minutes) // 3, 2 * len(minutes) // 3, len(minutes)})
    memory = ", ".join(f"{minutes[n - 1]['megabytes']:.0f} MB at minute {n}" for n in shown if n)
    return (
        f"The soak: {last['players']:,} play, and {last['passed']:,} come and go",
        f"{memory}; {last['complaints']} warnings or errors in the log",
    )


def _listed(rows):
    found = []
    for row in rows:
        with suppress(LookupError, ValueError):
            found.append(row())
    return _table(("", "Measured"), found)


def _latency(run):
    return (
        " / ".join(f"{run[name]:.{int(run[name] < 10)}f}" for name in ("p50_ms", "p99_ms")) + " ms"
    )


def _clients(run):
    share = run["client_cpu_share"]
    return f"{share:.0%}" + (", too busy to time the server" if share > _SATURATED else "")


def _table(heads, rows):
    lines = [heads, ["---"] * len(heads), *rows] if rows else []
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)
