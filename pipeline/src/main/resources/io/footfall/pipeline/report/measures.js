// A measure reads one value from a row of figures, and knows how to show it. Null is "no value".

const WHOLE = new Intl.NumberFormat("en-US");
const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumFractionDigits: 1 });

export function wholeNumber(value) {
  return value === null ? "–" : WHOLE.format(value);
}

export function percent(value) {
  return value === null ? "–" : `${(100 * value).toFixed(1)}%`;
}

export function count(id, label, index) {
  return {
    id,
    label,
    of: (figures) => figures[index] ?? 0,
    show: wholeNumber,
    tick: (value) => COMPACT.format(value),
  };
}

export function ratio(id, label, part, whole) {
  return {
    id,
    label,
    isRatio: true,
    of: (figures) => (whole(figures) > 0 ? part(figures) / whole(figures) : null),
    show: percent,
    tick: (value) => `${Number((100 * value).toFixed(1))}%`,
  };
}

/** A measure's value in a period's entry, which is undefined where nothing was loaded. */
export function valueIn(entry, measure) {
  return entry ? measure.of(entry.totals) : null;
}
