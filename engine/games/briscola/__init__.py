"""Briscola: three cards each, a suit of trumps, and 120 points to take."""

from engine.games.briscola.game import Briscola as Briscola, Rules as Rules, Trump as Trump
