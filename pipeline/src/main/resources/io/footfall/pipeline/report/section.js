import { GRAINS, Period } from "./period.js";

const NO_TRAFFIC = { totals: [], lists: {} };

/** One job's figures, as PageData.java writes them. */
export class Section {
  #periods;
  #names;

  constructor({ periods, ...heading }, names) {
    Object.assign(this, heading);
    this.id = this.kind === "cube" ? `cube-${this.name}` : this.kind;
    this.grains = GRAINS.filter((grain) => grain in periods);
    this.#periods = periods;
    this.#names = names;
  }

  /** A period's `totals`, `lists` and `incomplete`, or undefined if it was not loaded. */
  entry(period) {
    const stored = this.#periods[period.grain]?.[period.start];
    if (stored || period.grain !== "hour" || !this.grains.includes("hour")) {
      return stored;
    }
    // An hour has no rows of its own to say that it was quiet, but the period around it can.
    const outer = this.grains.at(-2);
    const around = outer && this.entry(Period.at(outer, period.start));
    return around && !around.incomplete ? NO_TRAFFIC : undefined;
  }

  /** The top members of a list, and how many it has. Undefined if the file leaves it out. */
  list(period, name, dimensions = 1) {
    const { lists } = this.entry(period);
    if (!lists) {
      return undefined;
    }
    const { of, top } = lists[name] ?? { of: 0, top: [] };
    const members = top.map((row) => ({
      names: row.slice(0, dimensions).map((index) => this.#names[index]),
      figures: row.slice(dimensions),
    }));
    return { of, members };
  }

  /** The stored periods of a grain, in order. */
  periods(grain) {
    return Object.keys(this.#periods[grain] ?? {})
      .map((start) => new Period(grain, Number(start)))
      .sort((a, b) => a.start - b.start);
  }

  /** The last period of a grain that starts before an hour, or else the first. */
  latest(grain, before = Number.POSITIVE_INFINITY) {
    const periods = this.periods(grain);
    return periods.findLast((period) => period.start < before) ?? periods[0];
  }

  /** The period to show for one that is asked for, which this section may lack. */
  nearest(period) {
    if (period && this.entry(period)) {
      return period;
    }
    const wanted = period?.grain === "hour" ? ["hour", "day"] : [period?.grain];
    const grain = [...wanted, "month", ...this.grains].find((each) => this.grains.includes(each));
    return this.latest(grain, period?.end);
  }

  /** What a trend shows: a period's parts or, if it has none, the period among its neighbours. */
  trendOf(period) {
    const finer = this.grains.slice(this.grains.indexOf(period.grain) + 1);
    const grain = ["month", "day", "hour"].find((each) => finer.includes(each)) ?? finer[0];
    if (grain) {
      return period.parts(grain);
    }
    const around = { hour: "day", day: "month" }[period.grain] ?? "year";
    return period.grain === "year"
      ? this.periods("year")
      : Period.at(around, period.start).parts(period.grain);
  }
}
