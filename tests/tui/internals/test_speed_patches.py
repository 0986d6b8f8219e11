import pytest
from textual._compositor import Compositor
from textual.containers import Vertical
from textual.widgets import Label

from tests.support.terminal import Terminal
from tui.art.palette import Depth, Look
from tui.internals import speed_patches
from tui.internals.app import SafeApp


@pytest.mark.parametrize(
    "rule",
    [
        "background: $felt",
        "background: $felt; margin: 0; & Label { width: 1fr; height: 1fr; border: round $wood; }",
        "background: $gold 30%; padding: 1",
        "background: $felt; opacity: 50%",
    ],
)
async def test_containers_look_as_textual_paints_them(rule, monkeypatch):
    class Boxes(SafeApp):
        CSS = f"Vertical {{ margin: 1; {rule} }}"

        def compose(self):
            yield Vertical(Label("Inside"))

    async def painted():
        async with Terminal(20, 8).running(Boxes(Look(Depth.TRUE))) as terminal:
            rows = terminal.screen.buffer.values()
            return [(cell.data, cell.bg) for row in rows for cell in row.values()]

    ours = await painted()
    monkeypatch.setattr(Compositor, "render_full_update", speed_patches._render_full_update)
    assert ours == await painted()
