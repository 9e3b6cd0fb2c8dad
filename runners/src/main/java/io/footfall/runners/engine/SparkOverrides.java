package io.footfall.runners.engine;

import io.footfall.transforms.storage.Storage;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.SparkEnv;

/** Gives Hadoop and Hive the {@code spark.hadoop.*} and {@code spark.hive.*} of a submission. */
public final class SparkOverrides implements Storage.Overrides {
  @Override
  public Map<String, String> settings() {
    Map<String, String> settings = new HashMap<>();
    sparkSettings()
        .forEach((key, value) -> {
          if (key.startsWith("spark.hadoop.") || key.startsWith("spark.hive.")) {
            settings.put(key.replaceFirst("spark\\.(hadoop\\.)?", ""), value);
          }
        });
    return settings;
  }

  /** A driver has them as system properties, before any context. An executor is sent them. */
  private static Map<String, String> sparkSettings() {
    Map<String, String> all = new HashMap<>();
    System.getProperties()
        .stringPropertyNames()
        .forEach(key -> all.put(key, System.getProperty(key, "")));
    SparkEnv running = SparkEnv.get();
    if (running != null) {
      for (var setting : running.conf().getAll()) {
        all.put(setting._1(), setting._2());
      }
    }
    return all;
  }
}
