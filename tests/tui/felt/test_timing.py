import math

import pytest

from engine.games.saltacavallo import Card, Comeback, Out, Pay
from engine.hub import Reaction
from engine.presentation.session.playback import Animation
from tests.support.felt import GAMES_SHOWN, PEOPLE, Staged, brings, text_of
from tui.felt.load import Gauge

_BEAT_BY_BEAT = pytest.mark.parametrize("animation", list(Animation)[1:])


def _texts(staged):
    return [text_of(frame) for frame in staged.frames()]


def _first(texts, words):
    return next(index for index, text in enumerate(texts) if words in text)


def _comeback(**how):
    return Staged(players=8, names=PEOPLE, **how).start().play_until(brings(Comeback))


@_BEAT_BY_BEAT
def test_card_then_payment_then_comeback(animation):
    staged = _comeback(animation=animation)
    card = next(event.card for event in staged.match.events if isinstance(event, Card))
    texts = _texts(staged)
    shown = _first(texts, f"turns {staged.felt.lang.the_neapolitan(card)}")
    assert shown < _first(texts, "gives €0.20") < _first(texts, "is back in the game")
    assert _first(texts, "is back in the game") <= _first(texts, "'s turn")


def test_a_card_is_not_named_until_it_has_turned():
    staged = _comeback()
    card = next(event.card for event in staged.match.events if isinstance(event, Card))
    assert staged.felt.lang.neapolitan(card) not in staged.text
    assert staged.felt.lang.neapolitan(card) in staged.wait(0.5).text


def test_totals_change_when_the_coin_lands_and_the_sentence_appears():
    staged = _comeback()
    pay = next(beat for beat in staged.match.beats(None) if isinstance(beat.event, Pay))
    for frame in staged.frames():
        paid = staged.felt.playback.view.money == pay.view.money
        assert paid == ("gives €0.20" in text_of(frame))


@_BEAT_BY_BEAT
@pytest.mark.parametrize("game", GAMES_SHOWN)
def test_nothing_tells_of_the_win_before_its_beat(game, animation):
    staged = Staged(game, 3, animation=animation).start().finish()
    assert staged.table.ledger
    last, early = staged.match.events[-1], 0
    for frame in staged.frames():
        if last not in staged.felt.playback.told:
            early += 1
            for secret in (" wins!", "Prize", "The evening so far", "Play again", "game is over"):
                assert secret not in text_of(frame)
            assert not staged.felt.playback.shown.table.ledger
    assert early or staged.match.events == (last,)
    name, *partners = (staged.names[seat] for seat in staged.match.outcome.winners)
    assert (f"{name} and {partners[0]} win" if partners else f"{name} wins!") in staged.text
    assert "Play again" in staged.on_felt


def test_my_turn_is_not_announced_while_beats_play():
    staged = Staged().start().play_until(lambda match: match.due[0].seat == 0)
    seen = [("Your turn" in staged.text, "space" in staged.in_footer) for _ in staged.frames()]
    assert set(seen[:-1]) == {(False, False)}
    assert seen[-1] == (True, True)


@pytest.mark.parametrize("size", [(40, 20), (80, 24), (160, 48)])
def test_the_footer_keeps_still_and_the_status_line_is_never_blank(size):
    staged, footers = Staged(size=size, settings={"budget": "2"}).start(), set()
    for _ in range(8):
        for text in _texts(staged):
            *_, status, footer = text.splitlines()
            assert status.strip()
            footers.add(footer)
        staged.move()
    assert len(footers) == 1


def test_chat_and_a_pause_show_at_once():
    staged = _comeback().say("Bruno", "dai!").fill_the_disk()
    assert "Bruno: dai!" in staged.text
    assert "save" in staged.text.splitlines()[-2]
    assert staged.felt.playback.beat


@_BEAT_BY_BEAT
@pytest.mark.parametrize("game", GAMES_SHOWN)
def test_every_move_changes_the_screen_at_once(game, animation):
    staged = Staged(game, 5, names=PEOPLE, me=None, animation=animation).start()
    for move in range(30):
        before = (staged.settle() if move % 3 else staged.wait(0.3)).frame
        assert staged.move().frame != before
        if staged.match.outcome:
            break


def test_a_new_move_cuts_the_last_one_short_and_loses_no_sentence():
    staged = _comeback(size=(160, 48)).move()
    assert "is back in the game" in staged.text
    length = sum(beat.seconds for beat in staged.match.beats(None))
    assert not staged.wait(length + 0.05).felt.playback.beat


def test_beats_last_as_long_as_they_deserve():
    staged = _comeback()
    began, length = staged.now, sum(beat.seconds for beat in staged.match.beats(None))
    _texts(staged)
    assert staged.now - began == pytest.approx(length, abs=0.13)


def test_thinner_animation_has_fewer_frames_and_none_has_one_a_beat():
    frames = {each: len(_texts(_comeback(animation=each))) for each in Animation}
    assert frames[Animation.NONE] == len(_comeback().match.events)
    assert frames[Animation.BARE] < frames[Animation.NONE]
    assert frames[Animation.NONE] < frames[Animation.FEWER] < frames[Animation.FULL] / 2


def test_instant_speed_shows_only_the_final_state():
    (text,) = _texts(_comeback(settings={"speed": "instant"}))
    assert "is back in the game" in text


def _wakings(staged):
    ticks = []
    while when := staged.felt.wakes_at(staged.now, staged.animation):
        ticks.append(staged.wait(when - staged.now).text.splitlines()[-2].split("  ")[-1].strip())
    return ticks


def test_the_timer_ticks_for_whoever_is_due_and_for_others_only_at_the_end():
    mine = Staged().start().play_until(lambda match: match.due[0].seat == 0)
    theirs = Staged().start().play_until(lambda match: match.due[0].seat == 1)
    _texts(mine), _texts(theirs)
    assert _wakings(mine)[-20:-1] == [f"{left} s" for left in range(19, 0, -1)]
    assert _wakings(theirs)[:-1] == [f"{left} s" for left in range(5, 0, -1)]


def test_a_quiet_table_asks_for_no_frames():
    assert _wakings(Staged()) == []
    assert _wakings(Staged(settings={"timer": "off"}).start().settle()) == []
    assert _wakings(Staged().start().finish().settle()) == []


def test_a_reaction_pops_up_and_goes():
    staged = Staged().react("Bruno", Reaction.WOW)
    assert staged.text.count("Wow!") == 2
    assert len(_wakings(staged)) == 1
    assert staged.text.count("Wow!") == 1


def test_someone_who_is_out_is_told_what_to_hope_for():
    staged = Staged(players=6).start().play_until(lambda match: Out(0) in match.events)
    assert "you are back in" not in staged.text
    assert "you are back in" in staged.settle().text


def test_a_rematch_ends_the_last_games_beats():
    staged = Staged(size=(160, 48)).start().finish()
    assert "Send this line" in staged.again().text
    assert "wins the game" in staged.text


def _after(gauge, reports, lag=0.001, busy=0.1):
    for _ in range(reports):
        gauge.report(lag, busy)
    return {gauge.animation(luck / 10) for luck in range(10)}


def test_the_gauge_forgives_a_hiccup_thins_before_any_lag_and_recovers():
    gauge = Gauge()
    _after(gauge, 20)
    assert _after(gauge, 1, lag=2, busy=1) == _after(gauge, 20) == {Animation.FULL}
    assert _after(gauge, 40, busy=0.9) == {Animation.BARE}
    assert _after(gauge, 80) == {Animation.FULL}
    assert _after(gauge, 50, lag=0.1) == {Animation.BARE}


def test_the_gauge_settles_where_some_tables_have_more_animation_than_others():
    gauge, costs, loads = Gauge(), dict(zip(Animation, (0.2, 0.25, 0.4, 0.8), strict=True)), []
    for _ in range(600):
        loads.append(sum(costs[gauge.animation(luck / 100)] for luck in range(100)) / 100)
        gauge.report(0.001, loads[-1])
    assert loads[-100:] == pytest.approx([0.6] * 100, abs=0.02)
    assert gauge.full_share == pytest.approx(1 / 2, abs=0.05)


@pytest.mark.parametrize("game", GAMES_SHOWN)
def test_animation_can_come_back_in_the_middle_of_any_move(game):
    staged = Staged(game, 3, names=PEOPLE).start()
    for _ in range(12):
        staged.settle().animation = Animation.BARE
        staged.move().animation = Animation.FULL
        assert staged.frame.height == 24
        if staged.felt.playback.latest.table.outcome:
            break


@pytest.mark.parametrize(
    ("capacity", "viewers", "level"),
    [(math.inf, 100, Animation.FULL), (math.inf, 600, Animation.BARE), (90, 100, Animation.BARE)],
)
def test_the_gauge_sees_a_crowd_of_games_begin_before_it_feels_them(capacity, viewers, level):
    gauge = Gauge()
    gauge.capacity = capacity
    _after(gauge, 20)
    for _ in range(viewers):
        gauge.expect_viewer()
    assert _after(gauge, 1) == {level}
    assert _after(gauge, 80) == {Animation.FULL}
