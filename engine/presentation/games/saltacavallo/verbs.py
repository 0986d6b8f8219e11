"""Turning a card, and the two moves of the silence rule."""

from collections.abc import Sequence

from engine.games.protocol import Move, Prompt
from engine.hub import Update
from engine.phrases import Refused, phrase
from engine.presentation.commands.reading import leading_name
from engine.presentation.narration.overview import names_at
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Names, named
from engine.presentation.words.verbs import Label, OutOfTurn, SeatChoice, Verb
from engine.text.matching import find_name


class _Claim(OutOfTurn):
    def answer(
        self, text: str, prompts: Sequence[Prompt], update: Update, lang: Language
    ) -> tuple[Prompt, Move] | None:
        if not prompts:
            raise Refused(phrase("Only a player who is out can claim, and only with silence=yes."))
        if not text:
            return None
        assert update.table
        names = names_at(update.table)
        speaker, listener = leading_name(text, names)
        listeners = named([prompt.seat for prompt in prompts], names)
        if len(prompts) > 1 and not listener:
            raise Refused(
                phrase(
                    "Add who was spoken to, after the speaker's name: {names}.",
                    names=lang.one_of(listeners),
                )
            )
        prompt = prompts[listeners.index(find_name(listener, listeners)) if listener else 0]
        move = Move(self.name, names.index(speaker))
        if not prompt.allows(move):
            raise Refused(phrase("{name} has no money, or has been named already.", name=speaker))
        return prompt, move

    def reminder(self, prompt: Prompt, names: Names, lang: Language) -> str:
        return lang.tr("If someone speaks to you while you are out, type claim and their name.")


class _Admit(OutOfTurn):
    def answer(
        self, text: str, prompts: Sequence[Prompt], update: Update, lang: Language
    ) -> tuple[Prompt, Move]:
        claims = [(prompt, move) for prompt in prompts for move in prompt.moves]
        if text:
            assert update.table
            names = names_at(update.table)
            seat = names.index(find_name(text, names))
            claims = [(ask, move) for ask, move in claims if seat in (ask.seat, move.target)]
        if not claims:
            raise Refused(phrase("There is nothing to own up to."))
        # A host may own up for anybody, but means themselves first.
        return min(claims, key=lambda claim: claim[0].seat not in update.place.seats)

    def reminder(self, prompt: Prompt, names: Names, lang: Language) -> str:
        return lang.tr("If {name} did speak, type admit.", name=names[prompt.seat])


VERBS = (
    Verb(
        name="turn",
        alias="gira",
        label=Label(phrase("Turn card"), phrase("Turn")),
        help=phrase("Turn your card."),
        also=("flip",),
    ),
    _Admit(
        name="admit",
        alias="ammetti",
        label=Label(phrase("Own up")),
        help=phrase("Own up to speaking to a player who is out, and pay them."),
        takes=phrase("[NAME]"),
        key="u",
        urgent=True,
    ),
    _Claim(
        name="claim",
        alias="accusa",
        label=Label(phrase("Who spoke?"), phrase("Accuse")),
        help=phrase("With the silence rule, while you are out: name who spoke to you."),
        takes=phrase("NAME"),
        key="k",
        seat_choice=SeatChoice(phrase("to {name}"), phrase("They spoke to {name}")),
    ),
)
