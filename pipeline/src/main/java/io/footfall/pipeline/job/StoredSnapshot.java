package io.footfall.pipeline.job;

import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.apache.commons.lang3.math.NumberUtils;

/**
 * What a day of the detail records about its source. A component that a job does not record is 0 or
 * empty.
 *
 * @param rowCount the source's rows or events
 * @param partsDigest the digest of the names of the tables, partitions or files that held them
 * @param settingsDigest the digest of the settings that they were read under
 */
public record StoredSnapshot(long rowCount, String partsDigest, String settingsDigest) {

  /** The {@code key=value} encodings of format 1, in the parameter {@code footfall.sources}. */
  public enum Encoding {
    CUBE("rows=", "parts="),
    EVENTS("events=", "files=");

    private static final String SETTINGS_KEY = "settings=";

    private final String rowsKey;
    private final String partsKey;

    Encoding(String rowsKey, String partsKey) {
      this.rowsKey = rowsKey;
      this.partsKey = partsKey;
    }

    public NavigableSet<String> encode(StoredSnapshot snapshot) {
      NavigableSet<String> entries =
          new TreeSet<>(List.of(rowsKey + snapshot.rowCount, partsKey + snapshot.partsDigest));
      if (!snapshot.settingsDigest.isEmpty()) {
        entries.add(SETTINGS_KEY + snapshot.settingsDigest);
      }
      return entries;
    }

    public StoredSnapshot decode(Set<String> entries) {
      UnaryOperator<String> valueOf =
          key ->
              entries.stream()
                  .filter(entry -> entry.startsWith(key))
                  .map(entry -> entry.substring(key.length()))
                  .findFirst()
                  .orElse("");
      return new StoredSnapshot(
          NumberUtils.toLong(valueOf.apply(rowsKey)),
          valueOf.apply(partsKey),
          valueOf.apply(SETTINGS_KEY));
    }
  }
}
