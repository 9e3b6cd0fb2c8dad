const HOUR_MS = 3_600_000;
const MONTHS_IN = { month: 1, quarter: 3, year: 12 };
const HOURS_IN = { hour: 1, day: 24, week: 168, sunday_week: 168 };
const MONTH_NAMES =
  "January February March April May June July August September October November December".split(
    " ",
  );
const DAY_NAMES = "Sun Mon Tue Wed Thu Fri Sat".split(" ");

/** From the longest. A week is an ISO week, unless it starts on Sunday. */
export const GRAINS = ["year", "quarter", "month", "week", "sunday_week", "day", "hour"];

export function grainName(grain) {
  return grain.replace("sunday_", "");
}

/**
 * `start` is in hours since 1970 on the site's wall clock. Dates are read as UTC throughout, so the
 * reader's own time zone changes nothing.
 */
export class Period {
  constructor(grain, start) {
    this.grain = grain;
    this.start = start;
    this.date = new Date(start * HOUR_MS);
  }

  /** The period of a grain that holds an hour. */
  static at(grain, hour) {
    const date = new Date(hour * HOUR_MS);
    if (grain in MONTHS_IN) {
      const month = date.getUTCMonth() - (date.getUTCMonth() % MONTHS_IN[grain]);
      return new Period(grain, Date.UTC(date.getUTCFullYear(), month) / HOUR_MS);
    }
    const daysIn = { week: (date.getUTCDay() + 6) % 7, sunday_week: date.getUTCDay() }[grain] ?? 0;
    return new Period(grain, grain === "hour" ? hour : hour - date.getUTCHours() - 24 * daysIn);
  }

  /** Reads `text`, or gives undefined. */
  static parse(grain, text = "") {
    const time = Date.parse(`${text.slice(0, 10)}T${text.slice(11, 13) || "00"}:00Z`);
    return GRAINS.includes(grain) && !Number.isNaN(time)
      ? Period.at(grain, time / HOUR_MS)
      : undefined;
  }

  plus(steps) {
    if (this.grain in HOURS_IN) {
      return new Period(this.grain, this.start + steps * HOURS_IN[this.grain]);
    }
    const month = this.date.getUTCMonth() + steps * MONTHS_IN[this.grain];
    return new Period(this.grain, Date.UTC(this.date.getUTCFullYear(), month) / HOUR_MS);
  }

  get end() {
    return this.plus(1).start;
  }

  /** The periods of a grain that overlap this one. */
  parts(grain) {
    const parts = [];
    for (let part = Period.at(grain, this.start); part.start < this.end; part = part.plus(1)) {
      parts.push(part);
    }
    return parts;
  }

  equals(other) {
    return this.grain === other.grain && this.start === other.start;
  }

  /** Its start, such as 2019-07-01, or 2019-07-01 09:00 for an hour. */
  get text() {
    return this.date
      .toISOString()
      .slice(0, this.grain === "hour" ? 16 : 10)
      .replace("T", " ");
  }

  /** Enough to tell it from its neighbours. */
  get shortName() {
    const month = MONTH_NAMES[this.date.getUTCMonth()].slice(0, 3);
    const names = {
      year: `${this.date.getUTCFullYear()}`,
      quarter: `Q${this.date.getUTCMonth() / 3 + 1}`,
      month,
      hour: this.text.slice(11),
    };
    return names[this.grain] ?? `${this.date.getUTCDate()} ${month}`;
  }

  get name() {
    const year = this.date.getUTCFullYear();
    switch (this.grain) {
      case "year":
        return this.shortName;
      case "quarter":
        return `${this.shortName} ${year}`;
      case "month":
        return `${MONTH_NAMES[this.date.getUTCMonth()]} ${year}`;
      case "day":
        return `${DAY_NAMES[this.date.getUTCDay()]} ${this.shortName} ${year}`;
      case "hour":
        return `${Period.at("day", this.start).name}, ${this.shortName}`;
      default:
        return `Week of ${this.shortName} ${year}`;
    }
  }
}
