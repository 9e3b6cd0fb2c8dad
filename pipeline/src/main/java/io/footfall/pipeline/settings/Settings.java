package io.footfall.pipeline.settings;

import io.footfall.transforms.hive.OrcWriterKind;
import io.footfall.transforms.jdbc.Database;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The validated settings file. */
public record Settings(
    ZoneId timezone,
    int lookbackDays,
    Store warehouse,
    OrcWriterKind orcWriter,
    Map<String, Database> databases,
    Optional<VisitsSettings> visits,
    Optional<EventsSettings> events,
    Optional<AppLogsSettings> applogs,
    Map<String, SyncSettings> syncs,
    List<CubeSettings> cubes) {
  /** For the commands that need no file: the metastore of {@code hive-site.xml}, and no job. */
  public static Settings none() {
    return new Settings(
        ZoneOffset.UTC,
        0,
        new Store.Remote(Optional.empty(), Optional.empty()),
        OrcWriterKind.NATIVE,
        Map.of(),
        Optional.empty(),
        Optional.empty(),
        Optional.empty(),
        Map.of(),
        List.of());
  }

  /** Where the Hive tables are. */
  public sealed interface Store {
    /** A local directory with the files and an embedded metastore. */
    record Embedded(Path folder) implements Store {}

    /** A Thrift metastore. What is absent here comes from {@code hive-site.xml}. */
    record Remote(Optional<String> uris, Optional<String> root) implements Store {}
  }
}
