// Describing elements, and bringing the document in line with a description. An element that is described again stays
// the same element, and so keeps its focus, selection and scroll position. Text only ever becomes text nodes.

/**
 * @typedef {{ [E in keyof HTMLElementEventMap as `on${E}`]?: (event: HTMLElementEventMap[E]) => unknown }} Handlers
 * @typedef {object} Special
 * @property {string} [key] Tells it from its siblings, if their places may change.
 * @property {string} [value]
 * @property {boolean} [steady] Leaves what it holds alone while the user has text of it selected.
 * @property {boolean} [checked]
 * @property {Record<string, string>} [style]
 * @property {(element: HTMLElement) => void} [after] Called once the whole document is up to date.
 * @typedef {Handlers & Special & Record<string, unknown>} Props
 * @typedef {{ tag: string, props: Props, children: Child[] }} Description
 * @typedef {Description | string | number | false | null | undefined | Children} Child
 * @typedef {Child[]} Children
 */

const SPECIAL = new Set(["key", "value", "steady", "checked", "style", "after"]);
const SVG = new Set(["svg", "path"]);

/** @type {WeakMap<Node, { key: string, props: Props }>} */
const drawn = new WeakMap();

/**
 * @param {string} selector A tag and its classes, such as `span.chip.quiet`.
 * @param {Props} [props]
 * @param {Children} children
 * @returns {Description}
 */
export function h(selector, props = {}, ...children) {
  const [tag = "div", ...classes] = selector.split(".");
  const all = { ...props, class: [...classes, props.class].filter(Boolean).join(" ") || null };
  // A button that is truly disabled loses the focus.
  const off = props.disabled ? { disabled: null, "aria-disabled": true, onclick: undefined } : {};
  return { tag, props: { ...all, ...off }, children };
}

/**
 * @param {Element} parent
 * @param {Children} children
 */
export function render(parent, children) {
  /** @type {(() => void)[]} */
  const afterwards = [];
  patchChildren(parent, children, afterwards);
  for (const call of afterwards) call();
}

/**
 * A child without a key is known by its place, counting those that are left out.
 * @param {Children} children
 * @param {string} path
 * @returns {[string, Description | string][]}
 */
function keyed(children, path = "") {
  return children.flatMap((child, place) => {
    if (Array.isArray(child)) return keyed(child, `${path}${place}.`);
    if (child === false || child === null || child === undefined || child === "") return [];
    if (typeof child !== "object") return [[`${path}${place}`, String(child)]];
    return [[`${path}${child.props.key ?? place} ${child.tag}`, child]];
  });
}

/**
 * @param {Element} parent
 * @param {Children} children
 * @param {(() => void)[]} afterwards
 */
function patchChildren(parent, children, afterwards) {
  const wanted = new Map(keyed(children));
  /** @type {Map<string, ChildNode>} */
  const kept = new Map();
  // What has gone goes first, so that what stays is not moved: moving an element takes its focus away.
  for (const node of [...parent.childNodes]) {
    const key = drawn.get(node)?.key;
    if (key !== undefined && wanted.has(key)) kept.set(key, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [key, child] of wanted) {
    const node = kept.get(key) ?? create(child);
    if (node === next) next = node.nextSibling;
    else parent.insertBefore(node, next);

    if (typeof child !== "string") patch(/** @type {HTMLElement} */ (node), child, afterwards);
    else if (node.nodeValue !== child) node.nodeValue = child;
    drawn.set(node, { key, props: typeof child === "string" ? {} : child.props });
  }
}

/**
 * @param {Description | string} child
 * @returns {ChildNode}
 */
function create(child) {
  if (typeof child === "string") return document.createTextNode(child);
  if (SVG.has(child.tag)) return document.createElementNS("http://www.w3.org/2000/svg", child.tag);
  return document.createElement(child.tag);
}

/**
 * @param {HTMLElement} element
 * @param {Description} description
 * @param {(() => void)[]} afterwards
 */
function patch(element, { props, children }, afterwards) {
  const before = drawn.get(element)?.props ?? {};
  for (const name of Object.keys({ ...before, ...props })) {
    const value = props[name];
    if (SPECIAL.has(name) || value === before[name]) continue;
    if (name.startsWith("on")) Reflect.set(element, name, value ?? null);
    else if (name.startsWith("aria-") && typeof value === "boolean") element.setAttribute(name, String(value));
    else if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  for (const name of Object.keys({ ...before.style, ...props.style })) {
    element.style.setProperty(name, props.style?.[name] ?? null);
  }
  if (!(props.steady && isSelected(element))) patchChildren(element, children, afterwards);

  const input = /** @type {HTMLInputElement} */ (element);
  if (props.value !== undefined && input.value !== props.value) setValue(input, props.value);
  if (props.checked !== undefined) input.checked = props.checked;
  if (props.after) afterwards.push(() => props.after?.(element));
}

/** @param {HTMLElement} element */
function isSelected(element) {
  const selection = getSelection();
  return element.matches(":active") || (selection?.isCollapsed === false && selection.containsNode(element, true));
}

/**
 * In a box with the focus, the next key replaces the new text.
 * @param {HTMLInputElement} input
 * @param {string} value
 */
function setValue(input, value) {
  input.value = value;
  if (input.matches("[type=text]:focus")) input.select();
}

/**
 * The control that an event came from.
 * @param {Event} event
 */
export function control(event) {
  return /** @type {HTMLInputElement} */ (event.currentTarget);
}
