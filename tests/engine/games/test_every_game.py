"""What every game must obey. A game added to `GAMES` is tested here without a line more."""

import msgspec
import pytest
from hypothesis import given, settings, strategies as st

from engine.games import GAMES
from engine.games.match import Match
from engine.games.protocol import TABLE, IllegalMove, Move, StalePrompt, WrongPlayerCount
from engine.record import dump_record, read_records
from engine.shuffle import FairShuffle
from engine.simulate import simulate
from engine.verify import verify
from tests.support.games import VARIANTS, Sitting, sittings

every_game = pytest.mark.parametrize("name", GAMES)
quick = settings(max_examples=12, deadline=None, derandomize=True)
SHUFFLE = FairShuffle("0" * 64)
STEADY = ("tombola", "sette-e-mezzo", "scopa", "scopone", "tressette", "mercante-in-fiera")
"""Their length varies so little that a few games measure it."""
FEWER = {"briscola": 8}


@every_game
@quick
@given(st.data())
def test_random_play_ends_in_a_win_that_verifies(name, data):
    sitting = data.draw(sittings(name))
    *during, end = sitting.matches
    assert all(match.due and match.outcome is None for match in during)
    assert all(p.seat == TABLE or match.in_play(p.seat) for match in during for p in match.due)
    assert end.prompts == ()
    assert sum(balance.amount for balance in end.outcome.balances) == 0
    assert {type(event) for event in sitting.events} <= set(sitting.game.events)
    (record,) = read_records(dump_record(sitting.record()))
    assert record == sitting.record()
    assert (record.events[-1]["type"], record.events[-1]["seat"]) == ("win", end.outcome.winner)
    assert verify(record) == end.outcome


@every_game
@quick
@given(st.data())
def test_views_can_be_cached_and_the_last_beat_is_the_present(name, data):
    sitting = data.draw(sittings(name, most_players=6, moves=60))
    for match in sitting.matches:
        for seat in (None, 1):
            beats = match.beats(seat)
            assert hash(beats[-1].view) == hash(match.view(seat))
            assert all(0 < beat.seconds <= 3 for beat in beats)
        assert sitting.game.private_hands or match.beats(1) == match.beats(None)
        assert all(prompt.allows(match.bot_move(prompt)) for prompt in match.due)


@every_game
def test_a_wrong_or_repeated_move_is_refused(name):
    match = Sitting(name, 4, SHUFFLE).match
    prompt = match.due[0]
    with pytest.raises(IllegalMove):
        match.answer(prompt, Move("cheat"))
    for seat in {TABLE, 0, 1, 2} - {asked.seat for asked in match.prompts}:
        with pytest.raises(IllegalMove):
            match.play(seat, prompt.moves[0])
    with pytest.raises(StalePrompt):
        match.answer(prompt, prompt.moves[0]).answer(prompt, prompt.moves[0])


@every_game
def test_a_number_of_players_that_the_game_is_not_for_is_refused(name):
    game = GAMES[name]
    for players in set(range(game.max_players + 2)) - set(game.player_counts):
        with pytest.raises(WrongPlayerCount, match=f" {game.max_players} players, not {players}"):
            Match.start(game, game.rules({}, None), players, SHUFFLE)


@every_game
def test_rules_hold_every_setting_and_can_be_stored(name):
    game = GAMES[name]
    assert game.rules({one.name: one.default for one in game.settings}, 4) == game.rules({}, 4)
    for variant in VARIANTS.get(name, [{}]):
        rules = Sitting(name, 4, SHUFFLE, **variant).rules
        stored = msgspec.to_builtins(rules)
        assert set(rules.__struct_fields__) == {setting.name for setting in game.settings}
        assert msgspec.convert(stored, game.rules_type) == rules


@pytest.mark.parametrize(
    ("name", "players", "games", "typed"),
    [
        *(
            (name, players, 3 if name in STEADY else FEWER.get(name, max(240 // players, 10)), {})
            for name, game in GAMES.items()
            for players in sorted({2, 4, 10, game.max_players} & set(game.player_counts))
        ),
        ("saltacavallo", 2, 60, {"budget": "1"}),
        ("saltacavallo", 6, 4, {"budget": "4"}),
        ("saltacavallo", 3, 100, {"ace_pays": "2"}),
        ("saltacavallo", 20, 10, {"ace_pays": "2", "budget": "1"}),
        ("saltacavallo", 3, 100, {"ace_pays": "2", "king": "pot"}),
        ("saltacavallo", 20, 10, {"ace_pays": "2", "king": "pot"}),
        ("kiloro", 6, 40, {"target": "20"}),
        ("kiloro", 6, 6, {"target": "150", "second_round": "2"}),
        ("cucu", 6, 40, {"lives": "1", "horse": "plain"}),
        ("cucu", 6, 4, {"lives": "10"}),
        ("tombola", 2, 20, {"cards": "1", "tombolino": "yes"}),
        ("tombola", 30, 5, {"cards": "6", "same_row": "no"}),
        ("sette-e-mezzo", 5, 40, {"hands": "1"}),
        ("sette-e-mezzo", 3, 2, {"hands": "100", "bank": "round"}),
    ],
)
def test_the_expected_length_is_near_the_simulated_one(name, players, games, typed):
    game = GAMES[name]
    rules = game.rules(typed, players)
    mean = sum(played.seconds for played in simulate(game, rules, players, games, 1)) / games
    assert game.expected_seconds(rules, players) == pytest.approx(mean, rel=0.3)
