"""What a busy server can afford, counted in work done."""

from tests.support.screens import newcomer, window
from tui.felt import load
from tui.felt.compositor import Compositor
from tui.felt.felt import Felt


def counted(monkeypatch, owner, name):
    calls, work = [], getattr(owner, name)

    def counting(*arguments):
        calls.append(None)
        return work(*arguments)

    monkeypatch.setattr(owner, name, counting)
    return calls


async def test_the_title_and_the_lobby_are_one_widget_each(evening):
    async with window(await newcomer(evening)) as terminal:
        assert len(terminal.app.screen.query("*")) == 1
        await terminal.type("Anna\r")
        assert "Play now" in terminal.text
        assert len(terminal.app.screen.query("*")) == 1


async def test_a_line_that_comes_in_one_packet_is_not_painted_letter_by_letter(
    evening, monkeypatch
):
    anna, _ = await evening.table("Anna", "Bruno")
    async with window(anna) as terminal:
        paintings = counted(monkeypatch, Felt, "paint")
        await terminal.type("che fortuna, ragazzi")
        assert "che fortuna, ragazzi" in terminal.text
        assert len(paintings) == 1
        await terminal.type(", che bella serata, e non è ancora finita qui!")
        assert "ancora finita qui!" in terminal.text
        assert len(paintings) == 3


async def test_the_gauge_is_told_of_each_game_once(evening, monkeypatch):
    anna, bruno = await evening.table("Anna", "Bruno", speed="instant")
    expected = counted(monkeypatch, load.Gauge, "expect_viewer")
    async with window(anna) as terminal:
        for games in (1, 2):
            assert len(expected) == games - 1
            await anna.as_host.start()
            await evening.finish(anna, bruno)
            await anna.as_host.again()
            await terminal.type("\x0c")
            assert len(expected) == games


async def test_talk_leaves_the_felt_as_it_is_laid_out(evening, monkeypatch):
    anna, bruno = await evening.table("Anna", "Bruno", start=True, speed="instant")
    async with window(anna) as terminal:
        layouts = counted(monkeypatch, Compositor, "lay")
        bruno.say("buona fortuna")
        await terminal.wait_for("Bruno: buona fortuna")
        await terminal.type("grazie\r")
        assert "Anna: grazie" in terminal.text
        assert not layouts
        await evening.step(anna, bruno)
        await terminal.until(lambda: layouts)
