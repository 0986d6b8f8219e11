"""A table's games, from one commitment to the next. Nothing here changes anything."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.bots import has_levels
from engine.games import GAMES, counts
from engine.games.match import AnyGame, Match
from engine.games.protocol import BadSetting, Event, Move, Outcome, Prompt
from engine.hub import codes
from engine.hub.history import Chapter
from engine.hub.journal import PastGame, SaveGame, SaveMove, SaveRecord, Score
from engine.hub.ledger import Standing
from engine.hub.news import DeckCut, Notice, Stopped, What
from engine.hub.options import game_settings, read_options
from engine.hub.state import Cut, Deal, Phase, TableState
from engine.hub.tables import members, seating
from engine.hub.tables.change import Change
from engine.phrases import Refused, phrase
from engine.record import dump_record, make_record
from engine.shuffle import new_seed


def new_table(code: str, game: AnyGame, settings: Mapping[str, str], practice: bool) -> TableState:
    return TableState(
        id=codes.new_id(),
        code=code,
        game=game.name,
        settings=dict(settings),
        options=read_options(game, settings),
        deal=_new_deal(),
        practice=practice,
        invited=not practice,
    )


def next_deal(state: TableState) -> TableState:
    """Back to the waiting room, without the seats that were playing on by themselves."""
    seats = tuple(player for player in state.seats if not player.gone)
    return replace(
        state, phase=Phase.WAITING, deal=_new_deal(), seats=seats, paused=False, wait=None
    )


def after_a_loss(state: TableState) -> TableState:
    """A game that cannot be restored must not take its table with it."""
    state = next_deal(state)
    try:
        rules_of(state)
    except (KeyError, Refused):
        state = with_settings(state, next(iter(GAMES.values())), {})
    return replace(state, deal=replace(state.deal, follows_a_loss=True))


def with_settings(state: TableState, game: AnyGame, settings: dict[str, str]) -> TableState:
    return replace(state, game=game.name, settings=settings, options=read_options(game, settings))


def same_game(one: TableState, other: TableState) -> bool:
    return (one.game, game_settings(one.settings)) == (other.game, game_settings(other.settings))


def steers_the_cards(before: TableState, after: TableState) -> bool:
    """Whether somebody who knew the seed could have gained by this change."""
    if not before.deal.cuts or after.phase is not Phase.WAITING or before.deal.id != after.deal.id:
        return False
    order, new_order = ([player.id for player in each.seats] for each in (before, after))
    return order != new_order or not same_game(before, after) or pick(before) != pick(after)


def pick(state: TableState) -> int:
    """The seat of the dealer whom the host picked, which until then is the host's own."""
    picked = (seat for seat, player in enumerate(state.seats) if player.name == state.dealer)
    hosts = (seat for seat, player in enumerate(state.seats) if player.owner == state.host)
    return next(picked, next(hosts, 0))


def rules_of(state: TableState) -> Any:
    """The rules in force; or, in the waiting room, those that the present company would get."""
    game = GAMES[state.game]
    if state.deal.rules is not None:
        return msgspec.convert(state.deal.rules, game.rules_type)
    try:
        return game.rules(game_settings(state.settings), counts.filled(game, len(state.seats)))
    except BadSetting:
        return game.rules(game_settings(state.settings), None)


def cut(state: TableState, name: str, words: str, most: int) -> Change:
    if state.phase is not Phase.WAITING:
        raise Refused(phrase("The deck is cut before a game starts: wait for the next one."))
    if len(state.deal.cuts) >= most:
        raise Refused(phrase("The deck has been cut {most} times, which is the limit.", most=most))
    deal = replace(state.deal, cuts=(*state.deal.cuts, Cut(name, words)))
    return Change(replace(state, deal=deal), (DeckCut(name, words, len(deal.cuts)),))


def start(state: TableState, now: float, evening_gap: float) -> Change:
    seating.require_waiting(state)
    game = GAMES[state.game]
    if len(state.seats) < game.min_players and state.options.timer is None:
        # With no timer, a game can wait for the one opponent who is not here just now.
        state = seating.seat_the_queue(state, state.members).state
    if advice := counts.advice(game, len(state.seats)):
        raise Refused(advice)
    rules = game.rules(game_settings(state.settings), len(state.seats))
    deal = replace(state.deal, rules=msgspec.to_builtins(rules), picked_dealer=pick(state))
    for player in state.seats:
        if player.owner and game.name not in (met := state.members[player.id].met):
            state = members.changed(state, player.id, met=(*met, game.name))
    evening = state.evening
    if not evening.games or evening.is_over(now, evening_gap):
        evening = replace(evening.following(), began=now)
    state = replace(state, phase=Phase.PLAYING, deal=deal, evening=evening, paused=False, wait=None)
    return Change(state, (Notice(What.STARTED),), deal_match(state))


def check_stoppable(state: TableState) -> None:
    if state.phase is not Phase.PLAYING:
        raise Refused(phrase("There is no game going on to stop."))


def stop(state: TableState, now: float) -> Change:
    """No money has reached the ledger yet, so there is none to give back."""
    check_stoppable(state)
    seed = state.deal.seed
    chapter = Chapter(state.deal.id, state.game, stopped_seed=seed)
    evening = state.evening.with_game(chapter, now, state.holder_of)
    state = replace(next_deal(state), evening=evening)
    return Change(state, (Stopped(seed),), entries=(SaveGame(state.id, evening),))


def came_back(before: Match, after: Match, seats: int) -> list[int]:
    """Who was out before a move, and is in again after it."""
    out = before.out_of_play(range(seats))
    return sorted(out - after.out_of_play(out))


def deal_match(state: TableState) -> Match:
    deal = state.deal
    return Match.start(
        GAMES[state.game],
        rules_of(state),
        len(state.seats),
        deal.shuffle,
        picked_dealer=deal.picked_dealer,
        label=deal.id,
    )


def move(
    state: TableState,
    match: Match,
    history: Sequence[Event],
    comebacks: Mapping[int, int],
    prompt: Prompt,
    move: Move,
    now: float,
) -> Change:
    match = match.answer(prompt, move)
    saved = SaveMove(state.id, state.deal.id, match.moves_made, prompt.seat, move)
    outcome = match.outcome
    if outcome is None:
        return Change(state, match=match, entries=(saved,))
    record = _record(state, (*history, *match.events), outcome, now)
    results = tuple(
        Standing(player.id, 1, int(seat in outcome.winners), outcome.balances[seat : seat + 1])
        for seat, player in enumerate(state.seats)
    )
    times_back = comebacks.get(outcome.winner, 0)
    chapter = Chapter(state.deal.id, state.game, results, comebacks=times_back)
    evening = state.evening.with_game(chapter, now, state.holder_of)
    state = replace(state, phase=Phase.FINISHED, evening=evening, last_game=chapter.id, wait=None)
    return Change(state, match=match, entries=(saved, record, SaveGame(state.id, evening)))


def _record(state: TableState, events: Sequence[Event], outcome: Outcome, now: float) -> SaveRecord:
    names = [player.name for player in state.seats]
    record = make_record(
        game=GAMES[state.game],
        players=names,
        rules=rules_of(state),
        shuffle=state.deal.shuffle,
        events=events,
        id=state.deal.id,
        bots=[seat for seat, player in enumerate(state.seats) if player.owner is None],
    )
    winners = tuple(names[seat] for seat in outcome.winners)
    # Backwards, so that a keyboard is listed under its owner's seat or else its first.
    by_seat = sorted(enumerate(state.seats), key=lambda each: (each[1].added, each[0]))[::-1]
    return SaveRecord(
        state.id,
        PastGame(state.deal.id, state.game, now, len(names), winners[0], outcome.prize, winners),
        dump_record(record),
        {
            person: seat
            for seat, player in by_seat
            if player.owner
            for person in members.devices_of(state, player.owner)
        },
        dict(_against_bots(state, outcome)),
    )


def _against_bots(state: TableState, outcome: Outcome) -> Iterator[tuple[int, Score]]:
    game = GAMES[state.game]
    for side in game.sides(len(state.seats)) if has_levels(game) else ():
        opponents = [player for seat, player in enumerate(state.seats) if seat not in side]
        level = opponents[0].level
        if all(player.owner is None and player.level is level for player in opponents):
            for seat in side:
                yield seat, Score(game.name, level, 1, int(seat in outcome.winners))


def _new_deal() -> Deal:
    return Deal(codes.new_id(), new_seed())
