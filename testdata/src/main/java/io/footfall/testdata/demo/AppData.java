package io.footfall.testdata.demo;

import io.footfall.testdata.applogs.AppTraffic;
import io.footfall.testdata.server.TestDatabase;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;

/** The demo's input for the app logs job and for a sync: the last three days of September. */
final class AppData {
  static final String SETTINGS =
      """
      applogs: {root: app}
      sync:
        coursewares:
          source: chat
          table: coursewares
          into: stg.coursewares
          changed: update_time
          children: [{table: coursewares_content, key: coursewares_id, into: stg.coursewares_content}]
      """;

  static final LocalDate FIRST = LocalDate.of(2019, 9, 28);
  static final LocalDate LAST = FIRST.plusDays(2);

  private AppData() {}

  static void generate(Path directory, TestDatabase source) throws IOException {
    for (LocalDate day : FIRST.datesUntil(LAST.plusDays(1)).toList()) {
      new AppTraffic(day.toEpochDay(), day).write(directory.resolve("app"), 10_000, 20);
    }
    source.execute(
        "CREATE TABLE coursewares (coursewares_id INT PRIMARY KEY, update_time DATETIME, KEY (update_time))",
        "CREATE TABLE coursewares_content (coursewares_id INT, content TEXT, KEY (coursewares_id))",
        "INSERT INTO coursewares SELECT seq, '"
            + LAST
            + "' - INTERVAL seq HOUR + INTERVAL 1 DAY FROM seq_1_to_2000",
        "INSERT INTO coursewares_content SELECT 1 + seq % 2000, CONCAT('Slide ', seq) FROM seq_1_to_40000");
  }
}
