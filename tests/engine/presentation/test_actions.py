import re
from pathlib import Path

import pytest

from engine.games import GAMES
from engine.hub import Phase
from engine.presentation.actions.offers import action_for, offers
from engine.presentation.actions.table import ACTIONS, COMMANDS, actions_at, commands_at
from engine.presentation.session.situation import situation_of
from engine.presentation.words.language import language

EN = language("en")


def keys(visitor, online=True):
    hints = offers(situation_of(visitor.current, online=online), EN)
    return {hint.key: hint.label for hint in hints if hint.action}


def space(visitor):
    action = action_for("space", situation_of(visitor.current, online=True))
    return action and action.name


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
    assert (space(bruno), keys(anna)["p"]) == (None, "Resume")
    await anna.as_host.resume()
    await evening.finish(anna, bruno)
    assert (space(anna), keys(anna)["a"], "a" in keys(bruno)) == (None, "Play again", False)


@pytest.mark.parametrize(
    ("game", "moves"),
    [
        ("saltacavallo", {"space": "Turn card"}),
        ("kiloro", {"space": "Turn card", "1-3": "Pick a card"}),
        ("cucu", {"space": "Keep", "k": "Keep", "s": "Swap", "v": "My card"}),
    ],
)
async def test_the_footer_begins_with_the_moves_that_work_now(evening, game, moves):
    people = await evening.table("Anna", "Bruno", game=game, start=True)
    due = people[people[0].current.table.due[0]]
    assert list(keys(due).items())[: len(moves)] == list(moves.items())
    assert list(keys(due))[-3:] == ["m", "?", "q"]
    assert ("i" in keys(due), "i" in keys(due, online=False)) == (True, False)


@pytest.mark.parametrize(("page", "code"), [("playing.md", "en"), ("giocare.md", "it")])
def test_the_manual_lists_every_command_as_help_does(page, code):
    lang, text = language(code), (Path(__file__).parents[3] / "docs" / page).read_text("utf-8")
    rows = re.findall(r"^\| `(.+?)` \| `(\w+)` \| (.+) \|$", text.replace("\\|", "|"), re.M)
    assert sorted(rows) == sorted(
        (action.usage(lang), action.alias if code == "en" else action.name, lang.say(action.help))
        for action in COMMANDS.actions
    )


@pytest.mark.parametrize(
    ("game", "settings"),
    [("saltacavallo", {"silence": "yes"}), ("kiloro", {"target": 5}), ("cucu", {"lives": 1})],
)
async def test_remembered_footers_are_always_the_keys_that_work(evening, game, settings):
    people = await evening.table("Anna", "Bruno", "Carla", game=game, **settings)
    host, watcher = people[0], await evening.connect("Dario")
    await watcher.watch(host.current.table.code)

    def check():
        for person in (*people, watcher):
            now = situation_of(person.current, online=True)
            actions = actions_at(now.game).values()
            working = {action_for(key, now) for each in actions for key in each.keys}
            shown = {hint.action for hint in offers(now, EN) if hint.action}
            assert shown == {action.name for action in working if action}

    check()
    for request in (host.as_host.start, host.as_host.pause, host.as_host.resume):
        await request()
        check()
    while host.current.table.phase is Phase.PLAYING:
        await evening.step(*people)
        check()
    await host.as_host.again()
    check()
