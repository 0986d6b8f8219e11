import re
from collections import defaultdict
from pathlib import Path

import pytest

from engine.games import GAMES
from engine.presentation.actions.action import Group
from engine.presentation.actions.offers import awaited, offers
from engine.presentation.actions.table import ACTIONS, COMMANDS, actions_at, commands_at
from engine.presentation.session.situation import situation_of
from engine.presentation.words.language import language

EN = language("en")


def keys(visitor, online=True):
    hints = offers(situation_of(visitor.current, online=online), EN)
    return {hint.key: hint.label for hint in hints if hint.action}


def space(visitor):
    return awaited(situation_of(visitor.current, online=True))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_word_types_two_commands_at_one_table(game):
    commands = commands_at(game)
    for action in commands.actions:
        assert all(commands.find(word.upper()) is action for word in action.words)
    assert commands.find("Dì") is commands.find("di'") is ACTIONS["say"]


async def test_space_starts_then_moves_and_never_starts_a_rematch(evening):
    anna, bruno = await evening.table("Anna", "Bruno", dealer="host")
    assert (space(anna), space(bruno)) == ("start", None)
    await anna.as_host.start()
    assert (space(anna), space(bruno)) == (None, "go")
    await anna.as_host.pause()
    assert (space(anna), space(bruno)) == (None, None)
    await anna.as_host.resume()
    await evening.finish(anna, bruno)
    assert space(anna) is None


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("saltacavallo", {"space": "Turn card"}),
        ("kiloro", {"space": "Turn card", "←→": "Choose"}),
        ("cucu", {"space": "Keep", "←→": "Choose"}),
    ],
)
async def test_the_footer_begins_with_the_moves_that_work_now(evening, game, moves):
    people = await evening.table("Anna", "Bruno", game=game, start=True)
    due = people[people[0].current.table.due[0]]
    assert list(keys(due).items())[: len(moves)] == list(moves.items())
    assert list(keys(due))[len(moves) :] == ["a-z", "/", "tab", "?", "ctrl+c"]


@pytest.mark.parametrize(("page", "code"), [("playing.md", "en"), ("giocare.md", "it")])
def test_the_manual_lists_every_command_as_help_does(page, code):
    lang, text = language(code), (Path(__file__).parents[3] / "docs" / page).read_text("utf-8")
    rows = re.findall(r"^\| `(.+?)` \| `(\w+)` \| (.+) \|$", text.replace("\\|", "|"), re.M)
    assert sorted(rows) == sorted(
        (action.usage(lang), action.alias if code == "en" else action.name, lang.say(action.help))
        for action in COMMANDS.actions
    )


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_letter_stands_for_two_things_in_a_tables_menu(game):
    never_together = [{"pause", "resume"}, {"set", "pace", "switch"}]
    never_together += [{"hint", "review"}, {"next", "game"}]
    letters = defaultdict(set)
    for action in actions_at(game).values():
        for where in action.menus:
            if where.key and where.group is not Group.LOBBY:
                letters[where.key].add(action.name)
    assert all(len(names) == 1 or names in never_together for names in letters.values())
