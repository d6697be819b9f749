// Builds and updates elements. Text only ever becomes text nodes, so nothing from a rule file can be markup.

const SVG = "http://www.w3.org/2000/svg";

/** `h("button.primary", {disabled: true}, "Go")`. Attributes and children that are null or false are left out. */
export const h = (name, ...rest) => build((tag) => document.createElement(tag), name, rest);
export const svg = (name, ...rest) => build((tag) => document.createElementNS(SVG, tag), name, rest);

const isPresent = (value) => value !== null && value !== undefined && value !== false;

function build(create, name, rest) {
  const [tag, ...classes] = name.split(".");
  const element = create(tag || "div");
  const { style = {}, is = {}, ...attributes } = rest[0]?.constructor === Object ? rest.shift() : {};
  for (const each of [...classes, ...Object.keys(is).filter((key) => is[key])]) element.classList.add(each);
  for (const [key, value] of Object.entries(style)) element.style.setProperty(key, value);
  for (const [key, value] of Object.entries(attributes)) {
    if (isPresent(value)) element.setAttribute(key, value === true ? "" : value);
  }
  element.append(...rest.flat(Infinity).filter(isPresent));
  return element;
}

/** Make `parent` hold these children, keeping the elements that it has, and with them focus and scrolling. */
export function show(parent, ...children) {
  const wanted = children.flat().filter(isPresent);
  const present = [...parent.childNodes];
  present.slice(wanted.length).forEach((node) => node.remove());
  wanted.forEach((node, index) => (present[index] ? update(present[index], node) : parent.append(node)));
}

function update(old, fresh) {
  if (old.nodeName !== fresh.nodeName || old.dataset?.id !== fresh.dataset?.id) return old.replaceWith(fresh);
  if (old.nodeType === Node.TEXT_NODE) return old.data === fresh.data || old.replaceWith(fresh);
  const { value, checked } = fresh;
  if (!old.isEqualNode(fresh)) {
    for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of fresh.attributes) {
      if (old.getAttribute(name) === value) continue;
      // The content security policy forbids setting `style` as an attribute.
      if (name === "style") old.style.cssText = value;
      else old.setAttribute(name, value);
    }
    show(old, [...fresh.childNodes]);
  }
  if (old.matches("select, input:not([type=file])") && old.value !== value) old.value = value;
  if (old.type === "checkbox") old.checked = checked;
}

/** Messages put names in backticks. */
export const withCode = (text) => text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? h("code", part) : part));

export function glyph(path) {
  return svg("svg.glyph", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: path }));
}

/** A button that runs the screen's action of this name, with `value`. */
export function button(name, action, attributes, ...children) {
  return h(`button${name}`, { type: "button", "data-do": action, ...attributes }, ...children);
}

export function download(name, blob) {
  const link = h("a", { href: URL.createObjectURL(blob), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
