// Making elements, and scrolling to them. Text reaches the page only as text nodes, never as markup.

/** @typedef {Node | string | null | undefined | false} Child An empty one stands for a part left out. */

/** @param {Child[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.filter(Boolean));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} attributes @param {Child[]} children
 */
export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...present(children));
  return node;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...present(children));
}

/**
 * An element of a picture.
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag @param {Record<string, string>} attributes
 */
export function drawing(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  return node;
}

/** A picture that is silent to a screen reader. @param {string} outline a path in a square of 24 */
export function icon(outline) {
  const picture = drawing("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" });
  picture.append(drawing("path", { d: outline }));
  return picture;
}

/** "1 card", "2 cards". @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * What scrolls an element, and the band of the window in which it shows things, less its `scroll-padding`.
 * @param {Element} node
 */
export function viewportOf(node) {
  const page = document.documentElement;
  let scroller = node.parentElement ?? page;
  while (scroller !== page && !/auto|scroll/.test(getComputedStyle(scroller).overflowY)) {
    scroller = scroller.parentElement ?? page;
  }
  const style = getComputedStyle(scroller);
  const box = scroller === page ? { top: 0, bottom: page.clientHeight } : scroller.getBoundingClientRect();
  const top = box.top + (parseFloat(style.scrollPaddingTop) || 0);
  const bottom = box.bottom - (parseFloat(style.scrollPaddingBottom) || 0);
  return { scroller, top, bottom };
}

/**
 * Scrolls no further than it takes to show an element, or its top if it is too tall. Unlike `scrollIntoView`, it
 * moves only the nearest thing that scrolls.
 * @param {Element} node
 * @param {{above?: number, below?: number}} [room] pixels to leave clear
 */
export function reveal(node, { above = 0, below = 0 } = {}) {
  const { scroller, top, bottom } = viewportOf(node);
  const box = node.getBoundingClientRect();
  scroller.scrollTop += Math.min(box.top - above - top, Math.max(0, box.bottom + below - bottom));
}
