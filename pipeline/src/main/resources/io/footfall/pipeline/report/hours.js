import { categoryAxis, chart, color, describePeriod, tooltip } from "./chart.js";
import { valueIn } from "./measures.js";
import { note, nothing, panel, periodRows } from "./panel.js";
import { Period } from "./period.js";
import { timeline } from "./timeline.js";

/** A cell for each hour of each day: visitors can't be added up into "all mornings". */
function heatmap(view, days, measure, details) {
  const hourAt = ([day, hour]) => new Period("hour", days[day].start + hour);
  const cells = days
    .flatMap((day, x) =>
      day.parts("hour").map((hour, y) => [x, y, valueIn(view.section.entry(hour), measure)]),
    )
    .filter((cell) => cell[2] !== null);
  if (cells.length === 0) {
    return nothing("Nothing in this period.");
  }
  // Quiet hours have extreme rates, which would leave the others all one colour.
  const sorted = cells.map((cell) => cell[2]).sort((a, b) => a - b);
  const min = sorted[Math.floor(sorted.length * 0.05)];
  const max = Math.max(sorted[Math.floor(sorted.length * 0.95)], min + 0.01);
  const option = {
    grid: { left: 4, right: 12, top: 8, bottom: 34, containLabel: true },
    xAxis: categoryAxis(
      days.map((day) => day.shortName),
      { axisLine: { show: false } },
    ),
    yAxis: categoryAxis(
      days[0].parts("hour").map((hour) => hour.shortName),
      {
        inverse: true,
        axisLine: { show: false },
        axisLabel: { color: color("muted"), interval: 2 },
      },
    ),
    visualMap: {
      min,
      max,
      orient: "horizontal",
      left: "center",
      bottom: 0,
      itemWidth: 8,
      hoverLink: false,
      text: [`≥ ${measure.show(max)}`, `${min > 0 ? "≤ " : ""}${measure.show(min)}`],
      textStyle: { color: color("muted") },
      inRange: { color: [color("heat-low"), color("heat-high")] },
    },
    tooltip: tooltip("item", ({ value }) => describePeriod(view.section, hourAt(value), details)),
    series: {
      type: "heatmap",
      data: cells,
      progressive: 0,
      itemStyle: { borderColor: color("card"), borderWidth: days.length > 31 ? 0 : 1.5 },
    },
  };
  const label = `${measure.label} in each hour of each day. The CSV has the figures.`;
  return chart({ role: "img", "aria-label": label }, option, (instance) =>
    instance.on("click", ({ value }) => view.open(hourAt(value))),
  );
}

/** A rate in each hour of the period or, for an hour, of its day. */
export function byHour(view, { measure, details, remark, ...card }) {
  const days = view.period.parts("day");
  const periods = days.flatMap((day) => day.parts("hour"));
  const loaded = days.filter((day) => view.section.entry(day));
  const shown = days.filter(
    (day) => day.start >= loaded[0]?.start && day.start <= loaded.at(-1)?.start,
  );
  return panel(
    view,
    { ...card, csv: () => periodRows(view.section, periods, details) },
    days.length === 1
      ? timeline(view, { id: card.id, periods, measure, details, asBars: true })
      : heatmap(view, shown, measure, details),
    note(remark),
  );
}
