import { h } from "../../table/dom.js";

/** @typedef {import("../../table/dom.js").Child} Child */
/** @typedef {ReturnType<typeof controls>} Controls */

/** For this long, a form that succeeded is not sent again unless something in it has changed. */
const RESEND_MS = 1000;

/** @param {...Child} children */
export const stack = (...children) => h("div", "tp-stack", ...children);
/** @param {...Child} children */
export const row = (...children) => h("div", "tp-row", ...children);
/** @param {string} text */
export const hint = (text) => h("p", "tp-hint", text);
/** @param {string} title @param {...Child} children */
export const card = (title, ...children) => h("section", "tp-stack tp-card", h("h2", null, title), ...children);
/** @param {string} title @param {...Child} children */
export const part = (title, ...children) => h("section", "tp-stack tp-part", h("h3", null, title), ...children);
/** @param {string} name @param {string} title @param {...Child} children */
export const more = (name, title, ...children) =>
  h("details", "tp-more", h("summary", { "data-do": name }, title), stack(...children));
/** @param {string} label @param {HTMLElement} control @param {string} [note] */
export const field = (label, control, note) =>
  h("label", "tp-field", label, control, note && h("span", "tp-hint", note));
/** @param {string} name @param {Record<string, unknown>} [attributes] */
export const input = (name, attributes) => h("input", { class: "tp-input", name, ...attributes });
/** The browser's own check of type=email refuses some international addresses. @param {string} name @param {string} [value] */
export const addressInput = (name, value) =>
  input(name, { value, inputmode: "email", autocomplete: "email", autocapitalize: "off", required: true });

/** @param {string} name @param {(string | number)[][]} choices Each is a value and its label. @param {unknown} [chosen] */
export const select = (name, choices, chosen) =>
  h(
    "select",
    { class: "tp-input", name },
    choices.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/** @param {HTMLInputElement} box @param {string} label @param {string} [note] */
export const check = (box, label, note) =>
  h("label", "tp-check", box, h("span", null, label, note && h("span", "tp-hint", note)));

/**
 * Buttons and forms whose actions may be refused. Each runs once at a time, and a refusal is said in `problem`.
 * @param {import("../words.js").Words} words @param {(error: {error: string, message: string}) => void} [onProblem]
 */
export function controls(words, onProblem) {
  const problem = h("p", { class: "tp-problem", role: "alert" });

  /** @param {any} error */
  async function report(error) {
    const message = await words.explain(error);
    problem.textContent = message;
    problem.scrollIntoView({ block: "nearest" });
    onProblem?.({ error: error.error ?? "bad_request", message });
  }

  /** @param {() => unknown} action @returns {(event: Event) => Promise<void>} */
  const run = (action) => async (event) => {
    event.preventDefault();
    const control = /** @type {HTMLElement} */ (event.currentTarget);
    if (control.hasAttribute("aria-busy")) return;
    control.setAttribute("aria-busy", "true");
    problem.textContent = "";
    try {
      await action();
    } catch (error) {
      await report(error);
    }
    control.removeAttribute("aria-busy");
  };

  /** @param {string} name @param {string} label @param {() => unknown} action @param {string} [look] */
  const button = (name, label, action, look = "") =>
    h("button", { type: "button", class: `tp-button ${look}`, "data-do": name, onclick: run(action) }, label);

  /** @param {() => unknown} action @param {...Child} children */
  function form(action, ...children) {
    let doneAt = -Infinity;
    // A form that leads to another page stays in view for a while, and a second tap would make a second room.
    async function send() {
      if (performance.now() - doneAt < RESEND_MS) return;
      await action();
      doneAt = performance.now();
    }
    const oninput = () => (doneAt = -Infinity);
    return h("form", { class: "tp-stack", onsubmit: run(send), oninput }, ...children);
  }

  return {
    problem,
    report,
    run,
    button,
    /** @param {string} name @param {string} label @param {string} [look] */
    submit: (name, label, look = "tp-primary") => h("button", { class: `tp-button ${look}`, "data-do": name }, label),
    form,
    /**
     * A button for what can't be undone, which first says what would follow.
     * @param {string} name @param {string} label @param {string} warning @param {() => unknown} action
     */
    drastic(name, label, warning, action) {
      const holder = stack();
      const first = button(name, label, ask, "tp-danger");
      function ask() {
        const cancel = button("cancel", words.t("form.cancel"), settle);
        const confirm = button("confirm", label, () => Promise.resolve(action()).then(settle), "tp-primary");
        holder.replaceChildren(h("p", { role: "alert" }, warning), row(cancel, confirm));
        cancel.focus();
      }
      function settle() {
        holder.replaceChildren(first);
        first.focus({ preventScroll: true });
      }
      holder.append(first);
      return holder;
    },
  };
}
