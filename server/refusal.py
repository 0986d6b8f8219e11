"""Refusals for whoever runs the server. These are in English only."""

from engine.phrases import Phrase, Refused


def refusal(sentence: str) -> Refused:
    return Refused(Phrase("{sentence}", (("sentence", sentence),)))
