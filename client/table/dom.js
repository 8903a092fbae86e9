/** @typedef {Node | string | number | false | null | undefined} Leaf */
/** @typedef {Leaf | Array<Leaf | Leaf[]>} Child */
/** @typedef {Record<string, unknown>} Attributes */

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes | string | null | undefined} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(
    typeof attributes === "string" ? { class: attributes } : (attributes ?? {}),
  )) {
    if (value === false || value === null || value === undefined) continue;
    if (typeof value === "function") Object.assign(element, { [name]: value });
    // A strict Content-Security-Policy refuses the style attribute, but not the style object.
    else if (name === "style") element.style.cssText = String(value);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const child of children.flat(2)) {
    if (child || child === 0) element.append(typeof child === "number" ? String(child) : child);
  }
  return element;
}

/**
 * A new element. A string in place of the attributes is its class; a function is set as a handler (`onclick`);
 * strings among the children stay text.
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes | string | null} [attributes]
 * @param {...Child} children
 */
export const h = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/**
 * A new SVG element, as `h` makes an HTML one.
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes | string | null} [attributes]
 * @param {...Child} children
 * @returns {SVGElement}
 */
export const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * A decorative icon, stroked along a path in a box of 24 by 24.
 * @param {string} d
 */
export const icon = (d) =>
  svg("svg", { class: "tk-icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d }));

/**
 * @param {string} act What the button does, as `data-act`.
 * @param {Child} content
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [more]
 */
export const button = (act, content, onclick, more) =>
  h("button", { type: "button", class: "tk-button", "data-act": act, onclick, ...more }, content);

/**
 * @param {string} act
 * @param {string} path
 * @param {string} label
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} [more]
 */
export const iconButton = (act, path, label, onclick, more) =>
  button(act, icon(path), onclick, { class: "tk-icon-button", "aria-label": label, title: label, ...more });

export const PRIMARY = { class: "tk-button tk-primary" };

/** @param {Node} node */
const identity = (node) => node.nodeName + (node instanceof Element ? node.getAttribute("data-act") : "");

/**
 * Makes `parent` hold `children`, touching only what differs, so that the focus and a slider's drag survive.
 * @param {Element} parent
 * @param {...Child} children
 */
export function patch(parent, ...children) {
  patchChildren(parent, h("div", null, ...children));
}

/**
 * @param {Node} parent
 * @param {Node} model
 */
function patchChildren(parent, model) {
  const spare = [...parent.childNodes];
  for (const [index, wanted] of [...model.childNodes].entries()) {
    const sought = identity(wanted);
    const found = spare.findIndex((node) => identity(node) === sought);
    if (found < 0) {
      parent.insertBefore(wanted, parent.childNodes[index] ?? null);
      continue;
    }
    for (const passed of spare.splice(0, found)) passed.remove();
    patchNode(/** @type {Node} */ (spare.shift()), wanted);
  }
  for (const node of spare) node.remove();
}

/**
 * @param {Node} node
 * @param {Node} wanted
 */
function patchNode(node, wanted) {
  if (!(node instanceof Element)) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  const [old, fresh] = /** @type {HTMLInputElement[]} */ ([node, wanted]);
  old.onclick = fresh.onclick;
  old.oninput = fresh.oninput;
  // Equal markup can still hide new handlers, or a slider that has been dragged.
  if (old.type !== "range" && old.isEqualNode(fresh) && !old.querySelector("a,button,input")) return;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) === value) continue;
    if (name === "style") old.style.cssText = value;
    else old.setAttribute(name, value);
  }
  if (old.type === "range") old.value = fresh.getAttribute("value") ?? "";
  patchChildren(old, fresh);
}

/** Calls `then` once the next frame has been painted. @param {() => void} then */
export const afterPaint = (then) => requestAnimationFrame(() => setTimeout(then));

/** Calls `then` in a later task: once the page has nothing else to do, if the browser can tell. @param {() => void} then */
export const whenIdle = (then) =>
  /** @type {any} */ (globalThis).scheduler?.postTask(then, { priority: "background" }) ?? setTimeout(then);

/** Resolves once the next frame has been painted, and the page has nothing else to do. */
export const idleAfterPaint = () => new Promise((resolve) => afterPaint(() => whenIdle(() => resolve(null))));

/** @type {MediaQueryList | undefined} */
let reducedMotion;

/** Whether the device asks for reduced motion. */
export function still() {
  reducedMotion ??= matchMedia("(prefers-reduced-motion: reduce)");
  return reducedMotion.matches;
}
