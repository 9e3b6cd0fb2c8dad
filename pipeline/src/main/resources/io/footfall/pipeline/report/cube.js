import { count } from "./measures.js";
import { overview } from "./overview.js";
import { ranking } from "./ranking.js";

/** A cube has totals only if one of its groupings is by nothing. */
export function cubePanels(view) {
  const { section, period } = view;
  const measures = section.measures.map((name, index) =>
    count(name, name === "row_count" ? "rows" : name, index),
  );
  const groupings = section.groupings.filter((dimensions) => dimensions.length > 0);
  const lists = groupings.map((dimensions, index) =>
    ranking(view, {
      id: `by-${dimensions.join("-")}`,
      title: `By ${dimensions.join(" and ")}`,
      style:
        measures.length > 3 || (index === groupings.length - 1 && index % 2 === 0) ? "wide" : "",
      list: section.list(period, dimensions.join(","), dimensions.length),
      heading: dimensions.join(" · "),
      dimensions,
      measures,
    }),
  );
  return groupings.length < section.groupings.length
    ? [...overview(view, measures), ...lists]
    : lists;
}
