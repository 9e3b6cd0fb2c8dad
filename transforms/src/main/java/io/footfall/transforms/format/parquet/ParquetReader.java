package io.footfall.transforms.format.parquet;

import io.footfall.transforms.block.Casts;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.NumberColumn;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.format.FileSplit;
import io.footfall.transforms.format.RowSink;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.HadoopReadOptions;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.example.DummyRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.DecimalLogicalTypeAnnotation;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Reads some columns of a Parquet file. */
final class ParquetReader {
  private static final int BATCH_ROWS = 1024;

  private ParquetReader() {}

  static long rows(DataFile file) throws IOException {
    try (ParquetFileReader reader = open(file, 0, file.bytes())) {
      return reader.getRecordCount();
    }
  }

  static List<Field> columnsOf(DataFile file) throws IOException {
    try (ParquetFileReader reader = open(file, 0, 0)) {
      return reader.getFileMetaData().getSchema().getFields().stream()
          .map(type ->
              new Field(
                  type.getName().toLowerCase(Locale.ROOT), ColumnKind.of(type).toFieldType(), ""))
          .toList();
    }
  }

  /** Adds the rows of the row groups whose midpoints lie within {@code split}. */
  static void read(FileSplit split, RowSink sink) throws IOException {
    try (ParquetFileReader reader = open(split.file(), split.offset(), split.length())) {
      List<Optional<Type>> types = new ArrayList<>();
      for (Field field : sink.fields()) {
        types.add(findColumn(field, reader.getFileMetaData().getSchema(), split.file()));
      }
      MessageType projection =
          new MessageType("wanted", types.stream().flatMap(Optional::stream).toList());
      reader.setRequestedSchema(projection);
      TemporalEncoding encoding = TemporalEncoding.of(reader.getFileMetaData());
      for (PageReadStore group; (group = reader.readNextRowGroup()) != null; ) {
        ColumnReadStoreImpl store =
            new ColumnReadStoreImpl(
                group,
                new DummyRecordConverter(projection).getRootConverter(),
                projection,
                reader.getFileMetaData().getCreatedBy());
        List<Optional<ColumnReader>> columns =
            types.stream()
                .map(found ->
                    found.map(type ->
                        store.getColumnReader(
                            projection.getColumnDescription(new String[] {type.getName()}))))
                .toList();
        for (long remaining = group.getRowCount(); remaining > 0; remaining -= BATCH_ROWS) {
          int rows = (int) Math.min(remaining, BATCH_ROWS);
          for (int i = 0; i < columns.size(); i++) {
            addValues(columns.get(i).orElse(null), encoding, rows, sink, i);
          }
          if (!sink.added(rows)) {
            return;
          }
        }
      }
    }
  }

  private static ParquetFileReader open(DataFile file, long offset, long length)
      throws IOException {
    if (!ParquetFiles.isParquet(file)) {
      throw ErrorCode.CORRUPT_FILE.toException(
          "%s is not a complete Parquet file. Remove it or load it again.", file.location());
    }
    Configuration configuration = Storage.forLibraries();
    return ParquetFileReader.open(
        HadoopInputFile.fromPath(file.path(), configuration),
        HadoopReadOptions.builder(configuration)
            .withRange(offset, offset + length)
            .usePageChecksumVerification(true)
            .build());
  }

  private static Optional<Type> findColumn(Field field, MessageType schema, DataFile file) {
    Optional<Type> found =
        schema.getFields().stream()
            .filter(type -> type.getName().equalsIgnoreCase(field.name()))
            .findFirst();
    ColumnKind kind = found.map(ColumnKind::of).orElse(ColumnKind.BIGINT);
    if (!kind.isReadableAs(field)) {
      throw ErrorCode.UNSUPPORTED_TYPE.toException(
          "%s stores %s as %s, which can't be read as %s. Leave that column out.",
          file.location(),
          field.name(),
          kind.toFieldType().hiveName(),
          field.isText() ? "text" : "an integer");
    }
    return found;
  }

  private static void addValues(
      @Nullable ColumnReader values, TemporalEncoding encoding, int rows, RowSink sink, int index) {
    boolean isText = sink.fields().get(index).isText();
    TextColumn.Builder text = sink.builder().text(index);
    NumberColumn.Builder numbers = sink.builder().numbers(index);
    ColumnKind kind =
        values == null
            ? ColumnKind.BIGINT
            : ColumnKind.of(values.getDescriptor().getPrimitiveType());
    for (int row = 0; row < rows; row++) {
      if (values == null
          || values.getCurrentDefinitionLevel() < values.getDescriptor().getMaxDefinitionLevel()) {
        if (isText) {
          text.addNull();
        } else {
          numbers.addNull();
        }
      } else if (!isText) {
        numbers.add(readInteger(values));
      } else if (kind == ColumnKind.STRING || kind == ColumnKind.BINARY) {
        text.addBytes(values.getBinary().getBytesUnsafe());
      } else {
        text.add(readText(kind, encoding, values));
      }
      if (values != null) {
        values.consume();
      }
    }
  }

  private static long readInteger(ColumnReader values) {
    return getPhysicalType(values) == PrimitiveType.PrimitiveTypeName.INT32
        ? values.getInteger()
        : values.getLong();
  }

  private static PrimitiveType.PrimitiveTypeName getPhysicalType(ColumnReader values) {
    return values.getDescriptor().getPrimitiveType().getPrimitiveTypeName();
  }

  private static String readText(ColumnKind kind, TemporalEncoding encoding, ColumnReader values) {
    LogicalTypeAnnotation logicalType =
        values.getDescriptor().getPrimitiveType().getLogicalTypeAnnotation();
    return switch (kind) {
      case FLOAT -> Float.toString(values.getFloat());
      case DOUBLE -> Double.toString(values.getDouble());
      case BOOLEAN -> Boolean.toString(values.getBoolean());
      case DATE -> encoding.decodeDate(values.getInteger()).toString();
      case TIMESTAMP ->
          Casts.text(
              logicalType instanceof TimestampLogicalTypeAnnotation timestamp
                  ? encoding.decodeInt64(values.getLong(), timestamp)
                  : encoding.decodeInt96(values.getBinary()));
      case DECIMAL -> {
        var decimal = (DecimalLogicalTypeAnnotation) logicalType;
        BigInteger unscaled =
            switch (getPhysicalType(values)) {
              case INT32, INT64 -> BigInteger.valueOf(readInteger(values));
              default -> new BigInteger(values.getBinary().getBytes());
            };
        yield new BigDecimal(unscaled, decimal.getScale()).toPlainString();
      }
      default -> Long.toString(readInteger(values));
    };
  }
}
