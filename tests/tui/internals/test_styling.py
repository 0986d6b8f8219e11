from textual.containers import Vertical
from textual.widgets import Input, Label

from tests.support.terminal import Terminal
from tui.art.palette import Colour, Depth, Look
from tui.internals.app import SafeApp

GOLD, SKY, ROSE, CREAM = (Colour[name].rgb[1:] for name in ("GOLD", "SKY", "ROSE", "CREAM"))


class Sheet(SafeApp):
    CSS = """
    .lit Label { color: $gold; }
    Input { color: $sky; &:focus { color: $rose; } }
    Input:focus > .input--placeholder { color: $gold; }
    """

    def __init__(self):
        super().__init__(Look(Depth.TRUE))

    def compose(self):
        yield Vertical(Label("one"), Label("two"), Input(placeholder="empty"), Input("typed"))

    def key_f1(self):
        self.query_one(Vertical).toggle_class("lit")


async def test_shared_styles_follow_each_apps_own_classes_and_focus():
    async with Terminal().running(Sheet()) as one, Terminal().running(Sheet()) as other:
        await one.type("\x1bOP\t\x1b[C")
        assert [one.cell(text).fg for text in ("one", "typed")] == [GOLD, ROSE]
        assert [other.cell(text).fg for text in ("one", "typed")] == [CREAM, SKY]
        assert one.cell("mpty").fg != other.cell("mpty").fg == GOLD
        await one.type("\x1bOP\t")
        assert [one.cell(text).fg for text in ("one", "typed", "mpty")] == [CREAM, SKY, GOLD]


async def test_other_css_and_the_order_of_siblings_are_not_mixed_up():
    class Ordered(Sheet):
        CSS = "Label:last-of-type { color: $sky; }"

    async with Terminal().running(Sheet()) as plain, Terminal().running(Ordered()) as ordered:
        assert [plain.cell(text).fg for text in ("one", "two")] == [CREAM, CREAM]
        assert [ordered.cell(text).fg for text in ("one", "two")] == [CREAM, SKY]
