// Building elements. Strings only ever become text nodes, so nothing from a file is read as markup.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes Those that are false or absent are left out.
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === true) element.setAttribute(name, "");
    else if (value || value === 0 || value === "") element.setAttribute(name, String(value));
  }
  for (const child of children) if (child) element.append(child);
  return element;
}

/**
 * A new HTML element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * Adds an SVG element to `parent`.
 * @param {SVGElement} parent
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function shape(parent, tag, attributes = {}, ...children) {
  const element = /** @type {SVGElement} */ (document.createElementNS(parent.namespaceURI, tag));
  return parent.appendChild(fill(element, attributes, children));
}

/**
 * The element with this id, which must be of this class.
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} kind
 */
export function byId(id, kind) {
  const element = document.getElementById(id);
  if (element instanceof kind) return element;
  throw new Error(`the page has no ${kind.name} named ${id}`);
}

/**
 * A small stone to stand in a line of text.
 * @param {"black" | "white"} color
 */
export function stoneIcon(color) {
  return html("span", { class: `icon ${color}`, role: "img", "aria-label": color });
}

/**
 * Scrolls a list just enough to show one of its items, and leaves the window where it is.
 * @param {Element} list
 * @param {Element} item
 */
export function reveal(list, item) {
  const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
  const margin = Math.min(40, (outer.height - inner.height) / 2);
  if (inner.top < outer.top + margin) list.scrollTop += inner.top - outer.top - margin;
  else if (inner.bottom > outer.bottom - margin) list.scrollTop += inner.bottom - outer.bottom + margin;
}

/**
 * What the program put into a self-contained page.
 * @returns {unknown}
 */
export function pageData() {
  return JSON.parse(byId("data", HTMLScriptElement).text);
}
