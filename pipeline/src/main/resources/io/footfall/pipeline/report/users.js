import { count, ratio } from "./measures.js";
import { overview } from "./overview.js";
import { ranking } from "./ranking.js";
import { View } from "./view.js";

const ACTIVE = count("active_users", "Active users", 0);
const NEW = count("new_users", "New users", 1);
// A day without events has no row, which says nothing of the running total.
const TOTAL = { ...count("total_users", "Total users", 2), of: (figures) => figures[2] ?? null };
const DEPTHS = ["1", "2", "3", "4", "5–9", "10–29", "30–59", "60 or more"];

/** View depth is counted per day, and days don't add up. So a longer period shows its last day. */
function viewDepth(view) {
  const { section, period } = view;
  const depthOf = (day) => section.entry(day) && section.list(day, "depth");
  const day = period.parts("day").findLast((each) => depthOf(each)?.of > 0);
  const kpi = (name) =>
    depthOf(day).members.find(({ names }) => names[0] === `view_depth_of_${name}`)?.figures ?? [];
  const members = day
    ? DEPTHS.map((depth, i) => ({ names: [depth], figures: [kpi("user")[i], kpi("session")[i]] }))
    : [];
  const isLeftOut =
    !day && period.parts("day").some((each) => section.entry(each) && !depthOf(each));
  const counted =
    period.grain === "day" ? "" : "It is counted per day, so this is the period's last. ";
  return ranking(day ? new View(section, day) : view, {
    id: "depth",
    title: day ? `View depth on ${day.name}` : "View depth",
    style: "wide teal",
    list: isLeftOut ? undefined : { of: members.length, members },
    heading: "Page views",
    dimensions: ["page_views"],
    measures: [count("users", "Users", 0), count("sessions", "Sessions", 1)],
    remark: `${counted}A user counts once on each platform.`,
  });
}

export function userPanels(view) {
  const measures = [
    { ...ACTIVE, label: "Active" },
    { ...NEW, label: "New" },
    ratio("share", "Share", ACTIVE.of, () => ACTIVE.of(view.entry.totals)),
  ];
  const list = (name, card) =>
    ranking(view, {
      list: view.section.list(view.period, name),
      dimensions: [name],
      measures,
      remark: "Shares are of all active users, and one can use several.",
      ...card,
    });
  return [
    ...overview(view, [ACTIVE, NEW, TOTAL]),
    list("platform", { id: "platforms", title: "Platforms", heading: "Platform" }),
    list("browser", { id: "browsers", title: "Browsers", heading: "Browser" }),
    viewDepth(view),
  ];
}
