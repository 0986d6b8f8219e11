import random

import pytest
from msgspec.structs import replace

from engine.cards import NEAPOLITAN
from engine.games import GAMES
from engine.games.protocol import Move
from engine.hub import Hold, Notice, What, news
from engine.phrases import phrase
from engine.presentation.narration import game_terms
from engine.presentation.narration.events import narrate, status
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import language
from engine.presentation.words.lines import Kind
from engine.shuffle import FairShuffle, sha256
from tests.support.games import ONE_HAND, VARIANTS, Sitting, Stacked, seats_for
from tests.support.plain import VENUE
from tests.support.sette_e_mezzo import with_the_pack_empty

EN, IT = language("en"), language("it")
NAMES = ("Anna", "Bruno", "Carla", "Dario")


def told(sitting, seat=None, lang=EN, names=NAMES):
    words = words_of(sitting.game)
    names = names[: sitting.players]
    return [
        line.text
        for beat in sitting.beats(seat)
        for line in words.narrate(beat.event, beat.view, names, lang)
    ]


def saltacavallo(cards, players=4, **settings):
    """The last seat deals, so Anna has the first card."""
    sitting = Sitting(
        "saltacavallo", players, Stacked(game=cards), players - 1, dealer="host", **settings
    )
    sitting.go(len(cards.split()))
    return sitting


def random_games(name):
    """Enough of them to meet every kind of event."""
    variants = [*VARIANTS.get(name, [{}]), *([{"target": 300}] if name == "kiloro" else [])]
    for seed in range(4 * len(variants)):
        settings, players = variants[seed % len(variants)], (2, 3, 4, 9)[seed // len(variants)]
        players = seats_for(name, players)
        if players < 9 or "target" not in settings:
            shuffle = FairShuffle(sha256(str(seed)))
            yield Sitting(name, players, shuffle, **settings).play_at_random(random.Random(seed))
    if name == "sette-e-mezzo":
        yield with_the_pack_empty()
    if name in ("scopa", "scopone"):
        hands = " ".join(card for card in NEAPOLITAN if card not in ("10d", "10c", "10s"))
        nine = {"cards": 9} if name == "scopone" else {}
        dealt = hands.split()[: 4 * nine.get("cards", 3)]
        yield Sitting(name, 4, Stacked(game=" ".join([*dealt, "10d", "10c", "10s"])), **nine)


@pytest.mark.parametrize("name", GAMES)
def test_every_event_has_its_sentence_in_both_languages(name):
    game, worded, met = GAMES[name], set(), set()
    words = words_of(game)
    for sitting in random_games(name):
        names = tuple(f"Peppe {seat} (bot)" for seat in range(sitting.players))
        for beat in sitting.beats(0):
            english, italian = (words.narrate(beat.event, beat.view, names, x) for x in (EN, IT))
            met.add(type(beat.event))
            for one, other in zip(english, italian, strict=True):
                worded.add(type(beat.event))
                assert one.text != other.text
                assert one.text[-1] in ".!"
                # A sentence that lists players, sides or cards is as long as its list.
                lists = ("seats", "points", "takes", "cards") if name in ONE_HAND else ("seats",)
                listing = any(isinstance(getattr(beat.event, each, 0), tuple) for each in lists)
                listing |= " play against " in one.text
                assert listing or max(len(one.text), len(other.text)) <= 78, (one, other)
        for beat in sitting.beats(0)[:60] + sitting.beats(0)[-3:]:
            assert words.look(beat.view, names, EN) != words.look(beat.view, names, IT)
    # Kilòro's dealing is told once for the table, and its deck has no two cards that tie.
    unsaid = {"Deal", "DealerTie"} if name == "kiloro" else set()
    if name in ONE_HAND:  # What is gathered has been told of, and the win tells of the pot.
        unsaid = {"Gather", "Pot", "DealerTie", *({"Draw"} if name == "tressette" else ())}
    assert {event.__name__ for event in set(game.events) - worded} <= unsaid


def test_each_saltacavallo_special_is_explained_after_its_card_and_not_before():
    assert told(saltacavallo("5s 8c 9c 10b 1d"))[1:] == [
        "Anna turns the 5 di spade: nothing to pay.",
        "Bruno turns the Fante di coppe.",
        "The fante pays to the left: Bruno gives €0.20 to Anna.",
        "Carla turns the Cavallo di coppe.",
        "The cavallo jumps a seat: Carla gives €0.20 to Anna.",
        "Dario turns the Re di bastoni.",
        "The re pays to the right: Dario gives €0.20 to Anna.",
        "Anna turns the Asso di denari.",
        "The asso feeds the pot: Anna puts in €0.20.",
    ]


def test_the_prize_is_one_total():
    assert told(saltacavallo("1d 2d 1c", players=2))[-1] == "Bruno wins the game and takes €0.80!"


def test_house_rules_are_narrated():
    sitting = saltacavallo("10d 1d 10c", ace_pays=2, king="pot", silence="yes")
    sitting.play(1, Move("claim", 0))
    sitting.play(0, Move("admit", 1))
    assert [line for line in told(sitting)[1:] if "turns" not in line] == [
        "The re would take from the pot, but the pot is empty.",
        "The asso costs double: Bruno puts €0.40 in the pot.",
        "Bruno has no money left, and is out for now.",
        "The re takes from the pot: Carla gets €0.20.",
        "Bruno, who is out, says that Anna spoke to them.",
        "Waiting for Anna or the host to own up.",
        "It is true: Anna spoke to Bruno.",
        "No talking to the dead: Anna gives €0.20 to Bruno.",
        "Bruno is back in the game!",
    ]


def test_a_player_who_is_out_is_told_which_cards_would_bring_them_back():
    sitting = saltacavallo("1d", ace_pays=2)
    assert words_of(sitting.game).hint(sitting.view(), 0, NAMES, EN) == (
        "To come back you need a fante from Bruno, a re from Dario or a cavallo from Carla."
    )


def test_kiloro_tells_how_each_card_stands_and_whom_it_pushes_out():
    deck = Stacked(dealer="As 3s 4s 5s", game="9c 2c 2d 5c 3c 3d 4c 4d 4h Ah 6c 6d")
    sitting = Sitting("kiloro", 4, deck, second_round=2)
    sitting.go(4)
    assert told(sitting)[6:12] == [
        "Anna turns the 9 of clubs: through, for now.",
        "Dario turns the 5 of clubs: now the card to beat.",
        "Carla turns the 4 of clubs: not high enough.",
        "Bruno turns the Ace of hearts.",
        "That pushes Dario out.",
        "Kilòro! The best card of all: Bruno draws a prize card at once.",
    ]


@pytest.mark.parametrize(
    ("second", "result", "loser"),
    [("7h", "That pushes Anna out.", "Anna"), ("7c", "not high enough.", "Carla")],
)
def test_kiloro_says_when_the_suit_has_decided(second, result, loser):
    deck = Stacked(dealer="As 3s 4s 5s", game=f"7d 2c 2d Kc 3c 3d {second} 4d 4h 5h 6c 6d")
    sitting = Sitting("kiloro", 4, deck, second_round=2)
    sitting.go(3)
    assert told(sitting)[-2].endswith(result)
    assert (
        told(sitting)[-1] == f"{loser} loses the tie: suits rank hearts, diamonds, clubs, spades."
    )


def test_a_cucu_win_tells_the_gain_apart_from_the_winners_own_lives():
    sitting = Sitting("cucu", 2, Stacked(dealer="1d 10d", game="2c 5s"), lives=1)
    sitting.play(0, Move("keep"))
    sitting.play(1, Move("keep"))
    assert told(sitting)[-2:] == [
        "Bruno wins the game and takes €0.40!",
        "The others' lives were worth €0.20: that is Bruno's gain.",
    ]


def test_a_cucu_swap_tells_its_cards_only_to_the_two_who_swap():
    sitting = Sitting("cucu", 3, Stacked(dealer="1d 2d 10d", game="2c 5s 7b"))
    sitting.play(0, Move("swap"))
    assert told(sitting, 0)[-1] == "You give the 2 di coppe and get the 5 di spade."
    assert told(sitting, 1)[-1] == "You give the 5 di spade and get the 2 di coppe."
    for seat, own in ((2, ["7b"]), (None, [])):
        heard = " ".join(told(sitting, seat)[3:])
        assert [card for card in NEAPOLITAN if EN.neapolitan(card) in heard] == own


@pytest.mark.parametrize(
    ("name", "settings", "usual", "instead"),
    [
        ("saltacavallo", {"ace_pays": "2"}, "You put €0.20", "you put €0.40"),
        ("saltacavallo", {"ace_pays": "2", "king": "pot"}, "player on your right. From", "take €"),
        ("saltacavallo", {"dealer": "host"}, "highest card deals", "host picks"),
        ("saltacavallo", {"currency": "tokens", "silence": "yes"}, "€", "pays them 1 token"),
        ("kiloro", {"target": "30", "final": "4"}, "first to 50", "best 4 the final"),
        ("cucu", {"horse": "plain"}, "request jumps", "does not jump"),
    ],
)
def test_the_rules_are_those_of_the_table(name, settings, usual, instead):
    def text(rules):
        sections = game_terms.rules(GAMES[name], rules, EN)
        return " ".join(f"{section.title}: {section.text}" for section in sections)

    house = text(GAMES[name].rules(settings, 10))
    assert (usual in text(None), instead in text(None)) == (True, False)
    assert (usual in house, instead in house) == (False, True)


async def test_all_news_has_its_sentence_in_both_languages(evening):
    (anna,) = await evening.table("Anna", bots=1)
    for event in (
        *(Notice(what, "Anna", "Bruno") for what in What),
        *map(news.Welcome, news.Arrival),
        *map(news.Parted, news.Parting),
        news.DeckCut("Anna", "ciao", 1),
        news.Announcement("ciao"),
        news.Advice(phrase("It is not your turn.")),
    ):
        english, italian = (narrate(event, anna.current, lang, VENUE) for lang in (EN, IT))
        in_the_status = event == Notice(What.NOBODY_HERE, "Anna", "Bruno")
        assert (english[0].kind is Kind.DETAIL) == in_the_status
        same = [one.text for one, other in zip(english, italian, strict=True) if one == other]
        assert same in ([], [VENUE.line(anna.current.table.code)])
        assert max(len(english[0].text), len(italian[0].text)) <= 78, (english[0], italian[0])


async def test_one_sentence_serves_everyone_of_a_language(evening):
    anna, bruno = await evening.table("Anna", "Bruno", start=True)
    hers, his = (narrate(v.current.events[-1], v.current, EN, VENUE) for v in (anna, bruno))
    assert hers is his


async def test_the_status_says_who_is_next_what_to_press_and_why_we_wait(evening):
    anna, bruno = await evening.table("Anna", "Bruno", dealer="host")
    assert "Space" in status(anna.current, EN)
    assert status(bruno.current, EN) == "Waiting for Anna to start the game."
    await anna.as_host.start()
    assert status(anna.current, EN) == "Bruno's turn."
    assert status(bruno.current, EN) == "Your turn. Press Space to turn your card."
    held = [replace(bruno.current, table=replace(bruno.current.table, hold=why)) for why in Hold]
    assert len({status(update, IT) for update in held}) == len(Hold)
