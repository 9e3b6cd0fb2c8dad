package io.footfall.benchmarks;

/** The scenarios in execution order: the nightly run modifies the output of the full load. */
enum Scenario {
  FULL,
  REPORT,
  AGGREGATE,
  CUBE,
  NIGHT,
  GROWTH,
  MONTH,
  SMALL,
  DIRECT,
  EVENTS,
  APPLOGS,
  TABLES,
  SHAPES,
  MEMORY,
  INTERFACES
}
