"""How many may play a game, and what would do when the company is another number."""

from typing import Any

from engine.games.protocol import Game
from engine.phrases import Phrase, phrase, plural


def filled(game: Game[Any, Any, Any], players: int) -> int:
    """The smallest table that seats them all, or else the largest that there is."""
    return next((count for count in game.player_counts if count >= players), game.max_players)


def fitted(game: Game[Any, Any, Any], players: int) -> int:
    """The largest table that they can make up, or all of them if they are too few for any."""
    return max((count for count in game.player_counts if count <= players), default=players)


def in_words(game: Game[Any, Any, Any]) -> Phrase:
    *fewer, most = game.player_counts
    if not fewer:
        return phrase("{most} players", most=most)
    if len(fewer) > 1 and fewer == list(range(fewer[0], most)):
        return phrase("{fewest} to {most} players", fewest=fewer[0], most=most)
    return phrase("{counts} or {most} players", counts=", ".join(map(str, fewer)), most=most)


def advice(game: Game[Any, Any, Any], players: int) -> Phrase | None:
    """None if so many can play."""
    missing = filled(game, players) - players
    if missing <= 0:
        return None
    if players < game.min_players:
        return plural(
            "{game} needs at least {fewest} players: invite a friend or add a bot.",
            "{game} needs at least {fewest} players: invite friends or add {n} bots.",
            missing,
            game=game.title,
            fewest=game.min_players,
        )
    return phrase(
        "{game} is for {counts}, not {players}: add a bot, or let one player sit out.",
        game=game.title,
        counts=in_words(game),
        players=players,
    )
