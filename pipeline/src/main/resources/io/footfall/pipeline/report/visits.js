import { byHour } from "./hours.js";
import { count, ratio } from "./measures.js";
import { overview } from "./overview.js";
import { pageName, ranking } from "./ranking.js";

const VISITORS = count("visitors", "Visitors", 0);
const SESSIONS = count("sessions", "Sessions", 1);
const ADDRESSES = count("addresses", "IP addresses", 2);
const CONSULTING = count("consulting_visitors", "Consulting", 3);
const RATE = ratio("consultation_rate", "Consultation rate", CONSULTING.of, VISITORS.of);
const AREA_CONSULTING = count("consulting_visitors", "Consulting", 1);
const AREA_RATE = ratio("consultation_rate", "Rate", AREA_CONSULTING.of, VISITORS.of);

export function visitPanels(view) {
  const share = ratio("share", "Share", VISITORS.of, () => VISITORS.of(view.entry.totals));
  const list = (name, dimension, card) =>
    ranking(view, {
      list: view.section.list(view.period, name),
      dimensions: [dimension],
      measures: [VISITORS, share],
      ...card,
    });
  const remark = "A visitor can use several, so shares can add up to over 100%.";
  return [
    ...overview(
      view,
      [VISITORS, SESSIONS, ADDRESSES, RATE],
      [VISITORS, SESSIONS, ADDRESSES, CONSULTING, RATE],
    ),
    list("area", "area", { id: "areas", title: "Areas", heading: "Area" }),
    list("from_url", "page", {
      id: "pages",
      title: "Top referring pages",
      heading: "Page",
      showName: pageName,
    }),
    list("origin_channel", "channel", {
      id: "channels",
      title: "Channels",
      heading: "Channel",
      remark,
    }),
    list("seo_source", "search_source", {
      id: "sources",
      title: "Search sources",
      heading: "Source",
      remark,
    }),
    byHour(view, {
      id: "rate-by-hour",
      title: "Consultation rate by hour",
      measure: RATE,
      details: [RATE, CONSULTING, VISITORS],
      remark: "Visitors who sent a message, out of all visitors of that hour.",
    }),
    list("area", "area", {
      id: "rate-by-area",
      title: "Consultation rate by area",
      heading: "Area",
      style: "teal",
      measures: [AREA_RATE, AREA_CONSULTING, VISITORS],
      remark: "In order of visitors.",
    }),
  ];
}
