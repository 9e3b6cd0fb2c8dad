import { element } from "./dom.js";
import { valueIn } from "./measures.js";

const drawn = new Map();

/** Draws a chart once its element has a size, and again when that changes. */
const sizes = new ResizeObserver((changes) => {
  for (const { target } of changes) {
    drawn.get(target)?.();
  }
});

export function color(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** An element with a chart. `listen` is given the ECharts instance. */
export function chart(attributes, option, listen) {
  const node = element("div", { class: "chart", ...attributes });
  drawn.set(node, () => {
    const instance = echarts.init(node);
    const textStyle = { fontFamily: getComputedStyle(node).fontFamily };
    instance.setOption({ animation: false, textStyle, ...option });
    listen(instance);
    drawn.set(node, () => instance.resize());
  });
  sizes.observe(node);
  return node;
}

export function discardCharts() {
  sizes.disconnect();
  for (const node of drawn.keys()) {
    echarts.dispose(node);
  }
  drawn.clear();
}

export function categoryAxis(data, more = {}) {
  return {
    type: "category",
    data,
    axisTick: { show: false },
    axisLine: { lineStyle: { color: color("line") } },
    axisLabel: { color: color("muted"), margin: 10, hideOverlap: true },
    ...more,
  };
}

/** `describe` gives an element, because ECharts would read a string as HTML. */
export function tooltip(trigger, describe) {
  return {
    trigger,
    formatter: describe,
    confine: true,
    transitionDuration: 0,
    backgroundColor: color("card"),
    borderColor: color("line"),
    textStyle: { color: color("text"), fontSize: 13 },
    axisPointer: { lineStyle: { color: color("muted") } },
  };
}

export function describePeriod(section, period, measures) {
  const entry = section.entry(period);
  const lines = measures.map((measure) =>
    element(
      "div",
      {},
      `${measure.label}: `,
      element("b", {}, measure.show(valueIn(entry, measure))),
    ),
  );
  return element(
    "div",
    {},
    element("b", {}, period.name, entry?.incomplete && " (incomplete)", " "),
    entry ? lines : element("div", {}, "Not loaded"),
  );
}
