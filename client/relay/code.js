const CODE = /^[2-9A-HJKMNP-TV-Z]{8}$/;

/**
 * Reads a room code however it was typed (any case, spaces, dashes, full-width), or a link inside a pasted message.
 * Returns the code with the link's token if it had one, or `null`.
 * @param {string} text
 * @returns {{room: string, token: string | null} | null}
 */
export function readRoomCode(text) {
  const plain = text.normalize("NFKC");
  const link = /\/r\/([\w-]+)[^#\s]*(?:#([\w-]{22,64}))?/i.exec(plain);
  const room = (link?.[1] ?? plain).replace(/[\s\p{P}\p{Cf}ー−]/gu, "").toUpperCase();
  return CODE.test(room) ? { room, token: link?.[2] ?? null } : null;
}
