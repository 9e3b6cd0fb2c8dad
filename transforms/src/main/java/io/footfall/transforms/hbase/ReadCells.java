package io.footfall.transforms.hbase;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.BlockBuilder;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.Arguments;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.hbase.HBaseIO;
import org.apache.beam.sdk.transforms.Distinct;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.windowing.GlobalWindow;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.commons.lang3.Validate;
import org.apache.hadoop.hbase.Cell;
import org.apache.hadoop.hbase.CompareOperator;
import org.apache.hadoop.hbase.client.Result;
import org.apache.hadoop.hbase.client.Scan;
import org.apache.hadoop.hbase.filter.FilterList;
import org.apache.hadoop.hbase.filter.MultiRowRangeFilter;
import org.apache.hadoop.hbase.filter.SingleColumnValueFilter;

/**
 * Reads some qualifiers of an HBase table into blocks of text with HBaseIO, which makes a split for
 * each region. An absent cell is NULL. The servers do the filtering.
 *
 * <pre>{@code
 * PCollection<Block> rows = pipeline.apply(
 *     ReadCells.of(table, List.of("user", "kind")).within(ranges).where("kind", Set.of("click")));
 * }</pre>
 */
public final class ReadCells extends PTransform<PBegin, PCollection<Block>> {
  private static final long serialVersionUID = 1;

  /** The column that holds each row's key. */
  public static final String KEY = "$key";

  private static final int ROWS_PER_CALL = 5_000;
  private static final int BYTES_PER_BLOCK = 4 << 20;

  /** The row keys between {@code from}, inclusive, and {@code to}, exclusive. */
  public record KeyRange(String from, String to) {
    public KeyRange {
      Validate.isTrue(
          compareKeys(Arguments.checkNotNull("from", from), Arguments.checkNotNull("to", to)) <= 0,
          "from must not sort after to, but they are '%s' and '%s'",
          from,
          to);
    }
  }

  private final HBaseTable table;
  private final List<String> qualifiers;
  private final transient List<KeyRange> ranges;
  private final transient Map<String, Set<String>> conditions;

  private ReadCells(
      HBaseTable table,
      List<String> qualifiers,
      List<KeyRange> ranges,
      Map<String, Set<String>> conditions) {
    this.table = table;
    this.qualifiers = qualifiers;
    this.ranges = ranges;
    this.conditions = conditions;
  }

  public static ReadCells of(HBaseTable table, List<String> qualifiers) {
    return new ReadCells(
        Arguments.checkNotNull("table", table),
        Arguments.checkNames("qualifiers", qualifiers),
        List.of(),
        Map.of());
  }

  /**
   * Reads only these ranges, which must be sorted and disjoint. With none, the whole table is read.
   */
  public ReadCells within(List<KeyRange> ranges) {
    List<KeyRange> sorted = Arguments.checkNoNulls("ranges", ranges);
    for (int index = 1; index < sorted.size(); index++) {
      Validate.isTrue(
          compareKeys(sorted.get(index - 1).to, sorted.get(index).from) <= 0,
          "ranges must be sorted and disjoint, but %s follows %s",
          sorted.get(index),
          sorted.get(index - 1));
    }
    return new ReadCells(table, qualifiers, sorted, conditions);
  }

  /**
   * Reads only rows whose {@code qualifier} has one of {@code values}. A row must meet all
   * conditions.
   */
  public ReadCells where(String qualifier, Set<String> values) {
    Validate.isTrue(
        qualifiers.contains(Arguments.checkNotNull("qualifier", qualifier)),
        "qualifier must be one of %s, but is %s",
        qualifiers,
        qualifier);
    Validate.isTrue(
        !conditions.containsKey(qualifier), "qualifier %s already has a condition", qualifier);
    Map<String, Set<String>> allConditions = new HashMap<>(conditions);
    allConditions.put(qualifier, Set.copyOf(Arguments.checkNotEmpty("values", values)));
    return new ReadCells(table, qualifiers, ranges, allConditions);
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("table", table.toString()))
        .add(DisplayData.item("qualifiers", qualifiers.toString()));
  }

  private static int compareKeys(String left, String right) {
    return Arrays.compareUnsigned(bytes(left), bytes(right));
  }

  @Override
  public PCollection<Block> expand(PBegin begin) {
    PCollection<Result> rows =
        begin.apply(
            HBaseIO.read()
                .withConfiguration(table.configuration())
                .withTableId(table.name())
                .withScan(scan()));
    if (table.hasReplicas()) {
      // HBaseIO scans a region once for each of its replicas.
      rows =
          rows.apply(
              Distinct.withRepresentativeValueFn(Result::getRow)
                  .withRepresentativeType(TypeDescriptor.of(byte[].class)));
    }
    return rows.apply(ParDo.of(new PackFn(table.family(), qualifiers)));
  }

  private Scan scan() {
    byte[] family = bytes(table.family());
    // A full scan would evict other clients' data from the block cache.
    Scan scan = new Scan().setCaching(ROWS_PER_CALL).setCacheBlocks(false);
    qualifiers.forEach(qualifier -> scan.addColumn(family, bytes(qualifier)));
    FilterList all = new FilterList();
    if (!ranges.isEmpty()) {
      scan.withStartRow(bytes(ranges.getFirst().from)).withStopRow(bytes(ranges.getLast().to));
    }
    if (ranges.size() > 1) {
      all.addFilter(
          new MultiRowRangeFilter(
              ranges.stream()
                  .map(range ->
                      new MultiRowRangeFilter.RowRange(
                          bytes(range.from), true, bytes(range.to), false))
                  .collect(toCollection(ArrayList::new))));
    }
    conditions.forEach((qualifier, values) -> {
      FilterList any = new FilterList(FilterList.Operator.MUST_PASS_ONE);
      for (String value : values) {
        var equal =
            new SingleColumnValueFilter(
                family, bytes(qualifier), CompareOperator.EQUAL, bytes(value));
        equal.setFilterIfMissing(true);
        any.addFilter(equal);
      }
      all.addFilter(any);
    });
    return scan.setFilter(all);
  }

  private static byte[] bytes(String text) {
    return text.getBytes(UTF_8);
  }

  private static final class PackFn extends DoFn<Result, Block> {
    private static final long serialVersionUID = 1;

    private final byte[] family;
    private final byte[][] qualifiers;
    private final List<Field> fields;
    private transient BlockBuilder block;
    private transient int byteCount;

    PackFn(String family, List<String> qualifiers) {
      this.family = bytes(family);
      this.qualifiers = qualifiers.stream().map(ReadCells::bytes).toArray(byte[][]::new);
      this.fields =
          Stream.concat(Stream.of(KEY), qualifiers.stream())
              .map(name -> Field.string(name, ""))
              .toList();
      this.block = new BlockBuilder(fields);
    }

    @StartBundle
    public void start() {
      block = new BlockBuilder(fields);
      byteCount = 0;
    }

    @ProcessElement
    public void add(@Element Result row, OutputReceiver<Block> out) {
      block.text(0).addBytes(row.getRow());
      byteCount += row.getRow().length;
      for (int i = 0; i < qualifiers.length; i++) {
        Cell cell = row.getColumnLatestCell(family, qualifiers[i]);
        if (cell == null) {
          block.text(i + 1).addNull();
        } else {
          block.text(i + 1).add(cell.getValueArray(), cell.getValueOffset(), cell.getValueLength());
          byteCount += cell.getValueLength();
        }
      }
      if (byteCount >= BYTES_PER_BLOCK) {
        out.output(block.build());
        start();
      }
    }

    @FinishBundle
    public void finish(FinishBundleContext out) {
      if (byteCount > 0) {
        out.output(block.build(), GlobalWindow.TIMESTAMP_MIN_VALUE, GlobalWindow.INSTANCE);
      }
    }
  }
}
