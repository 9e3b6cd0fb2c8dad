package io.footfall.transforms.table;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.format.FileFormat;
import io.footfall.transforms.format.orc.OrcFiles;
import io.footfall.transforms.format.parquet.ParquetFiles;
import io.footfall.transforms.format.text.TextFiles;
import io.footfall.transforms.hcatalog.IntermediateFiles;
import io.footfall.transforms.text.Compression;
import io.footfall.transforms.text.Delimited;
import java.io.Serializable;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.apache.hadoop.hive.metastore.MetaStoreUtils;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.serde2.lazy.LazyUtils;
import org.apache.orc.CompressionKind;

/**
 * How a table is stored: what follows the columns in Hive's {@code CREATE TABLE}.
 *
 * @param location empty for the default directory
 */
public record StorageSpec(
    String inputFormat,
    String outputFormat,
    String serde,
    Map<String, String> serdeProperties,
    Map<String, String> tableProperties,
    String location)
    implements Serializable {
  /** The file type, which follows from the input format. */
  enum Kind {
    ORC("ORC"),
    PARQUET("Parquet"),
    TEXT("text"),
    OTHER("another format");

    final String displayName;

    Kind(String displayName) {
      this.displayName = displayName;
    }
  }

  private static final String IO = "org.apache.hadoop.hive.ql.io.";
  private static final String SERDES = "org.apache.hadoop.hive.serde2.";
  private static final String PLAIN_TEXT = "org.apache.hadoop.mapred.TextInputFormat";
  private static final String LZO_TEXT = "com.hadoop.mapred.DeprecatedLzoTextInputFormat";
  private static final String LAZY_SERDE = SERDES + "lazy.LazySimpleSerDe";
  private static final String TAKES_REST = "serialization.last.column.takes.rest";
  private static final String ESCAPES_BREAKS = "serialization.escape.crlf";

  private static final StorageSpec ORC =
      of(IO + "orc.OrcInputFormat", IO + "orc.OrcOutputFormat", IO + "orc.OrcSerde");
  private static final StorageSpec TEXT =
      of(PLAIN_TEXT, IO + "HiveIgnoreKeyTextOutputFormat", LAZY_SERDE);

  public static final StorageSpec PARQUET =
      of(
              IO + "parquet.MapredParquetInputFormat",
              IO + "parquet.MapredParquetOutputFormat",
              IO + "parquet.serde.ParquetHiveSerDe")
          .with(Map.of(), Map.of("parquet.compression", "SNAPPY"));

  /** Text whose only column is the whole line. New files are compressed with Snappy. */
  public static final StorageSpec LINES = TEXT.with(Map.of(TAKES_REST, "true"), Map.of());

  /** By their names after {@code STORED AS}. */
  static final Map<String, StorageSpec> NAMED =
      Map.of(
          "orc", orc(CompressionKind.SNAPPY),
          "parquet", PARQUET,
          "text", TEXT,
          "sequence",
              of(
                  "org.apache.hadoop.mapred.SequenceFileInputFormat",
                  IO + "HiveSequenceFileOutputFormat",
                  LAZY_SERDE),
          "rc",
              of(
                  IO + "RCFileInputFormat",
                  IO + "RCFileOutputFormat",
                  SERDES + "columnar.LazyBinaryColumnarSerDe"),
          "avro",
              of(
                  IO + "avro.AvroContainerInputFormat",
                  IO + "avro.AvroContainerOutputFormat",
                  SERDES + "avro.AvroSerDe"));

  private static StorageSpec of(String inputFormat, String outputFormat, String serde) {
    return new StorageSpec(inputFormat, outputFormat, serde, Map.of(), Map.of(), "");
  }

  public static StorageSpec of(StorageDescriptor storage, Map<String, String> tableProperties) {
    return of(
            Objects.toString(storage.getInputFormat()),
            Objects.toString(storage.getOutputFormat()),
            Objects.toString(storage.getSerdeInfo().getSerializationLib()))
        .with(
            Objects.requireNonNullElse(storage.getSerdeInfo().getParameters(), Map.of()),
            tableProperties);
  }

  public static StorageSpec orc(CompressionKind codec) {
    return ORC.with(Map.of(), Map.of("orc.compress", codec.name()));
  }

  public static StorageSpec text(Delimited text) {
    Map<String, String> delimiters = new TreeMap<>();
    delimiters.put("field.delim", Character.toString(text.separator()));
    delimiters.put("serialization.format", Character.toString(text.separator()));
    if (!text.nullString().equals("\\N")) {
      delimiters.put("serialization.null.format", text.nullString());
    }
    if (text.escape() != Delimited.NONE) {
      delimiters.put("escape.delim", Character.toString(text.escape()));
      delimiters.put(ESCAPES_BREAKS, "true");
    }
    return TEXT.with(delimiters, Map.of());
  }

  public StorageSpec with(Map<String, String> serdeOverrides, Map<String, String> tableOverrides) {
    return new StorageSpec(
        inputFormat,
        outputFormat,
        serde,
        merge(serdeProperties, serdeOverrides),
        merge(tableProperties, tableOverrides),
        location);
  }

  public StorageSpec at(String directory) {
    return new StorageSpec(
        inputFormat, outputFormat, serde, serdeProperties, tableProperties, directory);
  }

  private static Map<String, String> merge(
      Map<String, String> first, Map<String, String> overrides) {
    Map<String, String> both = new TreeMap<>(first);
    both.putAll(overrides);
    return both;
  }

  Kind getKind() {
    if (inputFormat.equals(PLAIN_TEXT) || inputFormat.equals(LZO_TEXT)) {
      return Kind.TEXT;
    }
    if (inputFormat.equals(ORC.inputFormat)) {
      return Kind.ORC;
    }
    return inputFormat.equals(PARQUET.inputFormat) ? Kind.PARQUET : Kind.OTHER;
  }

  boolean hasSameFileType(StorageSpec other) {
    return getKind() == other.getKind()
        && (getKind() != Kind.OTHER || inputFormat.equals(other.inputFormat));
  }

  /** Whether this and {@code other} read the same rows from a file. */
  public boolean readsAs(StorageSpec other) {
    return hasSameFileType(other)
        && serde.equals(other.serde)
        && (!serde.equals(LAZY_SERDE) || delimited().equals(other.delimited()));
  }

  /** The native format of {@code table}, or else the intermediate files that HCatalog converts. */
  FileFormat createFileFormat(Table table) {
    Map<String, String> properties = merge(serdeProperties, tableProperties);
    return switch (getKind()) {
      case ORC ->
          new OrcFiles(
              CompressionKind.valueOf(
                  properties.getOrDefault("orc.compress", "ZLIB").toUpperCase(Locale.ROOT)));
      case PARQUET -> new ParquetFiles(properties.getOrDefault("parquet.compression", "SNAPPY"));
      case TEXT ->
          isPlainDelimited(table, properties)
              ? new TextFiles(delimited(), isLzo() ? Compression.LZOP : Compression.NONE)
              : createIntermediateFormat(table);
      case OTHER -> createIntermediateFormat(table);
    };
  }

  private boolean isPlainDelimited(Table table, Map<String, String> properties) {
    List<Field> columns = TableDefinitions.fields(table.getSd().getCols());
    return serde.equals(LAZY_SERDE)
        && (!Boolean.parseBoolean(properties.get(TAKES_REST)) || columns.size() == 1)
        && columns.stream().noneMatch(column -> column.type().kind() == Field.Kind.NESTED)
        && Collections.disjoint(
            properties.keySet(), List.of("serialization.encoding", "timestamp.formats"));
  }

  private FileFormat createIntermediateFormat(Table table) {
    Map<String, String> properties = new HashMap<>();
    MetaStoreUtils.getTableMetadata(table)
        .forEach((key, value) -> properties.put(key.toString(), value.toString()));
    return new IntermediateFiles(
        inputFormat, outputFormat, serde, properties, getKind() == Kind.TEXT);
  }

  /** Such a table reads only files whose names end in {@code .lzo}. */
  boolean isLzo() {
    return inputFormat.equals(LZO_TEXT);
  }

  Delimited delimited() {
    Map<String, String> all = merge(serdeProperties, tableProperties);
    String marker = all.getOrDefault("serialization.null.format", "\\N");
    String separator =
        all.getOrDefault("field.delim", all.getOrDefault("serialization.format", "1"));
    return new Delimited(
        Boolean.parseBoolean(all.get(ESCAPES_BREAKS))
            ? Delimited.Dialect.HIVE_WITH_BREAKS
            : Delimited.Dialect.HIVE,
        Boolean.parseBoolean(all.get(TAKES_REST))
            ? Delimited.NONE
            : LazyUtils.getByte(separator, (byte) 1),
        all.containsKey("escape.delim")
            ? LazyUtils.getByte(all.get("escape.delim"), (byte) '\\')
            : Delimited.NONE,
        Delimited.NONE,
        marker,
        marker);
  }
}
