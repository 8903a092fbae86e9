import { h } from "../../table/dom.js";
import { card, controls, field, hint, row } from "../forms/controls.js";
import { checkedName, nameInput } from "../forms/name-field.js";
import { callAsPlayer } from "../player/account.js";
import { readMe } from "../player/sync.js";

/** @param {import("./sections.js").MePage} page */
export function profileCard({ words, frame, me }) {
  const { t } = words;
  const { form, submit, problem } = controls(words);
  const name = nameInput(me.name, { required: true });
  const saved = h("p", { class: "tp-good", role: "status" });

  async function rename() {
    saved.textContent = "";
    await callAsPlayer("PATCH", "api/me", { name: checkedName(words, name) });
    frame.querySelector("h1")?.replaceChildren((await readMe()).name);
    saved.textContent = t("profile.saved");
  }

  const fields = row(field(t("form.name"), name), submit("rename", t("profile.save"), ""));
  return card(t("profile.title"), form(rename, fields, problem, saved), hint(t("profile.note")));
}
