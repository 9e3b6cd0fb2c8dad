import { element, table, tableRow } from "./dom.js";
import { wholeNumber } from "./measures.js";
import { note, nothing, panel } from "./panel.js";

const ROWS_AT_FIRST = 10;

/** Pages mostly differ at their ends, so one that is too long loses its middle. */
export function pageName(url) {
  const [, head, tail] = url.replace(/^https:\/\/(?=.)/, "").match(/^(.*?)(\S{0,14})$/su);
  return [element("bdi", {}, head), element("bdi", { class: "tail" }, tail)];
}

function plainName(name) {
  return element("bdi", {}, name);
}

function memberName(names, showName) {
  const parts = names.map((name) => {
    if (name === null || name.trim() === "") {
      return element("i", {}, name === null ? "(not set)" : "(blank)");
    }
    return showName(name);
  });
  const title = names.join(" · ");
  return element(
    "span",
    { class: "name", title },
    parts.flatMap((part, i) => [i > 0 && " · ", part].flat()),
  );
}

/** Shows the first rows or all, with the longest bar among them at full width. */
function expander(list, lengths) {
  const rows = [...list.tBodies[0].rows];
  const button = element("button", {
    type: "button",
    class: "quiet",
    hidden: rows.length <= ROWS_AT_FIRST,
  });
  const show = (all) => {
    for (const row of rows.slice(ROWS_AT_FIRST)) {
      row.hidden = !all;
    }
    list.style.setProperty(
      "--longest",
      Math.max(...(all ? lengths : lengths.slice(0, ROWS_AT_FIRST))) || 1,
    );
    button.textContent = all ? "Show fewer" : `Show ${rows.length}`;
    button.setAttribute("aria-expanded", all);
    button.onclick = () => show(!all);
  };
  show(false);
  return button;
}

/**
 * A list of members with a bar for the first measure.
 *
 * `dimensions` are the CSV's names for a member's columns, and `heading` is the table's.
 */
export function ranking(
  view,
  { list, heading, dimensions, measures, remark = "", showName = plainName, ...card },
) {
  if (!list) {
    return panel(
      view,
      card,
      nothing("This list is left out to keep the file small. A longer or later period has it."),
    );
  }
  const { members, of } = list;
  if (members.length === 0) {
    return panel(view, card, nothing("Nothing in this period."));
  }
  const lengths = members.map(({ figures }) => measures[0].of(figures) ?? 0);

  const rows = members.map(({ names, figures }, i) => {
    const bar = element("span", { class: "bar", style: `--length: ${lengths[i]}` });
    return tableRow(
      [bar, memberName(names, showName)],
      measures.map((measure) => measure.show(measure.of(figures))),
    );
  });
  const csv = () => [
    [...dimensions, ...measures.map((measure) => measure.id)],
    ...members.map(({ names, figures }) => [
      ...names,
      ...measures.map((measure) => measure.of(figures)),
    ]),
  ];
  const cut = of > members.length ? `Cut to the top ${members.length} of ${wholeNumber(of)}. ` : "";
  const shown = table(
    { class: "ranking", style: `--measures: ${measures.length}` },
    [heading, ...measures.map((measure) => measure.label)],
    rows,
  );
  return panel(
    view,
    { ...card, csv },
    element("div", { class: "scrolling" }, shown),
    note(element("span", {}, cut, remark), expander(shown, lengths)),
  );
}
