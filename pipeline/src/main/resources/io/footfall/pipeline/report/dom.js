/**
 * Makes an element. Strings become text nodes and the page sets no HTML, so a name stays text.
 * Attributes and children that are undefined or false are left out; `onclick` and the like listen.
 */
export function element(tag, attributes, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) {
      node.addEventListener(name.slice(2), value);
    } else if (value !== undefined && value !== false) {
      node.setAttribute(name, value);
    }
  }
  node.append(...children.flat().filter((child) => child !== undefined && child !== false));
  return node;
}

/** A table with a row of headings. */
export function table(attributes, headings, rows) {
  const cells = headings.map((heading) => element("th", { scope: "col" }, heading));
  return element(
    "table",
    attributes,
    element("thead", {}, element("tr", {}, cells)),
    element("tbody", {}, rows),
  );
}

export function tableRow(heading, cells) {
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, heading),
    cells.map((cell) => element("td", {}, cell)),
  );
}
