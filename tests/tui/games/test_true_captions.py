"""Every game under every house rule: what a sentence claims is checked against how things stand."""

import random
import re
from itertools import product
from typing import Any, NamedTuple

import pytest

from engine.cards import CAVALLO, FANTE, RE, value_of
from engine.games import GAMES, kiloro, saltacavallo as salta, sette_e_mezzo as sette
from engine.games.protocol import BadSetting
from engine.presentation.games.sette_e_mezzo.totals import spoken
from engine.presentation.tableau.spotlight import Snapshot
from engine.presentation.words.game_words import words_of
from engine.presentation.words.language import Language
from engine.presentation.words.lines import Controls
from engine.shuffle import FairShuffle
from tests.support.games import Sitting, Stacked
from tui.art.palette import Look
from tui.felt.scene import scene_of
from tui.felt.stage import Sitter, Stage

NAMES = ("Anna", "Bruno", "Carla", "Dario", "Elena")
NUMBERS = {
    "saltacavallo": {"budget": ("0.40", "0.60")},
    "cucu": {"lives": ("1", "2")},
    "kiloro": {"target": ("1", "35"), "second_round": ("", "2", "5"), "final": ("", "2", "5")},
    "tombola": {"cards": ("3",), "price": ("0.13",)},
    "sette-e-mezzo": {"limit": ("1", "5", "50"), "hands": ("1", "9")},
}
"""Settings with choices are taken from the games. These are the ones that are typed."""
ROW_SHARES = {"Ambo": (5, 5), "Terno": (10, 10), "Quaterna": (20, 15), "Cinquina": (25, 20)}
"""Without a tombolino, and with one."""


class Overheard(Language):
    """Keeps each sentence's template and values."""

    def __init__(self):
        super().__init__("en")
        self.said = []

    def _fill(self, template, values):
        self.said.append((template, values))
        return super()._fill(template, values)


class Said(NamedTuple):
    values: dict
    view: Any
    told: tuple
    """The events of the move so far."""
    me: int

    def __getattr__(self, name):
        """A value of the sentence. A player's name is given as their seat."""
        value = self.values[name]
        return NAMES.index(value) if value in NAMES else getattr(value, "amount", value)

    @property
    def rules(self):
        return self.view.rules

    def last(self, kind):
        return next((each for each in reversed(self.told) if isinstance(each, kind)), None)

    def right_of(self, seat, places):
        return (seat + places) % len(self.view.money)

    def by_card(self, value):
        return not self.last(salta.Fine) and value_of(self.view.card) == value

    def paid(self, value, places):
        pay = salta.Pay(self.payer, self.right_of(self.payer, places), self.money)
        return self.by_card(value) and self.told[-1] == pay and pay.to == self.payee

    def would_pay_me(self):
        places = {"fante": -1, "cavallo": 2, "re": 1}[self.card]
        pays = places != 1 or self.rules.king == "right"
        return pays and self.view.money[self.name] and self.right_of(self.name, places) == self.me

    def standing(self, *standings):
        return self.view.standings[self.name].value in standings

    def paid_for(self, prize):
        (winners,) = (purse.winners for purse in self.view.purses if purse.name == prize.lower())
        return {winner.seat for winner in winners}, sum(winner.amount for winner in winners)

    def would_win(self, seat):
        """The numbers that would win a seat the prize at stake, found by trying each."""
        purses, out = self.view.purses, set(self.view.called)
        at = purses.index(self.view.at_stake)
        is_row, before = at < len(ROW_SHARES), purses[at - 1].winners if at else ()
        bars = not self.rules.same_row if is_row else purses[at].name == "tombolino"
        barred = {(w.card, row) for w in before for row in w.rows or [0] if bars and w.seat == seat}
        lines = [
            set(line)
            for index, card in enumerate(self.view.cards[seat])
            for row, line in enumerate(card.rows if is_row else [sum(card.rows, ())])
            if (index, row) not in barred
        ]
        needs, left = at + 2 if is_row else 15, set(range(1, 91)) - out
        return {n for n in left if any(len(line & (out | {n})) >= needs for line in lines)}

    def face_down(self):
        slots = self.view.slots
        return {seat for seat in self.view.playing if any(not each.card for each in slots[seat])}

    def held(self, standing):
        return self.view.held[self.name].standing.value == standing

    @property
    def bank(self):
        return self.view.held[self.view.banker]

    def counts(self, halves):
        return self.values["total"] == spoken(halves, Language("en"))

    def settles(self, bets):
        held = self.view.held[self.name]
        return held.gain == bets * held.bet and self.money == abs(held.gain)

    def against_the_bank(self):
        return self.view.held[self.name].total - self.bank.total


# A template is judged by the first of these that it begins with.
CLAIMS = {
    "saltacavallo": {
        "The fante pays to the left": lambda s: s.paid(FANTE, -1),
        "The cavallo jumps a seat": lambda s: s.paid(CAVALLO, 2),
        "The re pays to the right": lambda s: s.paid(RE, 1),
        "The re takes from the pot": lambda s: s.by_card(RE) and s.rules.king == "pot",
        "The re would take": lambda s: s.rules.king == "pot" and not s.view.pot,
        "The asso costs double": lambda s: s.by_card(1) and s.money == 2 * s.rules.stake,
        "The asso feeds": lambda s: s.by_card(1) and s.money == s.rules.stake,
        "The asso pays the pot and the re takes": lambda s: s.rules.king == "pot",
        "The asso pays the pot;": lambda s: s.rules.king == "right",
        "The last with money wins, and speaking": lambda s: s.rules.silence,
        "With two players": lambda s: len(s.view.money) == 2,
        "No talking to the dead": lambda s: s.last(salta.Fine) == salta.Fine(s.payer, s.payee),
        "{name} turns {card}: nothing": lambda s: 2 <= value_of(s.view.card) <= 7,
        "{name} has no money": lambda s: not s.view.money[s.name],
        "{name} has {money}": lambda s: s.view.money[s.name] == s.money,
        "{name} is back": lambda s: s.view.money[s.name],
        "{name} is out": lambda s: not s.view.money[s.name],
        "{name}, who is out": lambda s: s.rules.silence and not s.view.money[s.name],
        "{name} wins": lambda s: s.prize == s.rules.budget * len(s.view.money),
        "The pot holds": lambda s: s.money == s.view.pot,
        "Your neighbours are out": lambda s: (
            not any(s.view.money[s.right_of(s.me, side)] for side in (-1, 1))
        ),
        "No card can bring": lambda s: not s.view.rescues[s.me],
        "To come back you need": lambda s: ("a fine" in s.cards) == s.rules.silence,
        "If {name} turns a {card}, you": Said.would_pay_me,
        "Everyone starts with": lambda s: s.budget == s.rules.budget,
        "House rule: you put": lambda s: s.double == s.rules.ace_pays * s.rules.stake,
        "You put {stake} in the pot, where it stays": lambda s: s.rules.king == "right",
        "You give {stake} to the player on your right": lambda s: s.rules.king == "right",
        "Nobody may speak": lambda s: s.rules.silence,
        "the asso costs double": lambda s: s.rules.ace_pays == 2,
        "pays the pot": lambda s: s.by_card(1),
        "pays the player on the left": lambda s: s.by_card(FANTE),
        "pays the player on the right": lambda s: s.by_card(RE) and s.rules.king == "right",
        "jumps a seat": lambda s: s.by_card(CAVALLO) and len(s.view.money) > 2,
        "takes from the pot": lambda s: s.by_card(RE) and not s.last(salta.NothingMoves),
        "the pot is empty": lambda s: s.by_card(RE) and not s.view.pot,
        "safe": lambda s: not s.last(salta.Pay | salta.Fine),
        "pays a fine": lambda s: s.last(salta.Fine),
    },
    "cucu": {
        "Keep it or swap it: a re": lambda s: s.rules.horse == "jumps",
        "Keep it or swap it: only": lambda s: s.rules.horse == "plain",
        "Whoever is asked for it shows it and keeps it": lambda s: s.rules.horse == "jumps",
        "no jumping cavallo": lambda s: s.rules.horse == "plain",
        "JUMP!": lambda s: s.rules.horse == "jumps",
        "The lowest card loses a life": lambda s: s.n == s.rules.lives,
        "Do not end a hand": lambda s: (s.n, s.stake) == (s.rules.lives, s.rules.stake),
        "Lowest card loses": lambda s: getattr(s.told[-1], "seats", None) != (),
        "{other} shows {card}: {name} asks {next}": lambda s: s.view.lives[s.next],
        "{other} shows {card}: {name} asks the deck": lambda s: s.other == s.view.dealer,
        "Cucù!": lambda s: s.card.startswith("the Re"),
        "All tie": lambda s: (
            [s.view.lives[seat] for seat in s.view.lowest] == [1] * sum(map(bool, s.view.lives))
        ),
        "{name} has the lowest card, and loses a": lambda s: (
            s.view.lowest == (s.name,) and s.view.lives[s.name] == s.n
        ),
        "{name} has the lowest card, and loses their last": lambda s: not s.view.lives[s.name],
        "{name} has {n} li": lambda s: s.view.lives[s.name] == s.n,
        "{name} is out": lambda s: not s.view.lives[s.name],
        "You have no lives left": lambda s: not s.view.lives[s.me],
        "Keep yours, or swap it with the deck": lambda s: s.view.turn == s.view.dealer,
        "Keep yours, or swap it with {name}": lambda s: s.view.lives[s.name],
        "{name} wins": lambda s: s.prize == s.rules.lives * s.rules.stake * len(s.view.lives),
        "The others' lives": lambda s: s.gain == s.view.prize - s.rules.lives * s.rules.stake,
    },
    "kiloro": {
        "Be the first to": lambda s: s.n == s.rules.target,
        "first to": lambda s: s.n == s.rules.target,
        "Prize cards are worth": lambda s: s.n == s.rules.target,
        "Everyone gets three": lambda s: (
            (s.second, s.final) == (s.rules.second_round, s.rules.final)
        ),
        "Everyone still in passes": lambda s: s.face_down() == set(s.view.playing),
        "{names} each pass": lambda s: set(map(NAMES.index, s.names)) == s.face_down(),
        "Nobody else still in": lambda s: len(s.face_down()) == 1,
        "You are out of this manche": lambda s: s.view.manche and s.me not in s.view.playing,
        "{name} turns {card}: through": lambda s: s.name in s.view.through,
        "{name} turns {card}: now the card": lambda s: s.view.to_beat == s.told[-1].card,
        "{name} turns {card}: not high": lambda s: s.name not in s.view.through,
        "{name} turns {card}, and leads": lambda s: s.view.through == (s.name,),
        "That pushes": lambda s: s.standing("beaten") and s.name != s.told[-1].seat,
        "Round {number} of 3: everyone": lambda s: s.view.places >= len(s.view.playing),
        "Round {number} of 3: the": lambda s: s.places == s.view.places < len(s.view.playing),
        "all go through": lambda s: s.view.places >= len(s.view.playing),
        "the best {count}": lambda s: s.values["count"] == s.view.places,
        "Through to the second": lambda s: len(s.names) == s.rules.second_round,
        "Through to the final": lambda s: len(s.names) == s.rules.final,
        "Kilòro! The best": lambda s: s.last(kiloro.Flip).card == "Ah",
        "Kolòro! Three hearts": lambda s: all(x.card[-1] == "h" for x in s.view.slots[s.name]),
        "{name} takes the manche": lambda s: s.view.through == (s.name,),
        "{name} draws {card}": lambda s: s.score == s.view.scores[s.name],
        "{name} wins": lambda s: s.n == s.view.scores[s.name] >= s.rules.target,
    },
    "tombola": {
        "The host draws": lambda s: s.rules.caller == "host",
        "the host calls": lambda s: s.rules.caller == "host",
        "The table calls": lambda s: s.rules.caller == "table",
        "with a tombolino": lambda s: s.rules.tombolino,
        "Then play goes on": lambda s: s.rules.tombolino and s.share == 15,
        "no row wins twice": lambda s: not s.rules.same_row,
        "House rule: a row": lambda s: not s.rules.same_row,
        "{prize}, {takes}: {share}%": lambda s: s.share == ROW_SHARES[s.prize][s.rules.tombolino],
        "The cards are on sale, at": lambda s: s.price == s.rules.price,
        "Type buy and": lambda s: s.usual == s.rules.cards,
        "{name} buys": lambda s: s.n == s.view.bought[s.name],
        "{n} cards are sold": lambda s: s.money == s.n * s.rules.price == s.view.pot,
        "Number {number}": lambda s: s.number == s.view.called[-1],
        "Playing for": lambda s: (
            (s.prize.template, s.money)
            == next((f"the {p.name}", p.amount) for p in s.view.purses if p.is_open)
        ),
        "{prize}! {name} takes": lambda s: s.paid_for(s.prize) == ({s.name}, s.money),
        "{prize}! {names} share": lambda s: (
            len(s.paid_for(s.prize)[0]) > 1 and s.paid_for(s.prize)[1] == s.money
        ),
        "One short of": lambda s: (
            s.prize == next(p.name for p in s.view.purses if p.is_open)
            and all(s.would_win(NAMES.index(name)) for name in s.names if name in NAMES)
        ),
        "You have it!": lambda s: s.view.called[-1] in s.view.cards[s.me][s.card - 1].covered,
        "You do not have it": lambda s: all(
            s.view.called[-1] not in card.covered for card in s.view.cards[s.me]
        ),
        "For {prize} you need": lambda s: (
            set(map(int, re.findall(r"\d+", s.numbers))) == s.would_win(s.me)
        ),
        "You will make": lambda s: len(s.would_win(s.me)) == 90 - len(s.view.called),
        "Your card {card} is full": lambda s: len(s.view.cards[s.me][s.card - 1].covered) == 15,
        "{name} wins the game,": lambda s: s.paid_for("tombola") == ({s.name}, s.prize),
        "{name} wins the game with": lambda s: len(s.paid_for("tombola")[0]) > 1,
    },
    "sette-e-mezzo": {
        "The reale takes the bank": lambda s: s.held("reale") and s.view.held[s.name].gain > 0,
        "The bank passes to the right": lambda s: s.name == (s.view.banker + 1) % len(s.view.held),
        "the bank goes round": lambda s: s.rules.bank == "round",
        "The highest card takes the bank first. It passes to the f": lambda s: (
            s.rules.bank == "reale"
        ),
        "The highest card takes the bank first. It passes to the r": lambda s: (
            s.rules.bank == "round"
        ),
        "Each plays against": lambda s: s.n == s.rules.hands,
        "bets of": lambda s: (s.least, 1) == (s.rules.stake, s.rules.limit),
        "bets from": lambda s: s.least < s.most == s.rules.limit * s.rules.stake,
        "Type 1 to {most} and Enter": lambda s: 1 < s.most == s.rules.limit,
        "Space bets": lambda s: s.rules.limit == 1,
        "Type bet and": lambda s: (s.most, s.stake) == (s.rules.limit, s.rules.stake),
        "You have {total}": lambda s: s.counts(s.view.held[s.view.turn].total),
        "{name} takes {card}. You": lambda s: s.name == s.me and s.counts(s.view.total),
        "{name} shows": lambda s: s.counts(s.view.held[s.name].total),
        "{name} stands on": lambda s: s.counts(s.bank.total),
        "{name} is bust": lambda s: s.view.held[s.name].total > sette.SEVEN_AND_A_HALF,
        "The bank is bust!": lambda s: s.held("bust") and s.view.at_stake,
        "the bank is bust": lambda s: s.bank.total > sette.SEVEN_AND_A_HALF,
        "Reale!": lambda s: s.held("reale") and len(s.view.held[s.name].cards) == 2,
        "{name} pays {money} to the bank": lambda s: s.held("bust") and s.settles(-1),
        "Nothing beats": lambda s: s.bank.standing is sette.Standing.REALE and s.settles(-1),
        "A tie goes": lambda s: s.against_the_bank() == 0 and s.settles(-1),
        "The bank has more": lambda s: s.against_the_bank() < 0 and s.settles(-1),
        "A reale is paid double": lambda s: s.held("reale") and s.settles(2),
        "The bank pays": lambda s: s.bank.standing is sette.Standing.BUST and s.settles(1),
        "{name} beats the bank": lambda s: s.against_the_bank() > 0 and s.settles(1),
        "The hand is over: {name} makes": lambda s: s.money == s.bank.gain > 0,
        "The hand is over: {name} loses": lambda s: -s.money == s.bank.gain < 0,
        "against {money}": lambda s: s.money == sum(h.bet for h in s.view.held if h.gain is None),
        "{name} is up": lambda s: s.money == s.view.balances[s.name] > 0,
        "{name} is down": lambda s: -s.money == s.view.balances[s.name] < 0,
        "{name} wins": lambda s: s.prize == s.view.balances[s.name] == max(s.view.balances),
    },
}


def house_rules(game, players):
    choices = {each.name: [c.value for c in each.choices] for each in game.settings if each.choices}
    choices.pop("currency", None)
    choices |= NUMBERS.get(game.name, {})
    for values in product(*choices.values()):
        settings = dict(zip(choices, values, strict=True))
        try:
            game.rules(settings, players)
        except BadSetting:
            continue
        yield settings


def sittings(name, rng):
    tables = [
        (each, players) for players in (2, 3, 5) for each in house_rules(GAMES[name], players)
    ]
    for settings, players in tables * (40 // len(tables) or 1):
        shuffle = FairShuffle(rng.randbytes(32).hex())
        yield Sitting(name, players, shuffle, **settings).play_at_random(rng, moves=100)
    if name == "kiloro":
        # Too rare to leave to chance: a mezzokilòro when one finalist has no card left to pass.
        rare = Sitting(name, 3, Stacked(game="3c 4c 5c 3d 4d 2h"), second_round=3, final=3)
        rare.go(8)
        yield rare
    if name == "tombola":
        # Likewise: a row that waits out the terno with four covered, and then two tombolas at once.
        shuffle = Stacked(game="1 13 31 55 7 25 43 73 61 79 19 37 49 67 85")
        rare = Sitting(name, 2, shuffle, same_row="no")
        rare.go(17)
        yield rare


def sentences(sitting, me, lang):
    """Each that one seat is told or shown, in a whole game."""
    game, names = sitting.game, NAMES[: sitting.players]
    words, scene = words_of(game), scene_of(game)
    stage = Stage(120, 36, Look(), lang, tuple(map(Sitter, names)), (me,), names)
    for explain in (words.primer, words.terms, words.rules):
        explain(sitting.rules, lang)
    for match in sitting.matches:
        told = ()
        for beat in match.beats(me):
            told += (beat.event,)
            words.narrate(beat.event, beat.view, names, lang)
            words.narrate_mine(beat.event, beat.view, me, lang)
            words.meanwhile(beat.event, names, lang)
            words.hint(beat.view, me, names, lang)
            scene(game, stage, Snapshot(beat.view, told))
            yield from _overheard(lang, beat.view, told, me)
        view = match.view(me)
        words.look(view, names, lang)
        words.look_at_mine(view, me, lang)
        for prompt, controls in product(match.due, Controls):
            words.ask(view, prompt, names, lang, controls)
        yield from _overheard(lang, view, told, me)


def _overheard(lang, view, told, me):
    said, lang.said = lang.said, []
    return [(template, Said(values, view, told, me)) for template, values in said]


@pytest.mark.parametrize("name", CLAIMS)
def test_what_is_said_is_true_under_every_house_rule(name):
    rng, lang, claims = random.Random(13), Overheard(), CLAIMS[name]
    heard, untrue = set(), {}
    for sitting in sittings(name, rng):
        for template, said in sentences(sitting, rng.randrange(sitting.players), lang):
            if start := next(filter(template.startswith, claims), None):
                heard.add(start)
                if not claims[start](said):
                    untrue.setdefault(template, sitting.rules)
    assert untrue == {}
    assert set(claims) - heard == set(), "these were never said, so never checked"


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_primer_is_three_sentences_and_a_tagline_quotes_no_setting(game):
    words = words_of(game)
    for settings in house_rules(game, 4):
        assert len(words.primer(game.rules(settings, 4), Overheard())) == 3
    defaults = {each.default for each in game.settings if each.default.isdigit()}
    assert defaults.isdisjoint(str(words.tagline).split())
