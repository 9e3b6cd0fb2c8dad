package io.footfall.transforms.jdbc;

import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.task.Spread;
import java.util.Collections;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptors;

/**
 * Connects to a database from {@code tasks} tasks, and outputs the server's version from each.
 *
 * <pre>{@code
 * pipeline.apply(ProbeFromWorkers.of(shop, 4));
 * }</pre>
 */
public final class ProbeFromWorkers extends PTransform<PBegin, PCollection<String>> {
  private static final long serialVersionUID = 1;

  private final Database database;
  private final int tasks;

  private ProbeFromWorkers(Database database, int tasks) {
    this.database = database;
    this.tasks = tasks;
  }

  public static ProbeFromWorkers of(Database database, int tasks) {
    if (tasks < 1) {
      throw new IllegalArgumentException("tasks must be at least 1, but is " + tasks);
    }
    return new ProbeFromWorkers(database, tasks);
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("database", database.name()))
        .add(DisplayData.item("tasks", tasks));
  }

  @Override
  public PCollection<String> expand(PBegin begin) {
    return begin
        .apply(Spread.over(tasks, Collections.nCopies(tasks, database), Database.class))
        .apply(
            MapElements.into(TypeDescriptors.strings())
                .via((Database each) -> each.probe(Retries.SHORT_BACKOFF)));
  }
}
