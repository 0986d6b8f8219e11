"""Results in sentences: a past game, the ledger, and who pays whom."""

from collections.abc import Iterable, Sequence

from engine.games import GAMES
from engine.games.protocol import Outcome
from engine.hub import Chapter, Debt, PastGame, Standing, regrouped
from engine.money import Money
from engine.presentation.words.language import Language
from engine.presentation.words.lines import SmallPrint


def ledger(standings: Sequence[Standing], debts: Sequence[Debt], lang: Language) -> list[str]:
    return [*(standing(each, lang) for each in standings), *settlement(standings, debts, lang)]


def settlement(standings: Sequence[Standing], debts: Sequence[Debt], lang: Language) -> list[str]:
    """Who pays whom."""
    if not standings:
        return [SmallPrint(lang.tr("The ledger is empty: no game has been finished this evening."))]
    if not debts:
        return [SmallPrint(lang.tr("There is nothing to pay."))]
    lines = [_debt(debt, lang) for debt in debts]
    return [*lines, SmallPrint(lang.tr("It is play money: nothing is really paid here."))]


def _debt(debt: Debt, lang: Language) -> str:
    payer, payee, money = debt.payer, debt.payee, debt.money
    if payer is None:
        return lang.tr("The house owes {payee} {money}.", payee=payee, money=money)
    if payee is None:
        return lang.tr("{payer} owes the house {money}.", payer=payer, money=money)
    return lang.tr("{payer} owes {payee} {money}.", payer=payer, payee=payee, money=money)


def standing(line: Standing, lang: Language) -> str:
    played = lang.trn(
        "{name} has won {wins} of {n} game.",
        "{name} has won {wins} of {n} games.",
        line.games,
        name=line.name,
        wins=line.wins,
    )
    balances = [
        lang.tr("Up {money}.", money=money)
        if money.amount > 0
        else lang.tr("Down {money}.", money=Money(-money.amount, money.currency))
        for money in line.balances
        if money.amount
    ]
    return " ".join([played, *balances])


def own_total(outcome: Outcome, seat: int, lang: Language) -> list[str]:
    """Nothing, after a game without money."""
    if not outcome.balances:
        return []
    net = outcome.balances[seat]
    if net.amount > 0:
        return [lang.tr("You are up {money} in this game.", money=net)]
    if net.amount < 0:
        return [
            lang.tr("You are down {money} in this game.", money=Money(-net.amount, net.currency))
        ]
    return [lang.tr("You are level in this game.")]


def signed(money: Money, lang: Language) -> str:
    return "+" * (money.amount > 0) + lang.money(money)


def title_of(game: str) -> str:
    return GAMES[game].title if game in GAMES else game


def who_won(winners: Sequence[str], lang: Language) -> str:
    return lang.trn("{names} won.", "{names} won together.", len(winners), names=tuple(winners))


def chapter(told: Chapter, lang: Language) -> str:
    """Who won, and what each won or lost."""
    heading = lang.tr("Game {number}, {game}", number=told.number, game=title_of(told.game))
    if told.stopped_seed:
        return f"{heading}: {lang.tr('stopped, so it counts for nothing.')}"
    nets = sorted(
        ((money, line.name) for line in with_house(told.results, lang) for money in line.balances),
        key=lambda net: -net[0].amount,
    )
    each = ", ".join(f"{name} {signed(money, lang)}" for money, name in nets if money.amount)
    return f"{heading}: {who_won(told.winners, lang)} {each and each + '.'}".rstrip()


def with_house(lines: Iterable[Standing], lang: Language) -> tuple[Standing, ...]:
    """With all the bots as one line."""
    lines = tuple(lines)
    bots = {line.name for line in lines if line.is_bot}
    return regrouped(lines, lambda name: lang.tr("the house") if name in bots else name)


def past_game(past: PastGame, lang: Language) -> str:
    return lang.tr(
        "{date}: {game} for {players}, won by {winner}. Its id is {id}.",
        date=lang.day(past.ended),
        game=title_of(past.game),
        players=past.players,
        winner=past.winners,
        id=past.id,
    )
