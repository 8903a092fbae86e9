import { h } from "../../table/dom.js";
import { check, controls, field, hint, input, part, row, select } from "../forms/controls.js";
import { callChannels } from "../player/channels.js";

/** @import { Channels } from "../player/channels.js" */

/**
 * The choice of a daily digest, and quiet hours. It is hidden until there is a channel for them to hold.
 * @param {import("../words.js").Words} words @param {(channels: Channels) => unknown} onSaved
 */
export function schedulePart(words, onSaved) {
  const { t } = words;
  const { form, submit, problem } = controls(words);
  const often = select(
    "mail",
    ["each", "daily", "off"].map((choice) => [choice, t(`schedule.${choice}`)]),
  );
  const [digestAt, start, end] = ["digest-at", "quiet-start", "quiet-end"].map((name) => input(name, { type: "time" }));
  const quiet = input("quiet", { type: "checkbox", class: null });
  const zone = select("time-zone", []);
  const saved = h("p", { class: "tp-good", role: "status" });
  const fields = {
    often: field(t("schedule.often"), often),
    digestAt: field(t("schedule.digestAt"), digestAt),
    hours: row(field(t("schedule.start"), start), field(t("schedule.end"), end)),
    zone: field(t("schedule.zone"), zone),
    rule: hint(t("schedule.rule")),
  };
  let drawn = "";

  function arrange() {
    const daily = often.value === "daily" && !fields.often.hidden;
    fields.digestAt.hidden = !daily;
    fields.hours.hidden = !quiet.checked;
    fields.zone.hidden = fields.rule.hidden = !daily && !quiet.checked;
    digestAt.required = daily;
    start.required = end.required = quiet.checked;
    end.setCustomValidity(quiet.checked && start.value === end.value ? t("schedule.sameTimes") : "");
  }

  async function save() {
    const hours = quiet.checked ? { start: start.value, end: end.value } : null;
    const wish = { mail: often.value, digestAt: digestAt.value || undefined, quiet: hours, timeZone: zone.value };
    await onSaved(await callChannels("PATCH", "", wish));
    saved.textContent = t("profile.saved");
  }

  /** @param {Channels | null} channels */
  function show(channels) {
    node.hidden = !channels?.email && !channels?.push.length;
    if (!channels) return;
    fields.often.hidden = !channels.email;
    // Setting the same values again would undo a choice that is not saved yet.
    const facts = JSON.stringify([channels.mail, channels.digestAt, channels.quiet, channels.timeZone]);
    if (facts !== drawn) fill(channels);
    drawn = facts;
    arrange();
  }

  /** @param {Channels} channels */
  function fill(channels) {
    const own = new Intl.DateTimeFormat().resolvedOptions().timeZone;
    const zones = [...new Set([own, channels.timeZone, ...(Intl.supportedValuesOf?.("timeZone") ?? [])])].sort();
    zone.replaceChildren(...zones.map((name) => h("option", { value: name }, name.replaceAll("_", " "))));
    zone.value = channels.quiet || channels.mail === "daily" ? channels.timeZone : own;
    often.value = channels.mail;
    digestAt.value = channels.digestAt;
    quiet.checked = Boolean(channels.quiet);
    start.value = channels.quiet?.start ?? "22:00";
    end.value = channels.quiet?.end ?? "07:00";
  }

  const node = part(
    t("schedule.title"),
    form(
      save,
      fields.often,
      fields.digestAt,
      check(quiet, t("schedule.quiet"), t("schedule.quietNote")),
      fields.hours,
      fields.zone,
      fields.rule,
      submit("save-schedule", t("profile.save"), ""),
      problem,
      saved,
    ),
  );
  node.hidden = true;
  node.oninput = () => {
    saved.textContent = "";
    arrange();
  };
  return { node, show };
}
