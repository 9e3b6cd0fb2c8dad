import { element, table, tableRow } from "./dom.js";
import { percent, valueIn } from "./measures.js";
import { panel, periodRows } from "./panel.js";
import { grainName } from "./period.js";
import { timeline } from "./timeline.js";

/** A count changes by a share of itself, and a rate by percentage points. */
function change(view, measure) {
  const period = view.period.plus(-1);
  const entry = view.section.entry(period);
  const name = `${grainName(period.grain) === "week" ? "week of " : ""}${period.shortName}`;
  const [before, now] = [valueIn(entry, measure), valueIn(view.entry, measure)];
  if (before === null || now === null) {
    return [`No figure for ${name}`];
  }
  const earlier = `${name}${entry.incomplete ? " (incomplete)" : ""}`;
  // Part of a period has fewer of everything than a whole one, which is no change in the traffic.
  if (!measure.isRatio && (view.entry.incomplete || entry.incomplete)) {
    return [`${earlier}: ${measure.show(before)}`];
  }
  const against = `vs ${earlier}`;
  if (now === before) {
    return [`No change ${against}`];
  }
  const points = `${(100 * Math.abs(now - before)).toFixed(1)} pt`;
  const share = before === 0 ? "from 0" : percent(Math.abs(now - before) / before);
  const [style, arrow] = now > before ? ["up", "↑"] : ["down", "↓"];
  const title = `${period.name}: ${measure.show(before)}`;
  return [
    element("b", { class: style, title }, `${arrow} ${measure.isRatio ? points : share}`),
    ` ${against}`,
  ];
}

function headline(view, measures, exported) {
  const tiles = measures.map((measure) =>
    element(
      "a",
      {
        id: `tile-${measure.id}`,
        class: "tile",
        href: view.address({ measure: encodeURIComponent(measure.id) }),
        "aria-current": measure === view.chosen(measures),
      },
      element("span", { class: "label" }, measure.label),
      element("span", { class: "value" }, measure.show(valueIn(view.entry, measure))),
      element("span", { class: "change" }, change(view, measure)),
    ),
  );
  const csv = () => periodRows(view.section, [view.period.plus(-1), view.period], exported);
  return panel(
    view,
    { id: "headline", title: "Headline", style: "wide", csv },
    element("div", { class: "tiles" }, tiles),
  );
}

function trend(view, measures, exported) {
  const { section } = view;
  const periods = section.trendOf(view.period);
  const measure = view.chosen(measures);
  const rows = periods
    .filter((period) => section.entry(period))
    .map((period) => {
      const entry = section.entry(period);
      const link = element("a", { href: view.address({ period }) }, period.name);
      return tableRow(
        [link, entry.incomplete && " (incomplete)"],
        measures.map((each) => each.show(valueIn(entry, each))),
      );
    });
  return panel(
    view,
    {
      id: "trend",
      title: `${measure.label} by ${grainName(periods[0].grain)}`,
      style: "wide",
      csv: () => periodRows(section, periods, exported),
    },
    timeline(view, { id: "trend", periods, measure }),
    element(
      "details",
      {},
      element("summary", {}, "Show as a table"),
      table({}, ["Period", ...measures.map((each) => each.label)], rows),
    ),
  );
}

/** The totals against the period before, and over time. Their CSVs hold the `exported` measures. */
export function overview(view, measures, exported = measures) {
  return [headline(view, measures, exported), trend(view, measures, exported)];
}
