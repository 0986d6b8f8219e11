"""Tressette: ten cards each, no trumps, and the suit must be followed."""

from engine.games.tressette.accuse import Accusa as Accusa, Show as Show
from engine.games.tressette.game import Rules as Rules, Tressette as Tressette
