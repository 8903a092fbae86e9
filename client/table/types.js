/** @typedef {import("../rules/types.js").TenkaGame} TenkaGame */
/** @typedef {import("../rules/types.js").TenkaMove} TenkaMove */
/** @typedef {import("../rules/types.js").TenkaMap} TenkaMap */
/** @typedef {import("./board/types.js").Shapes} TenkaShapes */
/** @typedef {import("./dom.js").Child} Child */
/** @typedef {Record<string, string>} Strings */
/** @typedef {"json" | "txt" | "csv"} FileKind */
/** @typedef {(game: TenkaGame, seat: number) => unknown} PlayFrom Takes the game cut at a move, and the player's seat. */

/**
 * What a dressing returns: an element, with `destroy` (on it, or beside it) if it has a timer to stop.
 * @typedef {(Element & {destroy?: () => void}) | {element: Element, destroy?: () => void}} TenkaDressed
 */

/**
 * @typedef {object} TenkaDie
 * @property {number} face 1 to 6.
 * @property {"attack" | "defend"} side
 * @property {number} index Its place among its side's dice, highest first.
 * @property {boolean} tumble True only when a move has just thrown it and the device allows motion.
 * @property {string} label Its name for a screen reader.
 */

/**
 * @typedef {object} TenkaCardFace
 * @property {number} card
 * @property {"land" | "sea" | "air" | "wild"} kind
 * @property {number | null} territory Null for a wild card.
 * @property {string} map The map's key.
 * @property {string} name The territory's name, or the word for a wild card.
 * @property {string} outline The territory's SVG path; empty for a wild card.
 * @property {readonly number[]} box The outline's extent: left, top, right, bottom.
 * @property {string} label
 */

/**
 * A page's own dice and cards. Whatever is left out, or returns nothing, is drawn by the table.
 * @typedef {object} TenkaDressing
 * @property {(die: TenkaDie) => TenkaDressed | null | undefined} [die]
 * @property {(card: TenkaCardFace) => TenkaDressed | null | undefined} [card]
 * @property {(deck: {count: number, label: string}) => TenkaDressed | null | undefined} [back]
 */

/**
 * @typedef {object} TableOptions
 * @property {TenkaShapes} shapes
 * @property {Strings} strings The locale parts `game`, `board`, `table` and `panels`, merged.
 * @property {() => Promise<void>} [loadPanelWords] Adds the part `panels` to `strings`, if they came without it.
 * @property {string} [locale]
 * @property {readonly string[]} [colours] One for each seat.
 * @property {Record<string, string>} [theme] Values for `--tk-*` variables.
 * @property {"light" | "dark" | null} [scheme] The device's own unless given.
 * @property {TenkaDressing | null} [dressing]
 * @property {boolean} [record] False hides the record, the replay viewer and saving.
 * @property {boolean} [sound] The player's own choice unless given.
 * @property {boolean} [tv] For a screen across a room: large type and no buttons.
 * @property {boolean} [paced] False when the caller leaves its own pauses between moves.
 * @property {(moves: TenkaMove[]) => void} [onMoves] Moves that belong together.
 * @property {((territories: number[], seat: number) => void) | null} [onQueue] Every starting army that a seat has queued.
 * @property {(game: TenkaGame) => void | Promise<boolean>} [onLoad] It may resolve to false, if the player thought better of it.
 * @property {(game: TenkaGame) => void} [onShown] The paced picture has reached this game.
 * @property {(at: number | null) => void} [onReplay] The viewer is at this move, or has closed.
 * @property {() => void} [onSkip] The player doesn't want to watch the computers' moves.
 * @property {() => void} [onOffer] The button of the state's `offer` was pressed.
 * @property {import("./kept-draft.js").DraftStore} [draftStore] Where staged armies are kept across a reload.
 * @property {PlayFrom} [onPlayFrom] The player wants to go on against computers from a move of a finished game.
 * @property {(game: TenkaGame, wanted: () => boolean) => Promise<{alternatives: import("./review/better-turns.js").Alternative[]} | undefined>} [askRelayForReview]
 * @property {(at: number) => string} [linkTo]
 * @property {(kind: FileKind) => Promise<Blob>} [fetchFile] Gets a file to save, where the table can't write it itself.
 */

/**
 * @typedef {object} TableState
 * @property {TenkaGame} game
 * @property {readonly number[]} mine The seats that this device may move.
 * @property {readonly number[]} [held] Those and any of its seats that a stand-in plays.
 * @property {ReadonlyArray<{connected?: boolean | null, computer?: unknown, standIn?: string | null, note?: string | null}>} seats
 *   `standIn` is why a computer has a person's seat, such as `late` or `resigned`.
 * @property {readonly number[] | null} [winners] Who has won, if the board alone doesn't decide that.
 * @property {Outcome | null} [outcome] How a room's game ended. Its `game` is `over` even if the board was not finished.
 * @property {readonly number[]} [banks] Each seat's milliseconds in reserve. `deadline` includes those of `timed`.
 * @property {number | null} [timed] The seat whose clock is running.
 * @property {boolean} waiting The result of my move is not known yet.
 * @property {string | null} blocked Why no move can be made.
 * @property {{line?: string, note?: string} | null} [status] What the dock says while the player can't move: a `line` in
 *   place of who is playing, and a `note` in place of when they play next.
 * @property {number | null} deadline When the turn ends, by this device's `Date.now()`.
 * @property {string | null} [offer] The words on a button that is shown while others play.
 * @property {ReadonlyArray<readonly number[]>} [standIns] `[from, to]` ranges of the moves that stand-ins made.
 * @property {string} [computerPace] The room's pace for computers. Their moves are shown at it, unless the player chose one.
 * @property {readonly number[]} queued Starting armies waiting for their turn to be placed.
 */

/**
 * @typedef {object} Outcome
 * @property {string} endedBy `board`, `walkover` or `ruling`.
 * @property {ReadonlyArray<{place: number | null, forfeited: boolean, standInTurns: number}>} results
 * @property {{by: string, name: string}} [ruling] Who ruled, with their name as it is shown, or an empty one.
 */

/**
 * What the player has begun and not yet sent.
 * @typedef {object} Draft
 * @property {import("../rules/types.js").TenkaChoice} choice
 * @property {number[][]} staged The armies of each placing step, as territories, so that a step is undone whole.
 * @property {number | null} armies Where the slider stands, once it has been moved.
 * @property {boolean} asking Whether the dock is asking before it ends a part of the turn.
 * @property {boolean} planning Whether taps stage armies for the player's next turn, while others play.
 * @property {boolean} trimmed Whether others' moves have taken armies out of that plan.
 */

/**
 * The position that a lined-up move starts from.
 * @typedef {object} Outlook
 * @property {TenkaGame} game
 * @property {TenkaMove[]} first The moves that lead to it, which are sent together with the lined-up move.
 * @property {boolean} [watching] True out of turn, when nothing can be sent.
 */

/** @typedef {[before: TenkaGame, after: TenkaGame, madeHere: boolean]} ShownMove A move, as the games either side of it. */

/**
 * The dock's three rows, and the button beside the first. It has the colour of `seat`, or else of the seat to play.
 * @typedef {{line: string, seat?: number, aside?: Child, detail?: Child, buttons?: Child}} DockView
 */

/**
 * The replay viewer, while it has the table.
 * @typedef {{game: () => TenkaGame, seat: () => number, at: () => number, dock: () => DockView, close: () => void}} Viewer
 */

/** @typedef {import("./controller.js").Table} Table */

export {};
