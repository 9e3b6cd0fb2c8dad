import { categoryAxis, chart, color, describePeriod, tooltip } from "./chart.js";
import { element } from "./dom.js";
import { valueIn } from "./measures.js";

function lineSeries(data, style) {
  const fade = new echarts.graphic.LinearGradient(0, 0, 0, 1, [
    { offset: 0, color: color("accent") },
    { offset: 1, color: `${color("accent")}00` },
  ]);
  return {
    type: "line",
    data,
    symbol: "circle",
    symbolSize: 5,
    showAllSymbol: true,
    color: color("accent"),
    lineStyle: { width: 2, type: style },
    areaStyle: { color: fade, opacity: style === "solid" ? 0.22 : 0.08 },
    emphasis: { disabled: true },
  };
}

/** A line is dashed where it touches an incomplete period. A chosen period is a bar among bars. */
function timelineSeries(view, periods, measure, asBars) {
  const entries = periods.map((period) => view.section.entry(period));
  const values = entries.map((entry) => valueIn(entry, measure));
  const chosen = periods.findIndex((period) => period.equals(view.period));
  if (asBars || chosen >= 0) {
    const data = values.map((value, i) => ({
      value,
      itemStyle: { opacity: (chosen < 0 ? !entries[i]?.incomplete : i === chosen) ? 0.9 : 0.3 },
    }));
    return [
      {
        type: "bar",
        data,
        color: color("accent"),
        barMaxWidth: 40,
        itemStyle: { borderRadius: [3, 3, 0, 0] },
      },
    ];
  }
  const touches = (i) => [i - 1, i, i + 1].some((near) => entries[near]?.incomplete);
  return [
    lineSeries(
      values.map((value, i) => (entries[i]?.incomplete ? null : value)),
      "solid",
    ),
    lineSeries(
      values.map((value, i) => (touches(i) ? value : null)),
      "dashed",
    ),
  ];
}

/** A measure over some periods. A click opens a period, and so do the arrow keys and Enter. */
export function timeline(view, { id, periods, measure, details = [measure], asBars = false }) {
  const describe = (index) => describePeriod(view.section, periods[index], details);
  const series = timelineSeries(view, periods, measure, asBars);
  const option = {
    grid: { left: 4, right: 20, top: 16, bottom: 4, containLabel: true },
    xAxis: categoryAxis(
      periods.map((period) => period.shortName),
      { boundaryGap: series[0].type === "bar" },
    ),
    yAxis: {
      minInterval: measure.isRatio ? 0 : 1,
      splitNumber: 4,
      axisLabel: { color: color("muted"), formatter: measure.tick },
      splitLine: { lineStyle: { color: color("line") } },
    },
    tooltip: tooltip("axis", ([point]) => describe(point.dataIndex)),
    series,
  };
  const spoken = element("div", { class: "unseen", "aria-live": "polite" });
  const label = `${measure.label}. The arrow keys choose a period, and Enter opens it.`;
  const attributes = { id: `${id}-chart`, tabindex: 0, role: "application", "aria-label": label };
  let cursor = -1;

  const node = chart(attributes, option, (instance) => {
    const indexAt = ({ offsetX, offsetY }) =>
      instance.containPixel("grid", [offsetX, offsetY])
        ? instance.convertFromPixel("grid", [offsetX, offsetY])[0]
        : -1;
    const canvas = instance.getZr();
    canvas.on("click", (event) => view.open(periods[indexAt(event)]));
    canvas.on("mousemove", (event) =>
      canvas.setCursorStyle(indexAt(event) < 0 ? "default" : "pointer"),
    );
    node.addEventListener("blur", () => instance.dispatchAction({ type: "hideTip" }));
    node.addEventListener("keydown", (event) => {
      const last = periods.length - 1;
      const next = { ArrowLeft: cursor - 1, ArrowRight: cursor + 1, Home: 0, End: last }[event.key];
      if (event.key === "Enter") {
        view.open(periods[cursor]);
      } else if (next !== undefined && !event.altKey) {
        event.preventDefault();
        cursor = Math.max(0, Math.min(last, next));
        const x = instance.convertToPixel({ xAxisIndex: 0 }, cursor);
        instance.dispatchAction({ type: "showTip", x, y: instance.getHeight() / 2 });
        spoken.replaceChildren(describe(cursor));
      }
    });
  });
  return [node, spoken];
}
