"""Mercante in fiera: what lies on the table, what the merchant says, and that both are true."""

import random

import pytest

from engine.games.mercante_in_fiera import Bid, Call, Lot, Prize, Sold
from engine.games.protocol import Move
from engine.presentation.games.mercante_in_fiera.tableau import TABLEAU
from engine.presentation.games.mercante_in_fiera.words import WORDS
from engine.presentation.tableau.model import Tone
from engine.presentation.words.language import LANGUAGES, language
from engine.shuffle import FairShuffle, sha256
from tests.support.games import VARIANTS, Sitting, Stacked

GAME, EN = "mercante-in-fiera", language("en")
NAMES = ("Anna", "Bruno", "Gino (bot)", "Dario", "Elena")


def identities(cards):
    return [int(card.identity) for card in cards]


@pytest.mark.parametrize("settings", VARIANTS[GAME])
def test_the_table_and_the_merchant_agree_with_the_game(settings):
    sitting = Sitting(GAME, 5, FairShuffle(sha256("fair")), **settings)
    for beat in sitting.play_at_random(random.Random(3)).beats():
        event, view = beat.event, beat.view
        laid = TABLEAU.lay(view, NAMES, EN)
        stall, *prizes = laid.piles
        for seat, hand in zip(laid.seats, view.hands, strict=True):
            held = [card for card in seat.cards if card.tone not in (Tone.FADED, Tone.BAD)]
            assert identities(held) == list(hand)
        assert sum(bool(pile.card.identity) for pile in prizes) == len(view.paid)
        said = "".join(each.text for each in TABLEAU.spoken(event, view, NAMES, EN))
        assert "(bot)" not in said
        if isinstance(event, Sold):
            assert (identities(stall.hand), stall.caption) == (list(event.cards), NAMES[event.seat])
        if isinstance(event, Call | Prize):
            assert identities(stall.hand) == [event.card]
            assert stall.hand[0].name in said
            assert NAMES[event.seat].split()[0] in said
        if isinstance(event, Bid | Prize):
            assert EN.money(view.rules.money(event.amount)) in said
        if isinstance(event, Prize):
            assert identities([prizes[-len(view.paid)].card]) == [event.card]


def test_each_offer_is_made_by_tapping_that_very_card():
    sitting = Sitting(GAME, 5, Stacked(prizes="1 2 3 4"))
    while sitting.view().turn is None:
        sitting.go()
    prompt, seat = sitting.match.due[0], TABLEAU.lay(sitting.view(), NAMES, EN).seats[0]
    tapped = [
        seat.cards[int(TABLEAU.spot(prompt, move).split("/")[1])] for move in prompt.moves[1:]
    ]
    assert [move.cards for move in prompt.moves[1:]] == [(card.identity,) for card in tapped]
    assert len(tapped) >= 4


def test_a_sale_at_the_market_is_cleared_away_when_the_next_player_is_asked():
    sitting = Sitting(GAME, 5, Stacked(prizes="1 2 6 11"))
    while sitting.view().turn is None:
        sitting.go()
    sitting.play(0, Move("offer", cards=("2",)))
    while sitting.view().sale:
        sitting.go()
    beats = sitting.beats()[-2:]
    stalls = [TABLEAU.lay(beat.view, NAMES, EN).piles[0] for beat in beats]
    assert [(stall.caption, stall.detail) for stall in stalls] == [
        ("Anna", "No bids"),
        ("Bruno", "Anything to sell?"),
    ]
    assert [line.text for b in beats for line in WORDS.narrate(b.event, b.view, NAMES, EN)] == [
        "Nobody bids, so Anna keeps the Musketeer.",
        "Bruno may put a card up for sale.",
    ]


def test_a_replay_shows_the_prizes_and_each_lot_before_it_is_sold():
    sitting = Sitting(GAME, 5, Stacked(prizes="9 8 7 6"))
    *deal, lot = sitting.match.face_up(1)
    stall, *prizes = TABLEAU.lay(lot.view, NAMES, EN).piles
    assert identities(stall.hand) == [21, 22, 23]
    assert identities(pile.card for pile in prizes) == [9, 8, 7, 6]
    told = [line.text for b in (deal[0], lot) for line in WORDS.narrate(b.event, b.view, NAMES, EN)]
    assert told[1::2] == [
        "The cards that will win: Befana, Mermaid, Wizard and Cook.",
        "Face down: Pagoda, Castle and Lighthouse.",
    ]


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_merchant_never_repeats_his_patter_for_a_card(code):
    sitting, lang = Sitting(GAME, 5, Stacked()), language(code)
    while sitting.match.due:
        sitting.go()
    for kind, count in ((Call, 36), (Lot, 8)):
        beats = [beat for beat in sitting.beats() if isinstance(beat.event, kind)]
        said = [each for b in beats for each in TABLEAU.spoken(b.event, b.view, NAMES, lang)]
        assert len({each.text.partition(". ")[2] for each in said}) == count
        assert {each.lang for each in said} == {code}


def test_a_bidder_is_told_that_their_bid_leads_or_that_their_purse_is_too_light():
    sitting = Sitting(GAME, 3, Stacked())

    def told():
        return [WORDS.hint(sitting.view(), seat, NAMES, EN) for seat in range(3)]

    sitting.play(0, Move("bid", 490))
    assert told() == ["Your bid of €4.90 leads.", "", ""]
    sitting.play(1, Move("bid", 500))
    too_light = "You have too little left to bid for this."
    assert told() == [too_light, "Your bid of €5.00 leads.", too_light]


def test_a_free_lot_says_when_others_had_as_few_cards():
    sitting = Sitting(GAME, 3, Stacked())
    while sitting.view().sales < 4:
        sitting.go()
    sales = [beat for beat in sitting.beats() if isinstance(beat.event, Sold)]
    told = [WORDS.narrate(beat.event, beat.view, NAMES, EN)[0].text for beat in sales]
    assert [text.partition(" free to ")[2] for text in told] == [
        "Anna, first of those with fewest cards.",
        "Bruno, first of those with fewest cards.",
        "Gino (bot), who has fewest cards.",
    ]


def test_a_seat_says_what_its_figure_is_and_lays_no_words_over_its_cards():
    sitting = Sitting(GAME, 5, Stacked(prizes="1 2 3 4"))

    def anna():
        return TABLEAU.lay(sitting.view(), NAMES, EN).seats[0]

    assert f"{anna().amount.label} {anna().amount.text}" == anna().status.value == "purse €5.00"
    while sitting.view().turn is None:
        sitting.go()
    sitting.play(0, Move("offer", cards=("2",)))
    assert (anna().amount.text, anna().note) == ("selling", "")
    assert identities(card for card in anna().cards if card.tone is Tone.GOLD) == [2]
    while not sitting.view().paid:
        sitting.go()
    assert (anna().amount.text, anna().note) == ("won €0.50", "")
