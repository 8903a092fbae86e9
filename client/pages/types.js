/**
 * @typedef {Pick<Storage, "getItem" | "setItem">} KeptIn
 *
 * @typedef {object} LookOptions
 * @property {string | URL} relay The relay's base address.
 * @property {string} [lang] A language tag. The default is the browser's, and one with no words is English.
 * @property {Record<string, string>} [strings] Words that replace the built-in ones, by key.
 * @property {Record<string, string>} [theme] `--tk-*` variables.
 * @property {"light" | "dark"} [scheme] The default follows the device.
 * @property {KeptIn | null} [storage] Where seats are kept. The default is `localStorage`, and `null` keeps nothing.
 *
 * @typedef {object} Preset The starting values of the new-room form.
 * @property {string | import("../rules/types.js").TenkaMapDocument} [map] One of the relay's keys, or a document.
 * @property {number} [rounds]
 * @property {string} [placing]
 * @property {{cards?: string, goal?: string, teams?: number, order?: string, fortify?: string} | null} [rules]
 * @property {boolean} [sealed]
 * @property {number} [turnSeconds]
 *
 * @typedef {object} RoomOnlyOptions
 * @property {string} room A code, typed any way, or a link.
 * @property {string | null} [token] Plays this seat alone, and doesn't keep it. With none, the seats kept on this device.
 * @property {boolean} [keep] Keeps `token` on this device, and plays the room's other kept seats beside it.
 * @property {boolean} [tv] Watches with no seat, in type for a television.
 * @property {number} [move] Opens the replay at this move.
 * @property {string} [home] The address of a "home" link. There is none by default.
 * @property {boolean} [signedIn] The device has a player, who gives it a token for each of their seats.
 * @property {string} [version] The version of these files. `outdated` fires when the relay has another.
 * @property {() => Promise<ServiceWorkerRegistration>} [worker] Gives the service worker that shows push notices.
 * @property {(room: Room, strip: HTMLElement) => void} [onRefresh] Lets the relay's own page add banners to `strip`.
 * @property {() => Promise<Record<"notices" | "invitations", PlayerPanel>>} [playerPanels] Lets that page add to panels.
 * @property {any} [colours] As the table's.
 * @property {any} [dressing] As the table's.
 * @property {<K extends keyof PageEvents>(type: K, detail: PageEvents[K]) => void} [onEvent]
 *
 * @typedef {LookOptions & RoomOnlyOptions} RoomOptions
 *
 * @typedef {object} PageEvents
 * @property {{room: string, seat: number, token: string}} joined This device holds a seat: once for each.
 * @property {{room: string, players: string[]}} started The game is under way: at its start, or on opening it.
 * @property {{room: string, at: number, move: (string | number)[], seat: number | null}} move A move was stored.
 * @property {{room: string, seat: number | null, mine: boolean}} turn Another seat, or none, is to play.
 * @property {{room: string, winners: number[], abandoned: boolean} & Pick<import("../relay/types.js").RoomView, "endedBy" | "results">} over
 * @property {{error: string, message: string}} error
 * @property {{room: string, token: string | null}} address What reopens this view changed: a join, or a rematch.
 * @property {{title: string}} title
 * @property {{at: number | null}} replay The replay viewer moved, or closed.
 * @property {{lang?: string, scheme?: "light" | "dark"}} look The player chose a language or a colour scheme.
 * @property {{version: string}} outdated These files are old, and a reload now would interrupt nothing.
 * @property {{room: string, url: string, token: string, hostToken: string, tokens: (string | null)[]}} created
 *
 * @typedef {object} Room What the screens and panels of one mounted room share.
 * @property {string} code
 * @property {RoomOptions} options
 * @property {import("./words.js").Words} words
 * @property {import("./device.js").Device} device
 * @property {import("./room/seats.js").Seats} seats
 * @property {import("../relay/types.js").RoomView} view
 * @property {(seat: number | null, then?: string | null) => string} nameOf A seat's name as it is shown. `then` is the
 *   name that a chat line or a request carries, which is shown if the seat has another now.
 * @property {NonNullable<RoomOnlyOptions["onEvent"]>} emit
 * @property {(changes: Partial<RoomOptions>) => void} update
 * @property {(look: PageEvents["look"]) => void} chooseLook Takes up a player's choice, and tells the page to keep it.
 * @property {() => void} refresh
 * @property {() => void} chime
 * @property {(name: string) => void} openPanel Opens one of the menu's panels, if the table is on show.
 * @property {() => Promise<void>} needForms Fetches the words and styles that the first load leaves out.
 * @property {<T>(fetch: () => Promise<T>, wanted?: () => unknown) => Promise<T | undefined>} loadUnasked Fetches a part that
 *   the room wants by itself, trying again through an outage. Resolves to nothing once it is not wanted.
 * @property {() => boolean} heldUp Whether the table shows moves that are held up on their way to the relay.
 * @property {(error: unknown) => void} fail Tells the player and the page.
 *
 * @typedef {object} Panel A piece of the lobby, or the body of a sheet over the table.
 * @property {string} title
 * @property {HTMLElement} node
 * @property {() => void} [refresh]
 *
 * @typedef {(room: Room) => Promise<Omit<Panel, "title">>} PlayerPanel A part of a panel that uses a player's key.
 *
 * @typedef {{close(): void, replay(from: number): void}} Sheet
 */
export {};
