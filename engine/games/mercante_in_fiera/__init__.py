"""Mercante in fiera: bid for cards that nobody has seen, and hope that they are never called."""

from engine.games.mercante_in_fiera.events import (
    BID as BID,
    KEEP as KEEP,
    OFFER as OFFER,
    Ask as Ask,
    Bid as Bid,
    Call as Call,
    Count as Count,
    Deal as Deal,
    Keep as Keep,
    Lot as Lot,
    Market as Market,
    Offer as Offer,
    Prize as Prize,
    Sold as Sold,
    Win as Win,
)
from engine.games.mercante_in_fiera.game import MercanteInFiera as MercanteInFiera
from engine.games.mercante_in_fiera.play import lots_for as lots_for
from engine.games.mercante_in_fiera.settings import Rules as Rules
from engine.games.mercante_in_fiera.state import Sale as Sale
from engine.games.mercante_in_fiera.view import View as View
