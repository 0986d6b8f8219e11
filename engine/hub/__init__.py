"""The tables, and the only writer of them. Private: its shape may change between releases.

These names are all that the rest of Tavolata may import. Start at `Hub`: a connection acts through
a `Visitor` and reads `Update`s, a `Moderator` keeps order, and a `Journal` stores it all.

Each room imports only those after it: `moderation`, `hub`, `people`, `guards`, `tables`.
"""

from engine.hub.clock import Alarm as Alarm, Clock as Clock, SystemClock as SystemClock
from engine.hub.codes import (
    new_id as new_id,
    new_secret as new_secret,
    opens_a_table as opens_a_table,
    tidy_code as tidy_code,
)
from engine.hub.guards.sanctions import Contact as Contact
from engine.hub.history import (
    ALL_GAMES as ALL_GAMES,
    AllTime as AllTime,
    Chapter as Chapter,
    Evening as Evening,
    Rivalry as Rivalry,
)
from engine.hub.hub import Hub as Hub
from engine.hub.journal import (
    ANONYMOUS as ANONYMOUS,
    REPORTS_SHOWN as REPORTS_SHOWN,
    Archive as Archive,
    AuditEntry as AuditEntry,
    Company as Company,
    DropTable as DropTable,
    Ending as Ending,
    EraseName as EraseName,
    EraseProfile as EraseProfile,
    HouseRules as HouseRules,
    Journal as Journal,
    JournalEntry as JournalEntry,
    JournalError as JournalError,
    PastGame as PastGame,
    Probe as Probe,
    Report as Report,
    Sanction as Sanction,
    SaveCompany as SaveCompany,
    SaveGame as SaveGame,
    SaveMove as SaveMove,
    SaveProfile as SaveProfile,
    SaveRecord as SaveRecord,
    SaveTable as SaveTable,
    Score as Score,
    SetAside as SetAside,
    Stored as Stored,
    StoredTable as StoredTable,
)
from engine.hub.ledger import (
    Debt as Debt,
    Standing as Standing,
    regrouped as regrouped,
    settle as settle,
)
from engine.hub.limits import (
    Count as Count,
    Keeping as Keeping,
    Limits as Limits,
    Seconds as Seconds,
    Times as Times,
    network_of as network_of,
)
from engine.hub.moderation.moderator import (
    Moderator as Moderator,
    NotAModerator as NotAModerator,
    PlayerRow as PlayerRow,
    TableRow as TableRow,
)
from engine.hub.news import (
    Advice as Advice,
    Announcement as Announcement,
    Arrival as Arrival,
    DeckCut as DeckCut,
    NewPrice as NewPrice,
    News as News,
    Notice as Notice,
    Parted as Parted,
    Parting as Parting,
    Reacted as Reacted,
    Reaction as Reaction,
    Said as Said,
    Stopped as Stopped,
    Welcome as Welcome,
    What as What,
)
from engine.hub.options import (
    LANG as LANG,
    PUBLIC as PUBLIC,
    SPEED as SPEED,
    TABLE_SETTINGS as TABLE_SETTINGS,
    Options as Options,
    Speed as Speed,
    game_settings as game_settings,
    options_for as options_for,
    read_options as read_options,
    table_settings as table_settings,
)
from engine.hub.people.requests.hosting import Hosting as Hosting
from engine.hub.people.visitor import Visitor as Visitor
from engine.hub.refusals import (
    Banned as Banned,
    NoSuchTable as NoSuchTable,
    SomebodyElse as SomebodyElse,
    TooManyGuesses as TooManyGuesses,
)
from engine.hub.state import (
    Cut as Cut,
    Phase as Phase,
    Practice as Practice,
    Preferences as Preferences,
    Profile as Profile,
    TableState as TableState,
)
from engine.hub.tables.viewer import GUEST as GUEST, Door as Door
from engine.hub.views import (
    Hold as Hold,
    Invitation as Invitation,
    MyTable as MyTable,
    Opens as Opens,
    Overview as Overview,
    Place as Place,
    Presence as Presence,
    Preview as Preview,
    PublicTable as PublicTable,
    Review as Review,
    SeatRequest as SeatRequest,
    SeatView as SeatView,
    Slip as Slip,
    TableView as TableView,
    Update as Update,
    due_prompt as due_prompt,
)
from engine.hub.workers import Unanswered as Unanswered, Workers as Workers
