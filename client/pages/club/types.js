// The answers of the clubs' API, as far as the pages read them, and what the views of a club's page share.

/**
 * @typedef {object} Member
 * @property {number} id
 * @property {string} name
 * @property {number} rating
 * @property {number} games
 * @property {number} ratedGames
 * @property {boolean} provisional
 * @property {boolean} organiser
 *
 * @typedef {object} GameSeat Its result is there once the game is over, unless it was annulled.
 * @property {number | null} member Null while a cup's earlier game has yet to decide it.
 * @property {number} [winnerOf]
 * @property {boolean} withdrawn
 * @property {number} [place]
 * @property {boolean} [won]
 * @property {number} [points]
 * @property {boolean} [resigned]
 * @property {boolean} [forfeited]
 * @property {number} [standInTurns]
 * @property {boolean} [rated]
 *
 * @typedef {object} Game
 * @property {number} id
 * @property {"league" | "cup" | "table" | "night"} kind
 * @property {number | null} contest
 * @property {number | null} round
 * @property {string | null} title
 * @property {"scheduled" | "playing" | "over"} status
 * @property {string | null} room
 * @property {number | null} ended
 * @property {string | null} endedBy
 * @property {number | null} through
 * @property {GameSeat[]} seats
 *
 * @typedef {object} Standing
 * @property {number} id
 * @property {string} name
 * @property {number} rank
 * @property {number} played
 * @property {number} won
 * @property {number} points
 * @property {boolean} withdrawn
 * @property {number | null} replacedBy
 *
 * @typedef {object} Settings
 * @property {string} map
 * @property {number} rounds
 * @property {number | null} turnSeconds
 * @property {number | null} forfeitAfter
 * @property {boolean} sealed
 * @property {import("../../rules/types.js").TenkaRules} rules
 *
 * @typedef {object} Contest
 * @property {number} id
 * @property {string} title
 * @property {"league" | "cup"} kind
 * @property {"playing" | "over"} status
 * @property {boolean} cancelled
 * @property {boolean} together
 * @property {number} seats
 * @property {number} round
 * @property {number} roundCount
 * @property {Settings} settings
 * @property {{ahead: number, level: number}} points
 * @property {Standing[]} standings
 *
 * @typedef {{round: number, games: Game[], byes: number[]}} Round
 * @typedef {Contest & {rounds: Round[]}} WholeContest
 *
 * @typedef {{id: number, title: string | null, seats: number, members: number[], postedBy: number, settings: Settings}} OpenTable
 *
 * @typedef {object} Act Something that an organiser did.
 * @property {number} time
 * @property {string} act
 * @property {number | null} by
 * @property {number} [contest]
 * @property {number} [game]
 * @property {number} [member]
 * @property {number} [replacement]
 * @property {number[]} [winners]
 * @property {number} [seconds]
 * @property {number} [tables]
 * @property {string} [name]
 * @property {string} [note]
 *
 * @typedef {object} Club Only members get `here`, `tables`, `playing` and `acts`, and only organisers the invitation.
 * @property {string} club
 * @property {string} name
 * @property {boolean} public
 * @property {number | null} you
 * @property {boolean} organiser
 * @property {Member[]} members
 * @property {{id: number, name: string}[]} formerMembers
 * @property {Contest[]} contests
 * @property {Game[]} results
 * @property {number[]} [here]
 * @property {OpenTable[]} [tables]
 * @property {Game[]} [playing]
 * @property {Act[]} [acts]
 * @property {string} [inviteUrl]
 * @property {boolean} [mail]
 */

/** @typedef {Awaited<ReturnType<typeof import("./club-page.js").openClub>>} ClubPage */
/** @typedef {import("../../table/dom.js").Child} Child */
/** @typedef {(page: ClubPage) => Child | Promise<Child>} View */

export {};
