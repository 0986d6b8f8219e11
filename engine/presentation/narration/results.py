"""Results in sentences: a past game, the ledger, and who pays whom."""

from collections.abc import Sequence

from engine.games import GAMES
from engine.hub import Debt, PastGame, Standing
from engine.money import Money
from engine.presentation.words.language import Language
from engine.presentation.words.lines import SmallPrint


def ledger(standings: Sequence[Standing], debts: Sequence[Debt], lang: Language) -> list[str]:
    return [*(_standing(each, lang) for each in standings), *settlement(standings, debts, lang)]


def settlement(standings: Sequence[Standing], debts: Sequence[Debt], lang: Language) -> list[str]:
    """Who pays whom."""
    if not standings:
        return [
            SmallPrint(lang.tr("The ledger is empty: no game has been finished at this table."))
        ]
    if not debts:
        return [SmallPrint(lang.tr("There is nothing to pay."))]
    lines = [
        lang.tr("{payer} owes {payee} {money}.", payer=d.payer, payee=d.payee, money=d.money)
        for d in debts
    ]
    return [*lines, SmallPrint(lang.tr("It is play money: nothing is really paid here."))]


def title_of(past: PastGame) -> str:
    return GAMES[past.game].title if past.game in GAMES else past.game


def past_game(past: PastGame, lang: Language) -> str:
    winner = f"{past.winner} ({lang.money(past.prize)})" if past.prize else past.winner
    return lang.tr(
        "{date}: {game} for {players}, won by {winner}. Its id is {id}.",
        date=lang.day(past.ended),
        game=title_of(past),
        players=past.players,
        winner=winner,
        id=past.id,
    )


def _standing(standing: Standing, lang: Language) -> str:
    played = lang.trn(
        "{name} has won {wins} of {n} game.",
        "{name} has won {wins} of {n} games.",
        standing.games,
        name=standing.name,
        wins=standing.wins,
    )
    balances = [
        lang.tr("Up {money}.", money=money)
        if money.amount > 0
        else lang.tr("Down {money}.", money=Money(-money.amount, money.currency))
        for money in standing.balances
        if money.amount
    ]
    return " ".join([played, *balances])
