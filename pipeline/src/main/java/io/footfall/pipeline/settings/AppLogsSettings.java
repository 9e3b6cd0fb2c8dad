package io.footfall.pipeline.settings;

/**
 * The settings of the app logs job.
 *
 * @param root the folder that holds {@code topic_start} and {@code topic_event}
 */
public record AppLogsSettings(String root, String database) {
  static AppLogsSettings read(Value value) {
    Value.Section section = value.section("root", "database");
    return new AppLogsSettings(
        section.get("root", "origin_data/gmall/log").location(),
        section.find("database").map(Value::hiveName).orElse("gmall"));
  }
}
