"""A page without a browser, and the first taps on one with.

page = await Page.of(visitor)   # then: page.parts["controls"], await page.press("Keep")
"""

import json

from engine.presentation.links.venue import Venue
from engine.presentation.session.session import Session
from engine.presentation.words.lines import Controls
from server.web.destination import Destination
from server.web.screen.conversation import Conversation

VENUE = Venue("example.org", 2222, "SHA256:server", "https://example.org")


class Page:
    """It shows each frame to its end at once. Call `read` after the table has changed."""

    def __init__(self, visitor, opening):
        self.visitor, self.raw, self.parts = visitor, [], {}
        self.session = Session(visitor, VENUE, controls=Controls.TOUCH)
        self._conversation = Conversation(self.session, opening)
        self._frames = self._conversation.frames()

    @classmethod
    async def of(cls, visitor, opening=None):
        page = cls(visitor, opening or Destination())
        if not visitor.current.table:
            await page._conversation.start()
        await page.read()
        return page

    @property
    def frames(self):
        return [json.loads(frame) for frame in self.raw]

    @property
    def buttons(self):
        """All that can be pressed, by label: in the dialog, if there is one."""
        shown = self.parts.get("dialog") or [self.parts.get(name) for name in ("controls", "lobby")]
        return {button["label"]: button["send"] for button in _buttons(shown)}

    async def read(self):
        """The next frame. A request for nothing would bring none, so it asks to be answered."""
        await self._conversation.receive({"command": "say"})
        self.raw.append(await anext(self._frames))
        frame = json.loads(self.raw[-1])
        frame["replies"].pop()
        steps = [step["parts"] for step in frame.get("steps", ())]
        for parts in (frame.get("now", {}), *steps, frame.get("later", {})):
            self.parts |= parts
        return frame

    async def send(self, **request):
        await self._conversation.receive(request)
        await self.visitor.settled()
        return await self.read()

    async def press(self, label):
        return await self.send(**self.buttons[label])


def _buttons(value):
    if isinstance(value, dict) and "send" in value:
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _buttons(each)


async def sit_down(phone, name):
    """From the invitation to a seat, on a Playwright page in English."""
    await phone.get_by_label("Your name").fill(name)
    await phone.get_by_role("button", name="Sit down").tap()
    await phone.get_by_label("Say something").wait_for()


async def play_to_the_end(phone):
    """Tap the obvious move whenever it is offered. Gives the sentence that says who won."""
    offered, verdict = phone.locator("#go:enabled:visible"), phone.locator("#verdict:visible")
    while True:
        await offered.or_(verdict).first.wait_for()
        if await verdict.count():
            return await verdict.inner_text()
        await phone.locator("#go").dispatch_event("click")
