package io.footfall.transforms.format.parquet;

import static java.util.Objects.requireNonNull;

import io.footfall.transforms.block.Casts;
import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.Dictionary;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.format.FileFormat;
import io.footfall.transforms.format.HiveTimestamps;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type;
import org.apache.parquet.schema.Types;
import org.jspecify.annotations.Nullable;

/** Writes one Parquet file, with Hive's encoding of each type. Nested columns are omitted. */
final class ParquetWriter implements FileFormat.Writer {
  /** An open file holds a group of rows in memory. */
  private static final long GROUP_BYTES = 32 << 20;

  private final List<Field> columns;
  private final MessageType schema;
  private final Rows support = new Rows();
  private final org.apache.parquet.hadoop.ParquetWriter<Integer> writer;
  private long rows;

  ParquetWriter(Path path, List<Field> columns, CompressionCodecName codec) throws IOException {
    this.columns = columns;
    schema =
        new MessageType(
            TemporalEncoding.HIVE_SCHEMA_NAME,
            columns.stream()
                .filter(column -> column.type().kind() != Field.Kind.NESTED)
                .map(ParquetWriter::toParquetType)
                .toList());
    writer =
        new Builder(path, support)
            .withConf(Storage.forLibraries())
            .withCompressionCodec(codec)
            .withRowGroupSize(GROUP_BYTES)
            .build();
  }

  private static Type toParquetType(Field column) {
    Field.Type type = column.type();
    Types.PrimitiveBuilder<?> builder =
        switch (type.kind()) {
          case TINYINT, SMALLINT, INT -> Types.optional(PrimitiveTypeName.INT32);
          case BIGINT -> Types.optional(PrimitiveTypeName.INT64);
          case FLOAT -> Types.optional(PrimitiveTypeName.FLOAT);
          case DOUBLE -> Types.optional(PrimitiveTypeName.DOUBLE);
          case BOOLEAN -> Types.optional(PrimitiveTypeName.BOOLEAN);
          case BINARY -> Types.optional(PrimitiveTypeName.BINARY);
          case DATE -> Types.optional(PrimitiveTypeName.INT32).as(LogicalTypeAnnotation.dateType());
          case TIMESTAMP -> Types.optional(PrimitiveTypeName.INT96);
          case DECIMAL ->
              Types.optional(PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY)
                  .length(getByteLength(type))
                  .as(LogicalTypeAnnotation.decimalType(type.argument(1), type.argument(0)));
          default ->
              Types.optional(PrimitiveTypeName.BINARY).as(LogicalTypeAnnotation.stringType());
        };
    return (Type) builder.named(column.name());
  }

  private static int getByteLength(Field.Type decimal) {
    return BigInteger.TEN.pow(decimal.argument(0)).bitLength() / Byte.SIZE + 1;
  }

  @Override
  public void write(List<@Nullable Column> values, int count) throws IOException {
    support.sources.clear();
    for (int i = 0; i < values.size(); i++) {
      Column column = values.get(i);
      if (column != null) {
        String name = columns.get(i).name();
        support.sources.add(
            new Source(
                name, schema.getFieldIndex(name), column, createAdder(columns.get(i), column)));
      }
    }
    for (int row = 0; row < count; row++) {
      writer.write(row);
    }
  }

  /** Adds one row's value. */
  private interface Adder {
    void add(int row, RecordConsumer to);
  }

  private record Source(String name, int index, Column column, Adder adder) {}

  private static Adder createAdder(Field field, Column column) {
    Field.Type type = field.type();
    if (column instanceof NumberColumn numbers) {
      long[] values = numbers.values();
      return type.equals(Field.Type.BIGINT)
          ? (row, to) -> to.addLong(values[row])
          : (row, to) -> to.addInteger((int) values[row]);
    }
    Dictionary strings = ((TextColumn) column).dictionary();
    int[] codes = ((TextColumn) column).codes();
    return switch (type.kind()) {
      case FLOAT -> (row, to) -> to.addFloat(Float.parseFloat(strings.string(codes[row])));
      case DOUBLE -> (row, to) -> to.addDouble(Double.parseDouble(strings.string(codes[row])));
      case BOOLEAN -> (row, to) -> to.addBoolean(Boolean.parseBoolean(strings.string(codes[row])));
      case DATE ->
          (row, to) ->
              to.addInteger(
                  HiveTimestamps.toEpochDay(
                      LocalDate.parse(strings.string(codes[row])), field.name()));
      case TIMESTAMP ->
          (row, to) ->
              to.addBinary(
                  TemporalEncoding.encodeInt96(
                      Casts.time(strings.string(codes[row])), field.name()));
      case DECIMAL -> {
        int scale = type.argument(1);
        int length = getByteLength(type);
        yield (row, to) -> to.addBinary(encodeDecimal(strings.string(codes[row]), scale, length));
      }
      default ->
          (row, to) ->
              to.addBinary(
                  Binary.fromReusedByteArray(
                      strings.bytes(), strings.start(codes[row]), strings.length(codes[row])));
    };
  }

  private static Binary encodeDecimal(String decimal, int scale, int length) {
    BigInteger number =
        new BigDecimal(decimal).setScale(scale, RoundingMode.UNNECESSARY).unscaledValue();
    byte[] shortest = number.toByteArray();
    byte[] bytes = new byte[length];
    Arrays.fill(bytes, (byte) (number.signum() < 0 ? -1 : 0));
    System.arraycopy(shortest, 0, bytes, length - shortest.length, shortest.length);
    return Binary.fromConstantByteArray(bytes);
  }

  @Override
  public long rows() {
    return rows;
  }

  @Override
  public void close() throws IOException {
    writer.close();
    writer.getFooter().getBlocks().forEach(group -> rows += group.getRowCount());
  }

  /** A record is a row index into the current columns. */
  private final class Rows extends WriteSupport<Integer> {
    private final List<Source> sources = new ArrayList<>();
    private @Nullable RecordConsumer consumer;

    @Override
    public WriteContext init(Configuration configuration) {
      boolean hasTemporalColumn =
          columns.stream()
              .map(column -> column.type().kind())
              .anyMatch(kind -> kind == Field.Kind.DATE || kind == Field.Kind.TIMESTAMP);
      return new WriteContext(
          schema, hasTemporalColumn ? TemporalEncoding.getHiveEncodingMetadata() : Map.of());
    }

    @Override
    public void prepareForWrite(RecordConsumer next) {
      consumer = next;
    }

    @Override
    public void write(Integer row) {
      RecordConsumer to = requireNonNull(consumer);
      to.startMessage();
      for (Source source : sources) {
        if (!source.column.isNull(row)) {
          to.startField(source.name, source.index);
          source.adder.add(row, to);
          to.endField(source.name, source.index);
        }
      }
      to.endMessage();
    }
  }

  private static final class Builder
      extends org.apache.parquet.hadoop.ParquetWriter.Builder<Integer, Builder> {
    private final WriteSupport<Integer> support;

    Builder(Path path, WriteSupport<Integer> support) {
      super(path);
      this.support = support;
    }

    @Override
    protected Builder self() {
      return this;
    }

    @Override
    protected WriteSupport<Integer> getWriteSupport(Configuration configuration) {
      return support;
    }
  }
}
