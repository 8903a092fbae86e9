import { h } from "../../table/dom.js";
import { card, check, controls, field, hint, input, more, stack } from "../forms/controls.js";
import { shareLink } from "../forms/share.js";
import { pageAddress } from "../shell.js";
import { viewButton } from "./pieces.js";

/** @import { ClubPage, View } from "./types.js" */

/**
 * @typedef {object} ReadList What the relay made of a list of people.
 * @property {{row: number, name: string | null, address: string}[]} people
 * @property {{row: number, text: string, why: string}[]} skipped
 */

/** @param {ClubPage} page */
function linkCard(page) {
  const { t } = page.words;
  const { drastic, problem, report } = controls(page.words);

  function picture() {
    const image = h("img", { class: "tp-qr", alt: t("share.qr") });
    // The page's security policy allows a picture as data, and not as a blob.
    const show = async (/** @type {Blob} */ file) =>
      image.setAttribute("src", `data:image/svg+xml,${encodeURIComponent(await file.text())}`);
    page.file("/invite.svg").then(show, report);
    return image;
  }

  return card(
    t("club.invite"),
    hint(t("club.linkNote")),
    page.live(
      ({ inviteUrl = "" }) => inviteUrl,
      (url) => [picture(), shareLink(page.words, t("club.link"), url)],
    ),
    page.live(
      ({ members }) => members.map(({ id }) => id),
      (ids) => h("p", { role: "status" }, t("club.joined", { n: ids.length, names: page.names(ids.slice(-5)) })),
    ),
    page.live(
      ({ members, contests }) => members.length > 1 && contests.length === 0,
      (isNext) => isNext && viewButton(page, "view=new", "new-contest", t("club.newContest"), "tp-primary"),
    ),
    drastic("new-link", t("club.newLink"), t("club.newLinkWarning"), () => page.change("POST", "/invite")),
    problem,
  );
}

/** Takes a pasted list or a file, shows what was understood, and only then offers to send. @param {ClubPage} page */
function listCard(page) {
  const { t, lang } = page.words;
  if (!page.club.mail) return card(t("club.byMail"), hint(t("club.noMail")));
  const { button, run, problem } = controls(page.words);
  const pasted = h("textarea", {
    class: "tp-input",
    name: "list",
    rows: 5,
    placeholder: "Ann Lee <ann@example.org>\nBen, ben@example.org",
  });
  const file = input("listFile", { type: "file" });
  const understood = h("div", { class: "tp-stack", role: "status" });

  /** @param {Blob} list */
  async function read(list) {
    understood.replaceChildren();
    /** @type {ReadList} */
    const { people, skipped } = await page.call("POST", "/list", list);
    async function send() {
      const body = { people: people.map(({ name, address }) => ({ name: name || undefined, address })), lang };
      await page.call("POST", "/invitations", body);
      understood.replaceChildren(h("p", "tp-good", t("club.sent", { n: people.length })));
      [pasted.value, file.value] = ["", ""];
    }
    const good = people.map(({ name, address }) =>
      h("li", null, name && h("b", null, h("bdi", null, name), " "), address),
    );
    const bad = skipped.map(({ row, text, why }) =>
      h("li", null, t(`club.skipped.${why}`, { row }), " ", h("q", { dir: "auto" }, text)),
    );
    const found = more("people", t("club.found", { n: people.length }), h("ul", "club-plain", good));
    found.open = people.length <= 20;
    const left =
      bad.length > 0 && stack(h("h3", null, t("club.leftOut", { n: bad.length })), h("ul", "club-plain", bad));
    understood.append(
      stack(found, left, people.length > 0 && button("send", t("club.send", { n: people.length }), send, "tp-primary")),
    );
    understood.scrollIntoView({ block: "nearest" });
  }

  pasted.oninput = () => understood.replaceChildren();
  // Otherwise choosing the same file again, once its rows are mended, would be no change.
  file.onclick = () => {
    file.value = "";
  };
  file.onchange = run(() => file.files?.[0] && read(file.files[0]));
  return card(
    t("club.byMail"),
    field(t("club.paste"), pasted, t("club.pasteNote")),
    button("check-list", t("club.checkList"), () => read(new Blob([pasted.value]))),
    field(t("club.upload"), file),
    understood,
    problem,
  );
}

/** @type {View} */
export const invite = (page) => [linkCard(page), listCard(page)];

/** @type {View} */
export function settings(page) {
  const { t } = page.words;
  const { form, submit, drastic, problem } = controls(page.words);
  const name = input("clubName", { value: page.club.name, required: true, dir: "auto" });
  const open = h("input", { type: "checkbox", name: "public", checked: page.club.public });

  async function save() {
    // Only what was changed here is sent, so that a tab left open can't make the page public again.
    await page.call("PATCH", "", {
      name: name.value === name.defaultValue ? undefined : name.value,
      public: open.checked === open.defaultChecked ? undefined : open.checked,
    });
    location.assign(page.address());
  }

  async function erase() {
    await page.call("DELETE");
    location.replace(pageAddress("c"));
  }

  return card(
    t("club.settings"),
    form(
      save,
      field(t("club.name"), name),
      check(open, t("club.public"), t("club.publicNote")),
      submit("save", t("club.save")),
    ),
    hint(t("club.rolesNote")),
    drastic("delete", t("club.delete"), t("club.deleteWarning"), erase),
    problem,
  );
}
