/**
 * @typedef {(string | number)[]} CompactMove
 * @typedef {import("../rules/types.js").TenkaGame} Game
 *
 * @typedef {object} Seat
 * @property {string} name
 * @property {string | null} computer
 * @property {boolean} [reserved] It is kept for someone who has not accepted it yet.
 * @property {boolean} [invited] The relay has invited someone to it, who has not answered yet.
 * @property {string | null} [standIn]
 * @property {number} [lateTurns] In a room with forfeits, how many of its turns in a row were late.
 * @property {number | null} [vacationUntil]
 *
 * @typedef {{place: number | null, won: boolean, resigned: boolean, forfeited: boolean, standInTurns: number}} Result
 *
 * @typedef {{n: number, time: number, seat: number | null, name: string, text?: string, event?: string, to?: number[]}} ChatLine
 *
 * @typedef {object} RoomView The relay's room view, kept current as moves, chat and clock frames arrive.
 * @property {string} room
 * @property {string} status
 * @property {number | null} you
 * @property {boolean} host
 * @property {number} capacity
 * @property {Seat[]} seats
 * @property {any} table
 * @property {CompactMove[]} moves
 * @property {number | null} toPlay
 * @property {number[]} winners
 * @property {"board" | "walkover" | "ruling" | null} [endedBy] It and `results` come with the view that follows the last
 *   move. An older relay has neither.
 * @property {Result[]} [results]
 * @property {{by: string, seat: number | null, name: string | null}} [ruling]
 * @property {boolean} [walkover]
 * @property {number} [forfeitAfter]
 * @property {number} [bankSeconds]
 * @property {number[]} [banks] Each seat's milliseconds in reserve. `deadline` includes those of the seat to play.
 * @property {string} url
 * @property {number[]} hosts
 * @property {string | null} paused
 * @property {number | null} turnSeconds
 * @property {"slow" | "fast"} [computerPace]
 * @property {number | null} deadline
 * @property {number} now
 * @property {string} [title]
 * @property {{club: string, name: string, game: number, contest: number | null}} [club] The club whose game it is.
 * @property {"ready" | "full"} [start] How the lobby starts by itself.
 * @property {number | null} startsAt
 * @property {number} [first] The seat chosen to play first.
 * @property {number | null} expires
 * @property {number} [vacationDays]
 * @property {number[]} [queue]
 * @property {[number, number][]} standInMoves
 * @property {{chat: boolean, spectators: boolean, rematches: boolean, notices: boolean}} features
 * @property {ChatLine[]} chat
 * @property {boolean} privateChat
 * @property {boolean} [noticesLapsed] The viewer's seat had notices on until it changed hands.
 * @property {{id: string | number, seat: number, name: string | null}[]} [claims]
 * @property {{hostGone: boolean, waitSeconds: number, grantable: number[], votes: {action: string, target: number | null, seats: number[], missing: number}[]}} [majority]
 * @property {boolean} [locked]
 * @property {boolean} [unhosted]
 * @property {string | null} rematch
 * @property {number[]} present
 * @property {string} version
 * @property {any} [sealed]
 *
 * @typedef {"connecting" | "socket" | "polling" | "offline" | "closed"} LinkState
 *
 * @typedef {object} Timing Milliseconds.
 * @property {number} retry The first wait before connecting again. It doubles up to `retryMost`.
 * @property {number} retryMost
 * @property {number} quiet The silence after which the client pings.
 * @property {number} answer How long a socket may take to open, or to answer a ping.
 * @property {number} poll
 * @property {number} resend How long a frame waits for its echo.
 *
 * @typedef {object} ConnectOptions
 * @property {string | URL} relay The relay's base address.
 * @property {string} room
 * @property {string | null} [token] With none, a spectator.
 * @property {any} [WebSocket] The class to use, where there is no global one. With `null`, the client only polls.
 * @property {typeof fetch} [fetch]
 * @property {Partial<Timing>} [timing]
 *
 * @typedef {object} RoomEvents
 * @property {RoomView} view A room view replaced what the client knew.
 * @property {Game} game The game to show: once for each move, own moves at once, and after a correction.
 * @property {{at: number, move: CompactMove, seat: number | null}} move A move is stored.
 * @property {ChatLine} chat
 * @property {CompactMove[]} dropped Own moves that were shown, and will never be stored.
 * @property {import("./request.js").RelayError} refused
 * @property {import("./request.js").RelayError} closed The room or the token is gone, and the client has stopped.
 * @property {undefined} change Anything on the connection may have changed.
 */
export {};
