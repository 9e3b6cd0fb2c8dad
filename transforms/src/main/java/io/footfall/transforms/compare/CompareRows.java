package io.footfall.transforms.compare;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Groups;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.failure.Arguments;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.beam.sdk.transforms.FlatMapElements;
import org.apache.beam.sdk.transforms.GroupByKey;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.WithKeys;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.KV;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.apache.commons.lang3.Validate;

/**
 * Finds the rows that two or more sources of the same columns don't hold equally often. {@code
 * expected} is the reference.
 *
 * <pre>{@code
 * PCollection<Batch> differences = batches.apply(CompareRows.of("expected", List.of("stored"), 8));
 * }</pre>
 *
 * <p>Each batch of the result has the source that differs, the rows in question, and a column
 * {@link #SURPLUS}: how many times more that source holds the row, negative where it lacks it.
 */
public final class CompareRows extends PTransform<PCollection<Batch>, PCollection<Batch>> {
  private static final long serialVersionUID = 1;

  public static final String SURPLUS = "surplus";

  private final String expected;
  private final List<String> actual;
  private final int parts;

  private CompareRows(String expected, List<String> actual, int parts) {
    this.expected = expected;
    this.actual = actual;
    this.parts = parts;
  }

  /** Compares in a number of parts, each of which must fit in one task's memory. */
  public static CompareRows of(String expected, List<String> actual, int parts) {
    Arguments.checkNotBlank("expected", expected);
    List<String> sources = Arguments.checkNames("actual", actual);
    Validate.isTrue(
        !sources.contains(expected),
        "actual must not contain expected, %s, but is %s",
        expected,
        sources);
    return new CompareRows(expected, sources, Arguments.checkPositive("parts", parts));
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("expected", expected))
        .add(DisplayData.item("actual", actual.toString()))
        .add(DisplayData.item("parts", parts));
  }

  @Override
  public PCollection<Batch> expand(PCollection<Batch> batches) {
    TypeDescriptor<Batch> batch = TypeDescriptor.of(Batch.class);
    return batches
        .apply("Partition rows", FlatMapElements.into(batch).via(this::hashPartition))
        .apply(WithKeys.of(Batch::group).withKeyType(TypeDescriptors.strings()))
        .apply(GroupByKey.create())
        .apply("Compare", FlatMapElements.into(batch).via(this::compare));
  }

  private List<Batch> hashPartition(Batch batch) {
    Validate.isTrue(
        batch.source().equals(expected) || actual.contains(batch.source()),
        "The source of a batch must be %s or one of %s, but is %s",
        expected,
        actual,
        batch.source());
    Validate.isTrue(
        !batch.rows().has(SURPLUS),
        "%s has a column %s, which is the name of the result column",
        batch.source(),
        SURPLUS);
    List<Batch> partitions = new ArrayList<>();
    Block block = batch.rows();
    block
        .hashPartition(block.names(), parts)
        .forEach((rows, part) ->
            partitions.add(new Batch(batch.source(), "" + part, block.select(rows))));
    return partitions;
  }

  private List<Batch> compare(KV<String, Iterable<Batch>> part) {
    List<Batch> batches = new ArrayList<>();
    part.getValue().forEach(batches::add);
    Block all = Block.concat(batches.stream().map(Batch::rows).toList());
    Groups equal = Groups.by(all, all.names());
    int[] example = new int[equal.count()];
    Map<String, long[]> countsBySource = new HashMap<>();
    Function<String, long[]> getCounts =
        s -> countsBySource.computeIfAbsent(s, x -> new long[equal.count()]);
    int row = 0;
    for (Batch batch : batches) {
      long[] inSource = getCounts.apply(batch.source());
      for (int end = row + batch.rows().size(); row < end; row++) {
        example[equal.groupOfRow()[row]] = row;
        inSource[equal.groupOfRow()[row]]++;
      }
    }
    Block distinct = all.select(example);
    long[] expectedCounts = getCounts.apply(expected);
    List<Batch> differences = new ArrayList<>();
    for (String source : actual) {
      long[] actualCounts = getCounts.apply(source);
      Block different =
          distinct
              .with(
                  SURPLUS,
                  NumberColumn.generate(
                      actualCounts.length, i -> actualCounts[i] - expectedCounts[i]))
              .filter(i -> actualCounts[i] != expectedCounts[i]);
      if (different.size() > 0) {
        differences.add(new Batch(source, part.getKey(), different));
      }
    }
    return differences;
  }
}
