import { controls, hint, stack } from "../forms/controls.js";

/**
 * Returns a part of a panel that the relay's own page supplies, and that is fetched only now.
 * @param {import("../types.js").Room} room @param {"notices" | "invitations"} name
 */
export function playerPart(room, name) {
  const { problem, report } = controls(room.words);
  const node = stack(hint(room.words.t("page.connecting")));
  /** @type {(() => void) | undefined} */
  let refresh;

  async function load() {
    const made = await (await room.options.playerPanels?.())?.[name](room);
    refresh = made?.refresh;
    node.replaceChildren(made?.node ?? "");
  }

  load().catch((error) => {
    node.replaceChildren(problem);
    report(error.error ? error : { error: "unloaded" });
  });
  return { title: "", node, refresh: () => refresh?.() };
}
