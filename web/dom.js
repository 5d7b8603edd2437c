// Builds elements, and makes the page match them. Text only ever becomes text nodes, so names from
// a record are never markup.

const EVENTS = /** @type {const} */ (["click", "change", "submit", "keydown", "mousedown"]);

/**
 * A child that is left out becomes empty text, so that the others keep their places for `patch`.
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes A function is a listener for one of EVENTS.
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") Object.assign(element, { [`on${name}`]: value });
    else if (value !== false) element.setAttribute(name, String(value));
  }
  for (const child of children) element.append(child || "");
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Changes only what differs, so that the focus, the scrolling, half-typed text and opened
 * details stay.
 * @param {ChildNode} shown
 * @param {ChildNode} fresh It is used up.
 */
export function patch(shown, fresh) {
  if (shown.nodeName !== fresh.nodeName) return shown.replaceWith(fresh);
  if (!(shown instanceof Element && fresh instanceof Element)) {
    if (shown.nodeValue !== fresh.nodeValue) shown.nodeValue = fresh.nodeValue;
    return;
  }
  if (shown.id !== fresh.id) return shown.replaceWith(fresh);
  if (shown instanceof HTMLInputElement && fresh instanceof HTMLInputElement) {
    shown.checked = fresh.checked;
    if (shown.defaultValue !== fresh.defaultValue) shown.value = fresh.defaultValue;
  }
  const chosen = fresh instanceof HTMLSelectElement ? fresh.value : undefined;
  for (const name of shown.getAttributeNames())
    if (!fresh.hasAttribute(name) && name !== "open") shown.removeAttribute(name);
  for (const { name, value } of fresh.attributes)
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  for (const name of EVENTS) Reflect.set(shown, `on${name}`, Reflect.get(fresh, `on${name}`));
  const [old, wanted] = [[...shown.childNodes], [...fresh.childNodes]];
  for (const [at, child] of wanted.entries()) {
    if (at < old.length) patch(old[at], child);
    else shown.append(child);
  }
  for (const child of old.slice(wanted.length)) child.remove();
  if (shown instanceof HTMLSelectElement && chosen !== undefined && shown.value !== chosen)
    shown.value = chosen;
}

/** @param {Child[]} parts */
export const note = (...parts) => html("p", { class: "note" }, ...parts);

/** @param {Child[]} parts */
export const row = (...parts) => html("div", { class: "row" }, ...parts);

/** @type {(text: string, click: () => void, attributes?: Attributes) => HTMLElement} */
export const button = (text, click, attributes = {}) =>
  html("button", { type: "button", click, ...attributes }, text);

/** @type {(id: string, text: string, checked: boolean, set: (on: boolean) => void) => HTMLElement} */
export function checkbox(id, text, checked, set) {
  const change = () => set(!checked);
  return html("label", {}, html("input", { id, type: "checkbox", checked, change }), ` ${text}`);
}

/**
 * @template {string | number} V
 * @param {string} id
 * @param {string} text
 * @param {[V, string][]} options Each value with its words.
 * @param {V} chosen
 * @param {(value: V) => void} set
 */
export function choice(id, text, options, chosen, set) {
  /** @param {Event} event */
  const change = ({ target }) => {
    if (target instanceof HTMLSelectElement) set(options[target.selectedIndex][0]);
  };
  const each = options.map(([value, words]) =>
    html("option", { value, selected: value === chosen }, words),
  );
  return html("label", {}, html("span", {}, `${text} `), html("select", { id, change }, ...each));
}

/**
 * @param {string[]} names
 * @param {Child[][]} rows
 */
export function table(names, rows) {
  const head = html("tr", {}, ...names.map((name) => html("th", {}, name)));
  const body = rows.map((row) => html("tr", {}, ...row.map((cell) => html("td", {}, cell))));
  return html("table", {}, html("thead", {}, head), html("tbody", {}, ...body));
}
