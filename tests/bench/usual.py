"""The usual way: stock Textual, a widget for each seat and card, and no animation."""

import asyncio
import functools
import random
import sys

from textual import events
from textual.app import App
from textual.containers import Grid, Horizontal
from textual.driver import Driver
from textual.message import Message
from textual.widgets import Footer, Label, Static

from tests.bench import bare


class Moved(Message):
    def __init__(self, seat, card, due):
        super().__init__()
        self.seat, self.card, self.due = seat, card, due


class Table(App):
    CSS = """
    Grid { grid-size: 4 2; height: 12; background: darkgreen; }
    .seat { border: round white; }
    .seat.due { border: heavy yellow; }
    .name { width: 1fr; }
    .card { width: 6; height: 3; border: round red; background: white; color: black; }
    #log { height: 1fr; }
    """
    BINDINGS = (("space", "turn", "Turn card"),)

    def __init__(self, seat):
        super().__init__(driver_class=functools.partial(Wire, seat))
        self.seat, self.lines = seat, []

    def compose(self):
        yield Label("Saltacavallo")
        with Grid():
            for number in range(bare.SEATS):
                with Horizontal(classes="seat"):
                    yield Static(f"Player {number}\n€0.40", classes="name")
                    yield Static(classes="card")
        yield Static(id="log")
        yield Footer()

    def action_turn(self):
        table, card = self.seat.table, random.randint(1, 10)
        for seat in table:
            seat.app.post_message(Moved(table.index(self.seat), card, self.seat.neighbour()))

    def on_moved(self, moved):
        seats = self.query(".seat")
        seats[moved.seat].remove_class("due")
        seats[(moved.seat + 1) % bare.SEATS].add_class("due")
        seats[moved.seat].query_one(".card").update(str(moved.card))
        seats[moved.seat].query_one(".name").update(f"Player {moved.seat}\n€0.{moved.card:02}")
        self.lines = [*self.lines[-5:], f"Player {moved.seat} turns the {moved.card}."]
        self.query_one("#log").update("\n".join(self.lines))
        self.seat.rings = moved.due is self.seat


class Wire(Driver):
    def __init__(self, seat, app, **options):
        super().__init__(app, **options)
        self.seat, self.pending = seat, []

    def write(self, data):
        self.pending.append(data)

    def flush(self):
        seat, text, self.pending = self.seat, "".join(self.pending), []
        if text and not seat.channel.is_closing():
            seat.channel.write((text + "\a" * seat.rings).encode())
            seat.rings = False

    def start_application_mode(self):
        pass

    disable_input = stop_application_mode = start_application_mode


class Seat(bare.Seat):
    rings = False

    def session_started(self):
        self.app = Table(self)
        self.task = asyncio.create_task(self.app.run_async(size=(80, 24)))

    def data_received(self, data, datatype):
        self.app.post_message(events.Key("space", " "))


if __name__ == "__main__":
    bare.serve(int(sys.argv[1]), sys.argv[2], Seat)
