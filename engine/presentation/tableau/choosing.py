"""Choosing a card from the hand, and then one of the ways to play it."""

from engine.games.protocol import Move, Prompt


def is_for_a_card(prompt: Prompt) -> bool:
    """Such a prompt has no obvious move: nothing is played until a card has been chosen."""
    return bool(prompt.moves[0].cards)


def obvious(prompt: Prompt) -> Move | None:
    """What Space plays, until the arrows choose otherwise."""
    return None if is_for_a_card(prompt) else prompt.moves[0]


def ways_by_card(prompt: Prompt) -> dict[str, list[Move]]:
    """In the order of the hand."""
    ways: dict[str, list[Move]] = {}
    for move in prompt.moves:
        ways.setdefault(move.cards[0], []).append(move)
    return ways


def stepped(prompt: Prompt, choice: Move | None, step: int, *, is_down: bool) -> Move:
    """Where an arrow leads: across to another card, or down to another way to play this one."""
    ways = ways_by_card(prompt)
    cards = list(ways)
    if choice is None:
        return ways[cards[min(step, 0)]][0]
    mine = ways[choice.cards[0]]
    if is_down:
        return mine[(mine.index(choice) + step) % len(mine)]
    return ways[cards[(cards.index(choice.cards[0]) + step) % len(cards)]][0]
