/**
 * The only way in which markup from Python reaches the page. A reader's code can make the worker
 * send anything, so nothing passes that could run a script or name an address.
 */

import allowed from "./allowed.json" with { type: "json" };

const HTML = "http://www.w3.org/1999/xhtml";
const LOOKAHEAD = 6;
const words = (text: string) => new Set(text.split(" "));
const HTML_TAGS = words(allowed.html), SVG_TAGS = words(allowed.svg);
const DROPPED = words(allowed.dropped), ATTRIBUTES = words(allowed.attributes);
const CHECKS = new Map(
  Object.entries(allowed.checked)
    .flatMap(([names, rule]) => names.split(" ").map((name) => [name, new RegExp(rule)])),
);

export function setAttribute(element: Element, name: string, value: string | null) {
  const passes = value !== null && (ATTRIBUTES.has(name) || CHECKS.get(name)?.test(value));
  if (passes) element.setAttribute(name, value);
  else element.removeAttribute(name);
}

/** Make `target` show `markup`, reusing its elements so that focus and touches survive. */
export function morph(target: Node, markup: string) {
  const inert = document.createElement("template");
  inert.innerHTML = markup;
  patchChildren(target, inert.content);
}

export function sanitised(markup: string): DocumentFragment {
  const fragment = new DocumentFragment();
  morph(fragment, markup);
  return fragment;
}

function patchChildren(target: Node, source: Node) {
  let old = target.firstChild;
  for (let wanted = source.firstChild; wanted; wanted = wanted.nextSibling) {
    // An edit adds or drops a few marks; the rest should stay put rather than all shift by one.
    const twin = nearTwin(wanted, old);
    const reusable = old?.nodeName === wanted.nodeName && !twin && !nearTwin(old, wanted);
    const node = twin ?? (reusable ? old : blank(wanted));
    if (!node) {
      // An element that is not allowed, such as a link, gives way to what it holds.
      if (!DROPPED.has((wanted as Element).localName)) wanted.after(...wanted.childNodes);
      continue;
    }
    if (node === old) old = node.nextSibling;
    else target.insertBefore(node, old);
    if (twin) continue;
    if (node.nodeType === Node.TEXT_NODE) node.nodeValue = wanted.nodeValue;
    else patchElement(node as Element, wanted as Element);
  }
  while (old) {
    const next = old.nextSibling;
    old.remove();
    old = next;
  }
}

function nearTwin(node: Node, from: ChildNode | null): ChildNode | undefined {
  for (let left = LOOKAHEAD; from && left--; from = from.nextSibling) {
    if (from.isEqualNode(node)) return from;
  }
}

function blank(like: Node): ChildNode | null {
  if (like.nodeType === Node.TEXT_NODE) return document.createTextNode("");
  const { namespaceURI, localName } = like as Element;
  const allowed = (namespaceURI === HTML ? HTML_TAGS : SVG_TAGS).has(localName);
  return allowed ? document.createElementNS(namespaceURI, localName) : null;
}

function patchElement(element: Element, wanted: Element) {
  for (const name of element.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) element.removeAttribute(name);
  }
  for (const name of wanted.getAttributeNames()) {
    const value = wanted.getAttribute(name);
    if (element.getAttribute(name) !== value) setAttribute(element, name, value);
  }
  patchChildren(element, wanted);
}
