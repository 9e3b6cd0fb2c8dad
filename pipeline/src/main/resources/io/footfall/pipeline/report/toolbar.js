import { element } from "./dom.js";
import { GRAINS, grainName, Period } from "./period.js";

/** Links to the periods that hold this one. */
function crumbs(view) {
  const { section, period } = view;
  const links = ["year", "quarter", "month", "day"]
    .filter((grain) => GRAINS.indexOf(grain) < GRAINS.indexOf(period.grain))
    .map((grain) => Period.at(grain, period.start))
    .filter((outer) => section.entry(outer))
    .map((outer) => element("a", { href: view.address({ period: outer }) }, outer.shortName));
  return element("nav", { class: "crumbs", "aria-label": "Longer periods" }, links);
}

function grainPicker(view) {
  const links = view.section.grains.map((grain) => {
    const name = grainName(grain);
    const isChosen = grain === view.period.grain;
    const period = isChosen ? view.period : view.section.latest(grain, view.period.end);
    const attributes = {
      id: `grain-${name}`,
      href: view.address({ period }),
      "aria-current": isChosen,
    };
    return element("a", attributes, name[0].toUpperCase() + name.slice(1));
  });
  return element("nav", { class: "control", "aria-label": "Grain" }, links);
}

function periodPicker(view) {
  const { section, period } = view;
  const stored = section.periods(period.grain);
  // A year has too many hours for one list.
  const offered =
    period.grain === "hour"
      ? Period.at("day", period.start)
          .parts("hour")
          .filter((hour) => section.entry(hour))
      : stored;
  const options = offered.map((each) =>
    element("option", { selected: each.equals(period) }, each.name),
  );
  const onchange = (event) => view.open(offered[event.target.selectedIndex]);
  const step = (id, label, sign, to) =>
    element(
      "button",
      {
        id,
        type: "button",
        "aria-label": label,
        "aria-disabled": !to,
        onclick: () => view.open(to),
      },
      sign,
    );
  return element(
    "div",
    { class: "control" },
    step(
      "earlier",
      "Earlier period",
      "‹",
      stored.findLast((each) => each.start < period.start),
    ),
    element("select", { id: "period", "aria-label": "Period", onchange }, options),
    step(
      "later",
      "Later period",
      "›",
      stored.find((each) => each.start > period.start),
    ),
  );
}

export function toolbar(view) {
  const title = "Some of this period was not loaded, or was loaded before it ended.";
  return element(
    "div",
    { class: "toolbar" },
    element(
      "div",
      { class: "title" },
      crumbs(view),
      element("h1", {}, view.period.name),
      view.entry.incomplete && element("span", { class: "badge", title }, "Incomplete"),
    ),
    grainPicker(view),
    periodPicker(view),
  );
}
