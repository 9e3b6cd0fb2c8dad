package io.footfall.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;

/** The visits cube, declared as a custom cube over DWD, beside the built-in job. */
record CubeScenario(Workspace workspace, Footfall footfall, Report report) {
  private static final String CUBE =
      """
      cubes:
        visits:
          from: {hive: itcast_dwd.visit_consult_dwd}
          time: create_time
          grains: [hour, day, month, quarter, year]
          distinct: {visitors: sid, sessions: session_id, addresses: ip}
          by: [[], [area], [seo_source], [origin_channel], [from_url]]
          into: cubes.visit_cube
          target: bi
      """;

  /** The same columns of both result tables, in the built-in job's codes. */
  private static final String CUBE_ROWS =
      """
      SELECT IF(grain = 'quarter', CONCAT(YEAR(period_start), '_', QUARTER(period_start)),
          LEFT(period_start, CASE grain WHEN 'hour' THEN 13 WHEN 'day' THEN 10 WHEN 'month' THEN 7 ELSE 4 END)),
        FIELD(grouped_by, 'area', 'seo_source', 'origin_channel', 'from_url', ''),
        COALESCE(area, seo_source, origin_channel, from_url), visitors, sessions, addresses
      FROM visit_cube\
      """;

  private static final String BUILT_IN_ROWS =
      """
      SELECT time_str, group_type, ELT(group_type, area, seo_source, origin_channel, from_url),
        sid_total, sessionid_total, ip_total
      FROM visit_dws\
      """;

  void run() throws IOException, InterruptedException, SQLException {
    Path settings =
        Files.writeString(
            workspace.directory().resolve("cube.yaml"),
            Files.readString(footfall.settings()) + CUBE);
    Timing builtIn = footfall.load().only("aggregate");
    footfall.loaded();
    Timing cube =
        footfall.command("cube", "visits", "--config", settings, "--all", "--json").time();
    Digest rows = footfall.exported(BUILT_IN_ROWS);
    rows.checkEquals("The custom cube", footfall.exported(CUBE_ROWS));

    String name = "Custom cube, " + workspace.name();
    String over =
        Report.format(
            "over the aggregate step of the visits job's full load (%.1f s)", builtIn.seconds());
    Timing counting = cube.only("aggregate");
    Timing withCopy = cube.only("extract", "aggregate");
    report.time(name, "Footfall", cube);
    report.ratio(
        name,
        "Its aggregate step",
        counting,
        counting.over(builtIn),
        Report.format("same %,d rows, %s", rows.rows(), over),
        Goal.atMost(1.2));
    report.ratio(name, "With its copy of DWD", withCopy, withCopy.over(builtIn), over, null);
  }
}
