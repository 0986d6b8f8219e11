"""A card as it is typed, and what is said of a trick, a capture and the count."""

import pytest

from engine.cards import NEAPOLITAN
from engine.games import GAMES
from engine.presentation.commands.moves import number_means
from engine.presentation.session.session import Session
from engine.presentation.words.card_names import read_cards
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import language
from engine.shuffle import FairShuffle
from engine.simulate import simulate
from engine.verify import replay
from tests.support.hands import dealt, play, stacked

EN = language("en")
NAMES = ("Anna", "Bruno", "Carla", "Dario")
SCOPA = "7d 3c 10c | 1s 9b 2b | 3s 4s 2d 5b"
"""Anna's 7 can take 3 and 4, or 2 and 5."""
TRESSETTE = " ".join(NEAPOLITAN[5:] + NEAPOLITAN[:5])
"""Anna has the high denari and the low coppe, and Bruno the high coppe and the low spade."""


@pytest.fixture
def table(room, monkeypatch):
    async def seat(game, pack, players=2, **how):
        monkeypatch.setattr(FairShuffle, "__call__", staticmethod(stacked(players, pack)))
        people = await room.table(f"{game} timer=off speed=instant", *NAMES[:players], **how)
        await people[0].type("start")
        return people

    return seat


def told(sitting, names=NAMES):
    """Of the last move, to a watcher."""
    words, beats = words_of(sitting.game), sitting.match.beats(None)
    names = names[: sitting.players]
    return [line.text for b in beats for line in words.narrate(b.event, b.view, names, EN)]


@pytest.mark.parametrize(
    ("card", "ways"),
    [
        ("7d", "7d|7D|7 d|7 denari|7denari|sette di denari|SETTE  DI ORI|7 d'oro|denari 7"),
        ("7d", "settebello|il sette bello!|seven of coins|settedidenari|“7d”|７ｄ|sètte denàri"),
        ("10c", "re di coppe|Re coppe|10c|rc|king of cups|il RE di Coppe."),
        ("1s", "ace of swords|the Ace of Swords|l'asso di spade|l’asso di spade|as|1 spade"),
        ("1d", "asso d'oro|asso di ori|ad"),
        ("8b", "fante di bastoni|donna di mazze|jack of clubs|8 bastoni|fb"),
        ("9c", "cavallo di coppe|knight of cups|cc|nove di coppe"),
        ("10d", "rebello|re bello"),
    ],
)
def test_a_card_is_read_as_people_say_it(card, ways):
    for typed in ways.split("|"):
        (named,), _ = read_cards(typed)
        assert [each for each in NEAPOLITAN if named.fits(each)] == [card], typed


@pytest.mark.parametrize("code", ["en", "it"])
def test_every_card_is_read_by_the_name_that_it_is_given(code):
    for card in NEAPOLITAN:
        (named,), _ = read_cards(language(code).the_neapolitan(card))
        assert f"{named.value}{named.suit}" == card


@pytest.mark.parametrize(
    "typed",
    [
        "play 7d 3s 4s",
        "play 7d4s3s",
        "7d 3s+4s",
        "gioca il settebello e prendo il tre di spade e il quattro di spade",
        "/PLAY seven of coins, taking the 4 and the 3",
        "play sette, 3, 4",
    ],
)
async def test_a_capture_is_named_on_one_line(table, typed):
    anna, _ = await table("scopa", SCOPA)
    said = await anna.type(typed)
    assert said.splitlines()[:2] == [
        "Anna takes with the 7 di denari: 3 + 4 = 7.",
        "It takes the 3 di spade and the 4 di spade.",
    ]


@pytest.mark.parametrize(
    ("typed", "card"),
    [("1", "3c"), ("3", "10c"), ("go 3", "10c"), ("play re", "10c"), ("play 10", "10c")],
)
async def test_a_number_alone_is_the_card_in_that_place(table, typed, card):
    anna, _ = await table("scopa", "7d 3c 10c | 1s 9b 2b | 3s 1d 1c 1b")
    assert "(1) 3 di coppe, (2) 7 di denari, (3) Re di coppe" in anna.lines[-1]
    await anna.type(typed)
    assert card not in anna.visitor.current.view.cards


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("play 1s", "You can play only a card that is in your hand."),
        ("play asso", "You can play only a card that is in your hand."),
        ("play 7d", "That card can take in more than one way: play 7d 3s 4s or play 7d 2d 5b."),
        ("2", "That card can take in more than one way"),
        ("play 7d 3s 5b", "What you take must add up to the card that you play: that is 8, not 7."),
        ("play 7d 6c 1c", "You can take only cards that lie on the table"),
        ("play 7d 3 asso", "You can take only cards that lie on the table"),
        ("play 3", "Say which card: the 3 di coppe or the Re di coppe."),
        ("play coppe", "Say which card: the 3 di coppe or the Re di coppe."),
        ("4", "Choose a card from 1 to 3."),
        ("play 7h", "“7h” is not a card. Name one like this: 7d,"),
        ("play 11d", "“11d” is not a card."),
        ("play " + "9" * 500, "“99"),
        ("7 e mezzo", "“mezzo” is not a card."),
        ("play", "Type it like this: play CARD"),
        ("play 3c busso", "Signals are for Tressette alone."),
        ("", "Your turn. On the table: the 3 di spade"),
    ],
)
async def test_a_bad_card_gets_the_rule_and_changes_nothing(table, typed, why):
    anna, _ = await table("scopa", SCOPA)
    before = anna.visitor.current.place.prompts
    assert (await anna.type(typed)).startswith(why)
    assert anna.visitor.current.place.prompts == before


async def test_a_signal_follows_its_card_and_the_suit_must_be_followed(table):
    anna, bruno, *_ = await table("tressette", TRESSETTE, 4)
    assert "Volo is said only" in await anna.type("play 3c volo")
    assert "Anna leads the 3 di coppe, and says busso." in await anna.type(
        "gioca tre coppe, busso!"
    )
    assert await bruno.type("play 1s") == "You must follow the suit that was led: play coppe."


async def test_go_plays_what_the_timer_would_and_play_still_opens_a_game(table):
    anna, _ = await table("scopa", SCOPA)
    assert "with the 7 di denari" in await anna.type("go")
    await anna.type("play sette e mezzo")
    assert anna.visitor.current.table.game.name == "sette-e-mezzo"


async def test_last_tells_the_last_trick_again(table):
    anna, bruno = await table("briscola", "1d 2d 4d | 2s 5c 6c | 7s")
    assert await anna.type("last") == "Nobody has taken anything yet."
    await anna.type("play 1d")
    await bruno.type("play 2s", "1")
    assert await anna.type("ultima") == (
        "Last trick: Anna leads the Asso di denari. Bruno plays the 2 di spade. "
        "Bruno takes the trick: a trump beats any denari."
    )


async def test_a_shared_keyboard_is_told_no_hand_until_it_asks(room, monkeypatch):
    monkeypatch.setattr(FairShuffle, "__call__", staticmethod(stacked(2, SCOPA)))
    (anna,) = await room.table("scopa timer=off", "Anna")
    said = await anna.type("add Luca", "start", "look")
    assert "Anna, your turn." in said
    assert "Re di coppe" not in said
    assert "(3) Re di coppe" in await anna.type("card")
    assert "Cavallo" not in await anna.type("1", "look")
    assert "(3) Cavallo di bastoni" in await anna.type("card")


@pytest.mark.parametrize(
    ("cards", "why"),
    [
        ("10d 3d 2c 4d", "Bruno takes the trick: in denari, 3 beats Re."),
        ("2d 1c 1b 3c", "Anna takes the trick: no other denari, and no trump."),
        ("1d 3d 2s 4d", "Carla takes the trick: a trump beats any denari."),
        ("1d 8s 2s 9s", "Dario takes the trick: in trumps, Cavallo beats Fante."),
        ("2s 1d 1c 1b", "Anna takes the trick: nobody else played spade."),
    ],
)
def test_a_trick_is_told_with_the_rule_that_decided_it(cards, why):
    others = iter(card for card in NEAPOLITAN if card not in (*cards.split(), "7s"))
    hands = " ".join(f"{card} {next(others)} {next(others)}" for card in cards.split())
    sitting = dealt("briscola", 4, f"{hands} 7s")
    play(sitting, *cards.split())
    assert told(sitting)[1] == why


def test_the_count_of_a_scopa_is_told_part_by_part():
    sitting = dealt("scopa", 2, " ".join(NEAPOLITAN), target=1)
    while sitting.due:
        sitting.go()
    # Anna took the 2, 7, 8 and 9 di denari, three 7s and an asso. Bruno took one 7 and three 6s.
    assert told(sitting)[1:] == [
        "What is left goes to Bruno, who took last.",
        "Most cards (21-19): a point for Bruno.",
        "Most denari (6-4): a point for Bruno.",
        "The settebello, the 7 di denari: a point for Anna.",
        "Primiera, the best card of each suit (79-75): a point for Anna.",
        "Scope, a point each: Anna 0, Bruno 1.",
        "This hand: Anna 2, Bruno 3.",
        "The game, to 1: Anna 2, Bruno 3.",
        "Bruno wins the game!",
    ]


@pytest.mark.parametrize("card", ["sette di denari", "sette denari", "Sette", "sette bello"])
async def test_a_seven_is_not_taken_for_sette_e_mezzo(table, card):
    anna, _ = await table("scopa", SCOPA)
    assert "Anna takes with the 7 di denari" in await anna.type(f"gioca {card} 3s 4s")


async def test_a_typed_number_is_named_before_it_is_played(table):
    anna, _ = await table("scopa", SCOPA)
    session = Session(anna.visitor, None)
    cards = anna.visitor.current.view.cards
    assert number_means(str(cards.index("10c") + 1), session) == "Play the Re di coppe"
    assert number_means("9", session) == ""


async def test_a_bot_stays_when_those_who_have_come_make_it_pairs(room):
    (anna,) = await room.table("scopa target=1 speed=instant timer=off", "Anna")
    await anna.type("bot", "start")
    late = [await room.enter(name, user=anna.code) for name in NAMES[1:3]]
    await room.evening.finish(anna.visitor)
    await anna.type("again briscola")
    assert len(late[0].visitor.current.table.seats) == 4


def test_a_last_card_that_clears_the_table_is_said_to_be_no_scopa():
    game, said = GAMES["scopa"], {True: 0, False: 0}
    for played in simulate(game, game.rules({"target": "1"}, 2), 2, 40, seed=1):
        for match in replay(played.record()):
            beats, words = match.beats(None), words_of(game)
            lines = [x.text for b in beats for x in words.narrate(b.event, b.view, NAMES, EN)]
            tags = {type(event).__struct_config__.tag for event in match.events}
            cleared_last = "score" in tags and "rest" not in tags
            assert any("very last card" in line for line in lines) == cleared_last
            said[cleared_last] += 1
    assert all(said.values())
