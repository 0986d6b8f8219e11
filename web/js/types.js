/**
 * What the server sends. `engine/presentation/{tableau,page}` define each of these, and
 * explained. A field that has its default is left out.
 *
 * @typedef {"plain" | "good" | "bad" | "gold" | "faded"} Tone
 * @typedef {{face: string, name: string, tone?: Tone, worth?: string}} Card
 * @typedef {{text: string, count: number, icon?: string, is_tally?: boolean, label?: string}} Amount
 * @typedef {{amount?: Amount, cards?: Card[], note?: string, total?: string, tone?: Tone,
 *   is_dealer?: boolean, has_won?: boolean, is_in_play?: boolean, side?: number,
 *   played?: Card}} Seat
 * @typedef {{name: string, caption?: string, card?: Card, amount?: Amount, number?: number,
 *   hand?: Card[], total?: string, is_stack?: boolean, is_main?: boolean, detail?: string,
 *   under?: Card}} Pile
 * @typedef {{names: string[], score: string, detail?: string}} Side
 * @typedef {{name: string, figures: string[], points?: string[], cards?: Card[][],
 *   is_total?: boolean}} TallyRow
 * @typedef {{sides: Side[], hand_size: number, loose?: Card[], lead?: number, caption?: string,
 *   tally?: TallyRow[]}} Centre
 * @typedef {{caption: string, columns: number, cells: number[], covered?: number[],
 *   latest?: number, tone?: Tone, by_hand?: boolean, wanted?: number[]}} Grid
 * @typedef {{name: string, amount: string, note: string, tone?: Tone}} Prize
 *
 * @typedef {{type: "fly", thing: string, origin: string, target: string, over?: string,
 *   count?: number}} Fly
 * @typedef {{type: "shout", text: string, at?: string, tone?: Tone}} Shout
 * @typedef {{type: "call", text: string, lang: string, interrupts?: boolean}} Spoken
 * @typedef {Fly | Shout | Spoken} Motion
 *
 * @typedef {Record<string, unknown>} Request
 * @typedef {{label: string, send?: Request, detail?: string, icon?: string, is_main?: boolean,
 *   confirm?: string}} Button
 * @typedef {{go?: Button, moves?: Button[], amounts?: Button[], taps?: [string, Button][],
 *   urgent?: Button[], actions?: Button[], turn?: string, pile?: Pile}} Buttons
 * @typedef {{card: string, button: Button, outlook: string, takes?: string[],
 *   word?: string}} Way
 * @typedef {{turn: string, seat: number, ways: Way[], cards?: Card[], cover?: string}} Hand
 *
 * @typedef {{name: string, mark?: string, is_absent?: boolean, is_bot?: boolean}} Person
 * @typedef {{game_id: string, title: string, terms: string, tagline: string,
 *   phase?: "waiting" | "playing" | "finished", pack: string, hand: number,
 *   emblem: string[], is_open?: boolean, back?: string}} Table
 * @typedef {{link: string, size: number, path: string, message?: string}} Link
 * @typedef {{name: string, rank: number, wins: string, balance: string}} Placing
 * @typedef {{title: string, tagline: string, pack: string, emblem: string[],
 *   players: string, play: Button}} Game
 * @typedef {{heading: string, games: Game[]}} Shelf
 * @typedef {{greeting: string, friends: Button[], shelves: Shelf[], tables: Button[],
 *   items: Button[]}} Lobby
 *
 * @typedef {{type: "text", text: string, style?: string}} Text
 * @typedef {Text
 *   | {type: "group", lines: Text[], fold?: string}
 *   | {type: "podium", placings: Placing[]}
 *   | {type: "labelled", label: string, text: string}
 *   | {type: "section", title: string, text: string, cards?: Card[], pack?: string}
 *   | {type: "columns", headings: string[], rows: [string[], boolean][]}
 *   | {type: "link"} & Link} Block
 * @typedef {{name: string, label: string, help: string, value: string,
 *   choices?: [string, string][], placeholder?: string}} Field
 * @typedef {{id: number, heading: string, blocks?: Block[], items?: Button[], fields?: Field[],
 *   button?: string, footnote?: string, error?: string, at_fault?: string, to_copy?: string,
 *   is_slim?: boolean, from_the_end?: boolean}} Dialog
 *
 * @typedef {object} Named
 * @property {Record<string, string>} [words]
 * @property {"welcome" | "lobby" | "table"} [room]
 * @property {{sound: boolean, animation: boolean, one_tap?: boolean}} [preferences]
 * @property {Lobby} [lobby]
 * @property {Table} [table]
 * @property {Person[]} [people]
 * @property {number[]} [mine]
 * @property {number[]} [due]
 * @property {number} [deadline]
 * @property {string} [path]
 * @property {{heading: string, text: string, name: string}} [welcome]
 * @property {string} [name]
 * @property {string} [last_time]
 * @property {boolean} [is_alone]
 * @property {boolean} [is_replay]
 * @property {number} [jumps] How often a replay has gone anywhere but to its next move.
 * @property {number} [last_line]
 * @property {string} [meanwhile]
 * @property {string} [status]
 * @property {string} [question]
 * @property {string} [hold]
 * @property {string[]} [onlookers]
 * @property {{before: string, link: string, after: string}} [pin]
 * @property {string} [small_print]
 * @property {string} [standing]
 * @property {string[]} [primer]
 * @property {string[]} [my_results]
 * @property {string[]} [awaited]
 * @property {Link} [invitation]
 * @property {Placing[]} [podium]
 * @property {Buttons} [controls]
 * @property {Dialog} [dialog]
 * @property {Pile[]} [piles]
 * @property {Centre} [centre]
 * @property {Hand} [hand]
 * @property {Grid} [board]
 * @property {Prize[]} [prizes]
 * @property {string} [headline]
 * @property {string} [verdict]
 *
 * @typedef {Named & {[seat: `seat-${number}`]: Seat | undefined}
 *   & {[grid: `grid-${number}`]: Grid | undefined}} Parts
 * @typedef {Parts & Required<Pick<Named,
 *   "words" | "preferences" | "table" | "people" | "mine" | "controls">>} Shown
 *
 * @typedef {{text: string, kind: string, speaker?: string, is_payment?: boolean}} Sentence
 * @typedef {{seconds: number, motions: Motion[], lines: Sentence[], parts: Parts}} Step
 * @typedef {{lines: string[], refused?: boolean, draft?: string}} Reply
 * @typedef {{is_whole?: boolean, clock?: number, talk?: Sentence[], unread?: number, now?: Parts,
 *   story?: Sentence[], lines?: Sentence[], steps?: Step[], later?: Parts, last_lines?: Sentence[],
 *   replies?: Reply[]}} Frame
 */

export {};
