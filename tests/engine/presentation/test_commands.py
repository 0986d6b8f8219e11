import asyncio
import re

import pytest
from hypothesis import given, settings, strategies as st

from engine.games.cucu import Did
from engine.hub import Phase
from engine.presentation.actions.table import COMMANDS
from engine.presentation.actions.typed import run_command
from engine.presentation.session.session import Session
from tests.support.hub import Evening, seated
from tests.support.plain import VENUE, Room
from tests.support.text import is_printable

# Who types, what they type, and what they must hear. A word in braces is a command.
EVENING = """
A {play} cucu | The game begins.
A {leave} | You have left the table.
A {new} cucu public=yes lives=1 speed=instant timer=off | ssh -p 2222 CODE@
B {tables} | CODE: Cucù, hosted by Anna, with 1 player.
B {watch} CODE | You are watching Cucù.
B {sit} | You have a seat
B {sitout} | Bruno sits this game out.
B {lobby} | You are in the lobby.
B {join} CODE | You have a seat
B {mytables} | CODE: Cucù with Anna, here: Anna.
B {rejoin} | connect again
B {name} Zio Pino | Bruno is now called Zio Pino.
B {start} | Only the host can do that: ask Anna.
A {add} "Nonna Ada" | Nonna Ada sits down.
A {bot} 2 | Rosa (bot) sits down.
A {remove} rosa | Rosa (bot) has been removed
A {shuffle} | The seats have changed.
A {seats} gino, zio pino Nonna Ada | Gino (bot), Zio Pino, Nonna Ada and Anna.
A {sitout} nonna ada | Nonna Ada sits this game out.
A {who} | The host is Anna.
B {say} ciao a tutti | [chat] Zio Pino: ciao a tutti
B {react} grazie | [chat] Zio Pino: Thanks!
A {chat} | [chat] Zio Pino: ciao a tutti
A {ignore} zio pino | You no longer hear Zio Pino.
A {chat} | Nobody has said anything yet.
A {unignore} Zio Pino | You hear Zio Pino again.
A {report} zio pino bara sempre | Your report about Zio Pino
A {mute} Zio Pino | The host has muted Zio Pino.
A {unmute} Zio Pino | Zio Pino may talk again.
A {lock} | The table is locked
A {lock} off | The table is open again.
A {newcode} | ssh -p 2222 CODE@
B {invite} | ssh -p 2222 CODE@
A {game} saltacavallo dealer=host | Saltacavallo: stake €0.20
A {set} budget=1 | budget €1.00
B {set} | budget=€1.00.
A {dealer} gino | The host picks Gino (bot) to deal.
B {cut} buon natale | Cut 1, by Zio Pino: “buon natale”
A {fair} | Cut 1, by Zio Pino
A {rules} | Everyone starts with €1.00.
A {invite} Zia Lia lang=it timer=off | Zia Lia, vieni a giocare a Saltacavallo!
A {invited} | With a personal invitation: Zia Lia.
A {uninvite} lia | The personal invitation for Zia Lia no longer works.
A {pin} https://call.example.org | Pinned by Anna: https://call.example.org
A {patience} pino | Zio Pino can take their time
A {start} | Gino (bot) deals
A {playfor} anna | It is not Anna's turn.
B {wait} | Zio Pino says: wait for me!
B {ready} | Zio Pino is ready.
A {stop} | To stop it, type: stop yes
A {pause} | The host has paused the game.
B {go} | It is not your turn. The host has paused the game.
A {resume} | The game goes on.
B {keep} | ” in Saltacavallo.
B {swap} | ” in Saltacavallo.
B {buy} 2 | ” in Saltacavallo.
B {draw} | ” in Saltacavallo.
B {bet} 2 | ” in Saltacavallo.
B {bid} 2 | ” in Saltacavallo.
B {offer} lion | ” in Saltacavallo.
B {hit} | ” in Saltacavallo.
B {stand} | ” in Saltacavallo.
B {pass} 1 | ” in Saltacavallo.
B {card} | In Saltacavallo nobody has a card to look at.
B {last} | In Saltacavallo nobody takes cards.
B {hint} | Hints and reviews are for
B {review} | A review comes after a game has ended.
A {partner} Gino | Not during a game
B {claim} Anna | Only a player who is out can claim
B {admit} | There is nothing to own up to.
B {seat} Anna | Only the seat of somebody who is not here
A {approve} | Nobody is asking for a seat.
A {deny} | Nobody is asking for a seat.
A {turn} | It is not your turn.
A {look} | Zio Pino's turn.
B {flip} | Zio Pino turns
B {auto} | Your cards will turn themselves.
A {auto} on | wins the game and takes €3.00!
A {ledger} | owes
B {summary} | Game 1, Saltacavallo:
A {games} | Saltacavallo for 3, won by
B {history} | : 1 game.
B {standings} saltacavallo | Standings at Saltacavallo, all time
B {replay} | wins the game and takes €3.00!
A {title} I Rossi | The table is now called “I Rossi”.
A {merge} Anna, Anna | Name two different people.
A {newevening} | A new evening begins
B {summary} 1 | Game 1, Saltacavallo:
B {summary} 3 | The evenings here go from 1 to 2.
A {close} | To go ahead, type: close yes
A {host} Zio Pino | Zio Pino is now the host.
B {again} cucu | Cucù: 3 lives
A {help} look | osserva
A {forget} | To go ahead, type: forget everything
A {forget} everything | Erased.
A {ascii} off | Accents and signs are back.
A {lang} it | italiano
A {quit} | Arrivederci
"""


def test_the_evening_uses_every_command():
    assert set(re.findall(r"\{(\w+)\}", EVENING)) == {a.name for a in COMMANDS.actions}


@pytest.mark.parametrize("spell", [lambda a: a.name, lambda a: f"/{a.alias.upper()}"])
async def test_every_command_works_by_either_name(room, spell):
    people = {"A": await room.enter("Anna"), "B": await room.enter("Bruno")}
    words = {action.name: spell(action) for action in COMMANDS.actions}

    def coded(text):
        return text.replace("CODE", people["A"].code) if "CODE" in text else text

    for step in EVENING.strip().splitlines():
        typed, expected = step[2:].split(" | ")
        answer = await people[step[0]].type(coded(typed).format_map(words))
        assert coded(expected) in answer, step
        await room.evening.wait(1)


@pytest.mark.parametrize(
    "typed",
    [
        "saltacavallo budget=0,60 € stake = 30c speed=fast",
        "SALTACAVALLO  Budget = €0.60, stake=,3; SPEED=Fast",
        'saltacavallo --budget="60 c" stake=0,30€,speed=fast',
        "saltacavallo budget=0.6 euro puntata=0,30 velocità=veloce dealer=",
    ],
)
async def test_settings_are_read_as_people_type_them(room, typed):
    (anna,) = await room.table(typed, "Anna", lang="it")
    table = anna.visitor.current.table
    assert (table.rules.budget, table.rules.stake, table.options.speed) == (60, 30, "fast")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("strat", "did you mean start?"),
        ("regloe", "did you mean regole?"),
        ("buonasera a tutti", "type help for the list, or say"),
        ("new", "Say which game: new saltacavallo, kiloro, cucu, tombola, "),
        ("new poker", "There is no game called “poker”"),
        ("new cucu lives 3", "Write each setting as NAME=VALUE"),
        ("new cucu livs=3", "did you mean lives?"),
        ("new saltacavallo budget=1.000", "ambiguous"),
        ("hit", "There is no move “hit” in Cucù."),
        ("swpa", "did you mean swap?"),
        ("7", "It is not your turn: the game has not started."),
        ("bot tre", "Type it like this: bot [N]"),
        ("bot 40", "room for 19 more"),
        ("lock maybe", "Type it like this: lock [off]"),
        ("say", "Type it like this: say TEXT"),
        ("react boo", "one of these: bravo, ha ha"),
        ("lang fr", "Type lang en"),
        ("remove Carla", "Nobody here is called Carla."),
    ],
)
async def test_a_mistake_gets_one_line_that_says_how_to_mend_it(room, typed, answer):
    (anna,) = await room.table("cucu", "Anna")
    before = anna.visitor.current.table
    said = await anna.type(typed)
    assert answer in said
    assert "\n" not in said
    assert anna.visitor.current.table is before


async def test_help_at_a_table_lists_the_moves_of_its_game_alone(room):
    anna = await room.enter("Anna")
    listed = await anna.type("help")
    assert ("swap:" in listed, "hit:" in listed) == (True, True)
    await anna.type("new cucu")
    listed = await anna.type("help")
    assert ("swap:" in listed, "hit:" in listed) == (True, False)
    assert "Take one more card" in await anna.type("help hit")


async def test_a_pasted_invitation_or_a_bare_code_joins(room):
    (anna,) = await room.table("cucu", "Anna")
    await (await room.enter("Bruno")).type(VENUE.line(anna.code))
    await (await room.enter("Carla")).type(anna.code.upper())
    assert seated(anna.visitor) == ["Anna", "Bruno", "Carla"]


async def test_last_times_settings_are_offered_and_not_imposed(room):
    (anna,) = await room.table("cucu lives=5 stake=0,50 €", "Anna")
    offer = re.search(r"type: (set .+)", await anna.type("new cucu"))[1]
    assert anna.visitor.current.table.rules.lives == 3
    assert "5 lives, each worth €0.50" in await anna.type(offer)


async def test_a_kiloro_card_is_chosen_by_its_number(room):
    (anna,) = await room.table("kiloro target=1000", "Anna")
    await anna.type("add Bruno", "add Carla", "start")
    assert await anna.type("flip 4") == "Choose a card that is face down: 1, 2 or 3."
    await anna.type("flip 3")
    assert anna.visitor.current.view.last.slot == 2
    while not anna.visitor.current.view.choosing:
        await anna.type("")
    prompt = anna.visitor.current.place.prompts[0]
    assert "to pass a card to your right" in anna.lines[-1]
    await anna.type(f"pass {prompt.moves[-1].target + 1}")
    assert anna.visitor.current.view.chosen[prompt.seat] == prompt.moves[-1].target


async def test_a_bare_number_does_not_decide_a_hand_of_cucu(room):
    (anna,) = await room.table("cucu", "Anna")
    await anna.type("add Bruno", "start")
    assert "That move is not possible now." in await anna.type("2")
    assert not any(anna.visitor.current.view.did)
    await anna.type("swap")
    assert {Did.SWAPPED, Did.BLOCKED} & set(anna.visitor.current.view.did)


async def test_speaking_to_the_dead_is_claimed_and_owned_up_to(room):
    new = "saltacavallo silence=yes ace_pays=2 speed=instant"
    people = await room.table(new, "Anna", "Bruno", "Carla")
    await people[0].type("start")
    while all(money := people[0].visitor.current.view.money):
        await people[people[0].visitor.current.table.due[0]].type("go")
    dead, speaker = people[money.index(0)], people[money.index(0) - 1]
    await dead.news()
    assert any("type claim and their name" in line for line in dead.lines)
    assert "spoke to them" in await dead.type(f"claim {speaker.visitor.name}")
    assert "named already" in await dead.type(f"claim {speaker.visitor.name}")
    assert "type admit" in await speaker.news()
    assert f"{dead.visitor.name} is back in the game!" in await speaker.type("admit")


async def test_a_guest_asks_for_their_seat_and_the_host_answers(room):
    anna, bruno = await room.table("cucu", "Anna", "Bruno", guest=True)
    await anna.type("start")
    bruno.visitor.close()
    again = await room.enter("Guest", user=anna.code, guest=True)
    assert "If you are Bruno, type: seat Bruno" in await again.news()
    await again.type("seat bruno")
    assert "type approve" in await anna.news()
    assert "does not give Guest that seat" in await anna.type("deny")
    await again.type("seat bruno")
    await anna.type("approve")
    assert again.visitor.current.place.secret in await again.news()
    assert again.visitor.current.place.seats == (1,)


async def test_a_screen_that_lags_cannot_answer_a_question_it_has_not_shown(evening):
    _, bruno = await evening.table("Anna", "Bruno", dealer="host", start=True)
    reply = await run_command(Session(bruno, VENUE), "/go", prompts=())
    assert (reply.refused, reply.lines) == (True, ["It is not your turn."])
    assert bruno.current.view.card is None


_WORDS = st.sampled_from(
    [
        "",
        "=",
        "1",
        "0",
        "²",
        "9" * 40,
        "off",
        "Anna",
        "gino",
        ",",
        "cucu",
        "kiloro",
        "stake=",
        "{0}",
    ]
)
_LINES = st.one_of(
    st.text(max_size=30),
    st.builds(
        lambda command, words: " ".join([command, *words]),
        st.sampled_from(tuple(COMMANDS.words)),
        st.lists(_WORDS | st.text(max_size=8), max_size=3),
    ),
)


@settings(max_examples=120)
@given(
    st.sampled_from(["saltacavallo silence=yes", "kiloro", "cucu", "tombola", "sette"]),
    st.sampled_from([None, *Phase]),
    st.lists(_LINES, min_size=5, max_size=15),
)
def test_whatever_is_typed_gets_a_printable_answer(new, phase, lines):
    async def type_them():
        async with Room(Evening()) as room:
            anna = await room.enter("Anna")
            if phase:
                await anna.type(f"new {new}", "bot", "add Bruno")
            if phase in (Phase.PLAYING, Phase.FINISHED):
                await anna.type("start")
            if phase is Phase.FINISHED:
                await room.evening.finish(anna.visitor)
            for line in lines:
                if not anna.task.done():
                    assert await anna.type(line), line
            assert all(is_printable(line) for line in anna.lines)

    asyncio.run(type_them())


async def test_a_guest_who_types_an_empty_seats_name_is_told_how_to_get_it(room):
    anna, bruno = await room.table("cucu", "Anna", "Bruno", guest=True)
    await anna.type("start")
    bruno.visitor.close()
    again = await room.enter("Guest", user=anna.code, guest=True)
    assert "Are you Bruno, coming back? To get" in await again.type("name bruno")


async def test_italian_settings_are_read_by_a_word_of_their_label(room):
    typed = "saltacavallo asso=due re=piatto velocità=lento tempo=2 minuti valuta=gettone"
    (anna,) = await room.table(typed, "Anna", lang="it")
    rules, options = anna.visitor.current.table.rules, anna.visitor.current.table.options
    assert (rules.ace_pays, rules.king, rules.currency) == (2, "pot", "tokens")
    assert (options.speed, options.timer) == ("slow", 120)
    assert await anna.type("“regole”") == await anna.type("regole")


async def test_a_game_is_named_in_several_words_and_its_settings_are_listed_as_they_count(room):
    (anna,) = await room.table("Sette e mezzo hands=3", "Anna")
    assert anna.visitor.current.table.rules.hands == 3
    assert "tombolino=yes." in await anna.type("game tombola tombolino=sì", "set")


async def test_a_stopped_games_seed_stands_beside_its_own_commitment(room):
    (anna,) = await room.table("cucu", "Anna")
    await anna.type("bot", "start")
    commitment = anna.visitor.current.table.commitment
    for line in ("stop yes", "fair"):
        assert f"that game's commitment: {commitment}" in await anna.type(line)
