"""Who sits where. Each function takes a table as it is and says what it would become."""

from collections.abc import Callable, Collection, Iterable, Sequence

from msgspec.structs import replace

from engine.bots import Level
from engine.games import GAMES, counts
from engine.games.protocol import Season
from engine.hub.news import Notice, What
from engine.hub.state import Phase, Player, TableState
from engine.hub.tables import members
from engine.hub.tables.change import Change
from engine.phrases import Refused, phrase, plural
from engine.text.cleaning import BOT_MARK
from engine.text.matching import find_name, look_alike

_BOT_NAMES = """
    Gino Rosa Peppe Lina Totò Nina Ciro Tina Nino Ada Beppe Pina Aldo Rita Lino Gina Ugo Iole Dino
    Vera Enzo Mina Italo Lella Nando Ines Tano Bice Sandro Dora Tullio Elsa Remo Ilde Vito Nella
    Otello Zita Mimmo Cesira Ezio Alba Fausto Delia Gennaro Titina Pasquale Assunta Nello Wanda
    Oreste Gilda Tonino Luisa Ettore Clelia Bastiano Nunzia Ivo Olga Amedeo Carmela Duilio Flora
    Egidio Ida Furio Lidia Gaetano Marisa Ilario Norma Lello Ornella Manlio Pia Nicola Rina Orazio
    Santina Primo Tecla Quinto Velia Rocco Zaira Saverio Agata Tito Bruna Ulisse Cosima Vasco Dina
    Zeno Ersilia Arturo Fedora Biagio Gemma
""".split()
_MOST_ANNOUNCED = 12
MOST_QUEUED = 200
"""Enough for those who were waiting already, when a table of a hundred turns to a small game."""


def free_seats(state: TableState, member: str | None = None) -> int:
    """Less those that are kept for others."""
    kept = _kept_for(state)
    others = 0 if member in kept else len(kept)
    return max(0, GAMES[state.game].max_players - len(state.seats) - others)


def _kept_for(state: TableState) -> set[str]:
    """Those with a personal invitation who have yet to come, or are in the queue."""
    queued = {player.id for player in state.queue}
    return {each.id for each in state.invitees if not each.has_sat or each.id in queued}


def can_sit(state: TableState, member: str | None = None) -> bool:
    return state.phase is Phase.WAITING and free_seats(state, member) > 0


def with_players(state: TableState, changed: Callable[[Player], Player]) -> TableState:
    seats, queue = tuple(map(changed, state.seats)), tuple(map(changed, state.queue))
    return replace(state, seats=seats, queue=queue)


def place(state: TableState, player: Player) -> Change:
    """A seat if there is one to be had, or else the queue."""
    if can_sit(state, player.id):
        state, what = replace(state, seats=(*state.seats, player)), What.SAT_DOWN
    elif len(state.queue) < MOST_QUEUED:
        state, what = replace(state, queue=(*state.queue, player)), What.QUEUED
    else:
        raise Refused(phrase("This table is full, and so is its queue: you can only watch."))
    state = members.changed(state, player.id, has_sat=True, has_left=False)
    state = replace(state, host=state.host or player.owner)
    return Change(state, (Notice(what, player.name),))


def add_bots(state: TableState, count: int, level: Level, names: Collection[str]) -> Change:
    require_waiting(state)
    if count < 1:
        raise Refused(phrase("Add at least one bot."))
    if count > free_seats(state):
        raise no_room(state)
    seated = {player.name for player in state.seats}
    unused = [name for name in _BOT_NAMES if name + BOT_MARK not in seated]
    unused.sort(key=lambda name: any(look_alike(name, taken) for taken in names))
    bots = tuple(Player(n + BOT_MARK, n + BOT_MARK, None, level=level) for n in unused[:count])
    return Change(replace(state, seats=(*state.seats, *bots)), _of_bots(What.SAT_DOWN, bots))


def make_up_the_number(state: TableState, names: Collection[str]) -> Change:
    """A table that had bots gets one fewer, or more, if its next game needs that."""
    game, seated = GAMES[state.game], len(state.seats)
    bots = [player for player in state.seats if player.owner is None]
    if not bots or seated in game.player_counts:
        return Change(state)
    if seated > game.min_players:
        return fit(state, most=counts.fitted(game, seated))
    missing = min(game.min_players - seated, free_seats(state))
    return add_bots(state, missing, bots[-1].level, names) if missing else Change(state)


def _of_bots(what: What, bots: Sequence[Player]) -> tuple[Notice, ...]:
    """A crowd of them is one piece of news."""
    if len(bots) > _MOST_ANNOUNCED:
        return (Notice(What.SEATS_CHANGED),)
    return tuple(Notice(what, bot.name) for bot in bots)


def no_room(state: TableState) -> Refused:
    game = GAMES[state.game]
    if free_seats(state) <= 0:
        return Refused(
            phrase(
                "The table is full: {game} is for {most} players at most.",
                game=game.title,
                most=game.max_players,
            )
        )
    return Refused(
        plural(
            "{game} is for {most} players at most: there is room for {n} more player.",
            "{game} is for {most} players at most: there is room for {n} more players.",
            free_seats(state),
            game=game.title,
            most=game.max_players,
        )
    )


def vacate(state: TableState, leaves: Callable[[Player], bool]) -> TableState:
    """Once a game is dealt its seats stay where they are, and play themselves."""
    if state.phase is Phase.WAITING:
        seats = tuple(player for player in state.seats if not leaves(player))
    else:
        seats = tuple(replace(p, gone=True) if leaves(p) else p for p in state.seats)
    return replace(state, seats=seats, queue=tuple(p for p in state.queue if not leaves(p)))


def sit_out(state: TableState, member: str, name: str | None) -> Change:
    mine = [player for player in state.placed if player.owner == member]
    if name is not None:
        name = find_name(name, (player.name for player in mine))
    leaving = [p for p in mine if p.name == name or (name is None and not p.added)]
    if not leaving:
        raise Refused(phrase("You are only watching already."))
    return Change(vacate(state, leaving.__contains__), (Notice(What.SAT_OUT, leaving[0].name),))


def set_by(state: TableState, players: Collection[Player]) -> Change:
    """Free the seats of these absent players. They sit down again when they come."""
    seats = tuple(player for player in state.seats if player not in players)
    state = replace(state, seats=seats, queue=(*players, *state.queue)[:MOST_QUEUED])
    return Change(state, tuple(Notice(What.SAT_OUT, player.name) for player in players))


def arrange(state: TableState, names: Sequence[str]) -> Change:
    """Those named sit first, even from the queue. The rest stay, as far as the game seats them."""
    require_waiting(state)
    game, everyone = GAMES[state.game], {p.name: p for p in (*state.seats, *state.queue)}
    first = [everyone[name] for name in dict.fromkeys(find_name(n, everyone) for n in names)]
    order = [*first, *(player for player in state.seats if player not in first)]
    # To name just as many as can play, out of a number that cannot, is to pick who plays.
    fewer = counts.fitted(game, len(order))
    count = fewer if len(first) == fewer else game.max_players
    queue = tuple(player for player in state.queue if player not in first)
    out = _standing_up(replace(state, seats=tuple(order), queue=queue), order[count:])
    return replace(out, news=(*out.news, Notice(What.SEATS_CHANGED)))


def pair(state: TableState, one: str, other: str) -> Change:
    """Make two players partners: the second changes places with a partner of the first."""
    require_waiting(state)
    game, seats = GAMES[state.game], list(state.seats)
    names = [player.name for player in seats]
    first, second = (names.index(find_name(name, names)) for name in (one, other))
    sides = game.sides(len(seats)) if len(seats) in game.player_counts else ()
    partners = [seat for side in sides if first in side for seat in side if seat != first]
    if not partners:
        raise Refused(phrase("At this table each plays for themselves: there are no partners."))
    if first == second:
        raise Refused(phrase("Name two different players."))
    if second not in partners:
        # Partners move up a place, so that a side of three is made by naming two in turn.
        moved = [seats[seat] for seat in (second, *partners)]
        for seat, player in zip((*partners, second), moved, strict=True):
            seats[seat] = player
    return Change(replace(state, seats=tuple(seats)), (Notice(What.SEATS_CHANGED),))


def pick_dealer(state: TableState, name: str) -> Change:
    require_waiting(state)
    name = find_name(name, (player.name for player in state.seats))
    return Change(replace(state, dealer=name), (Notice(What.DEALER_PICKED, name),))


def hand_host_to(state: TableState, name: str) -> Change:
    everyone = {player.name: player for player in (*state.seats, *state.queue)}
    player = everyone[find_name(name, everyone)]
    if player not in state.placed or player.added:
        raise Refused(phrase("The host must be a person with a keyboard of their own."))
    return Change(replace(state, host=player.owner), (Notice(What.NEW_HOST, player.name),))


def longest_seated(players: Iterable[Player]) -> Player | None:
    return min(players, key=lambda player: (player.added, player.since), default=None)


def fit(state: TableState, newcomers: Collection[Player] = (), most: int | None = None) -> Change:
    """Bring the table down to what its game seats. Bots go first, then the last to have sat down.

    The host stays, then those whose seats are kept, then the `newcomers`, who have sat a game out.
    """
    invited, game = {each.id for each in state.invitees}, GAMES[state.game]

    def first_to_go(player: Player) -> tuple[bool, ...]:
        is_host = player.owner == state.host and not player.added
        return not player.owner, not is_host, player.id not in invited, player not in newcomers

    room = min(most or game.max_players, game.max_players)
    return _standing_up(state, sorted(state.seats, key=first_to_go)[room:])


def _standing_up(state: TableState, surplus: Sequence[Player]) -> Change:
    """Bots leave, and people are the first to sit down again."""
    if not surplus:
        return Change(state)
    seats = tuple(player for player in state.seats if player not in surplus)
    queue = (*(player for player in surplus if player.owner), *state.queue)[:MOST_QUEUED]
    news = tuple(Notice(What.SAT_OUT, player.name) for player in surplus if player.owner)
    news += _of_bots(What.LEFT, [player for player in surplus if not player.owner])
    return Change(replace(state, seats=seats, queue=queue), news)


def seat_the_queue(state: TableState, present: Collection[str]) -> Change:
    """Fill the free seats with those who are waiting and here."""
    news = []
    while player := next_to_sit(state, present):
        queue = tuple(other for other in state.queue if other is not player)
        state = replace(state, seats=(*state.seats, player), queue=queue)
        news.append(Notice(What.SAT_DOWN, player.name))
    return Change(state, tuple(news))


def next_to_sit(state: TableState, present: Collection[str]) -> Player | None:
    game, seated = GAMES[state.game], len(state.seats)
    room = game.max_players - seated
    if state.phase is not Phase.WAITING or room <= 0:
        return None
    kept = _kept_for(state)
    here = [player for player in state.queue if player.owner in present]
    if seated in game.player_counts and counts.fitted(game, seated + len(here)) == seated:
        # They would only spoil a number that can play.
        return None
    return next((p for p in here if room > len(kept) or p.id in kept), None)


def reseat(state: TableState, present: Collection[str]) -> Change:
    """For a rematch: absentees wait, and each late arrival takes a bot's seat or a new one."""
    absent = [player for player in state.seats if player.owner and player.owner not in present]
    seats = [player for player in state.seats if player not in absent]
    staying = len(seats)
    newcomers = [player for player in state.queue if player.owner in present]
    news = [Notice(What.SAT_OUT, player.name) for player in absent]
    game, everyone = GAMES[state.game], len(seats) + len(newcomers)
    makes_pairs = everyone in game.player_counts and len(game.sides(everyone)) < everyone
    for newcomer in newcomers:
        bot = next((player for player in reversed(seats) if player.owner is None), None)
        if bot and not makes_pairs:
            seats[seats.index(bot)] = newcomer
            news.append(Notice(What.LEFT, bot.name))
        else:
            seats.append(newcomer)
    queue = (*absent, *(player for player in state.queue if player not in newcomers))
    state = replace(state, seats=tuple(seats), queue=queue[:MOST_QUEUED])
    # The table does not grow into a kept seat, but nor does it shrink for one.
    room = game.max_players - len(_kept_for(state))
    invited = sum(state.members[player.id].invited for player in newcomers)
    most = max(room, staying + invited)
    last, has_bots = state.evening.latest, any(player.owner is None for player in seats)
    is_rematch = last and last.game == game.name and game.season is Season.ALL_YEAR
    if last and is_rematch and newcomers and not has_bots:
        count = counts.fitted(game, min(most, len(seats)))
        state = _winners_stay(state, last.winners, newcomers, count)
    fitted = fit(state, newcomers, most)
    news += (Notice(What.SAT_OUT, p.name) for p in seats if p in state.queue and p not in newcomers)
    news += (Notice(What.SAT_DOWN, p.name) for p in newcomers if p in fitted.state.seats)
    return Change(fitted.state, (*news, *fitted.news))


def _winners_stay(
    state: TableState, winners: Collection[str], newcomers: Sequence[Player], count: int
) -> TableState:
    """Those who have waited longest take the losers' seats, and the losers wait their turn."""
    seats, waiting = list(state.seats[:count]), list(state.seats[count:])
    losers = [p for p in reversed(seats) if p.id not in winners and p not in newcomers]
    swaps = list(zip(losers, [p for p in waiting if p in newcomers], strict=False))
    for loser, newcomer in swaps:
        seats[seats.index(loser)] = newcomer
        waiting.remove(newcomer)
    queue = (*waiting, *state.queue, *(loser for loser, _ in swaps))
    return replace(state, seats=tuple(seats), queue=queue[:MOST_QUEUED])


def require_waiting(state: TableState) -> None:
    if state.phase is Phase.PLAYING:
        raise Refused(phrase("Not during a game: that is for the waiting room."))
    if state.phase is Phase.FINISHED:
        raise Refused(phrase("This game is over: the host must call for another first."))
