import { downloadCsv } from "./csv.js";
import { element } from "./dom.js";
import { grainName } from "./period.js";

/** A card with a title. `csv` gives the rows of its download, headings first. */
export function panel(view, { id, title, csv, style = "" }, ...content) {
  const { section, period } = view;
  const file = [section.id, id, grainName(period.grain), period.text.slice(0, 13)]
    .join("-")
    .replace(" ", "T");
  const download = element(
    "button",
    {
      type: "button",
      class: "quiet csv",
      "aria-label": `Download CSV: ${title}`,
      onclick: () => downloadCsv(file, csv()),
    },
    "↓ CSV",
  );
  return element(
    "section",
    { id, class: `card ${style}`, "aria-label": title },
    element("div", { class: "heading" }, element("h2", {}, title), Boolean(csv) && download),
    ...content,
  );
}

export function note(...content) {
  return element("p", { class: "note" }, ...content);
}

export function nothing(text) {
  return element("p", { class: "nothing" }, text);
}

/** A CSV of some measures, with a row for each period that was loaded. */
export function periodRows(section, periods, measures) {
  const rows = periods
    .map((period) => [period, section.entry(period)])
    .filter(([, entry]) => entry)
    .map(([period, entry]) => [
      grainName(period.grain),
      period.text,
      ...measures.map((measure) => measure.of(entry.totals)),
      !entry.incomplete,
    ]);
  return [["grain", "period_start", ...measures.map((measure) => measure.id), "complete"], ...rows];
}
