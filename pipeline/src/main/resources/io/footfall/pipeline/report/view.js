import { Period } from "./period.js";

/** What the reader looks at. It is kept in the address, so that Back and bookmarks work. */
export class View {
  constructor(section, period, measure) {
    this.section = section;
    this.period = period;
    this.measure = measure;
  }

  /** Reads an address such as #visits/month/2019-07-01/sessions, and mends what it can't show. */
  static parse(address, sections) {
    const [id, grain, start, measure] = address.slice(1).split("/");
    const section =
      sections.find((each) => encodeURIComponent(each.id) === id) ??
      sections.find((each) => each.grains.length > 0) ??
      sections[0];
    return new View(section, section?.nearest(Period.parse(grain, start)), measure);
  }

  /** The address of this view, with some things changed. */
  address({ section = this.section, period = this.period, measure = this.measure } = {}) {
    const parts = [
      encodeURIComponent(section.id),
      period?.grain,
      period?.text.slice(0, 13).replace(" ", "T"),
      measure,
    ];
    return `#${parts.filter(Boolean).join("/")}`;
  }

  /** Goes to a period, if it has figures. */
  open(period) {
    if (period && this.section.entry(period)) {
      location.hash = this.address({ period });
    }
  }

  get entry() {
    return this.section.entry(this.period);
  }

  /** The one of some measures that the trend shows. */
  chosen(measures) {
    return measures.find((each) => encodeURIComponent(each.id) === this.measure) ?? measures[0];
  }
}
