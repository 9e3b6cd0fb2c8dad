package io.footfall.transforms.table;

import static java.util.stream.Collectors.toCollection;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.format.FileFormat;
import io.footfall.transforms.format.text.TextFiles;
import io.footfall.transforms.text.Compression;
import io.footfall.transforms.text.Delimited;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.hive.metastore.TableType;
import org.apache.hadoop.hive.metastore.api.FieldSchema;
import org.apache.hadoop.hive.metastore.api.SerDeInfo;
import org.apache.hadoop.hive.metastore.api.StorageDescriptor;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.security.UserGroupInformation;

/**
 * Turns a declared table into the metastore's definition, and checks an existing one against it.
 */
public final class TableDefinitions {
  private TableDefinitions() {}

  public static Table create(HiveTable declared, Path defaultDirectory) throws IOException {
    StorageSpec storageSpec = declared.storageSpec();
    StorageDescriptor storage = new StorageDescriptor();
    storage.setCols(toFieldSchemas(declared.columns()));
    storage.setLocation(
        storageSpec.location().isEmpty() ? defaultDirectory.toString() : storageSpec.location());
    storage.setInputFormat(storageSpec.inputFormat());
    storage.setOutputFormat(storageSpec.outputFormat());
    storage.setSerdeInfo(
        new SerDeInfo(null, storageSpec.serde(), new HashMap<>(storageSpec.serdeProperties())));
    storage.setNumBuckets(-1);
    storage.setBucketCols(new ArrayList<>());
    storage.setSortCols(new ArrayList<>());
    storage.setParameters(new HashMap<>());

    Table table = new Table();
    table.setDbName(declared.database());
    table.setTableName(declared.name());
    table.setOwner(UserGroupInformation.getCurrentUser().getShortUserName());
    table.setSd(storage);
    table.setPartitionKeys(toFieldSchemas(declared.partitionKeys()));
    table.setTableType(
        (declared.external() ? TableType.EXTERNAL_TABLE : TableType.MANAGED_TABLE).name());
    table.putToParameters("comment", declared.comment());
    // Hive 3 may otherwise make any managed ORC table transactional.
    table.putToParameters("transactional", "false");
    storageSpec.tableProperties().forEach(table::putToParameters);
    if (declared.external()) {
      table.putToParameters("EXTERNAL", "TRUE");
    }
    return table;
  }

  /**
   * The declaration of an existing {@code table}. Partition keys are read as text, whatever their
   * type.
   */
  public static HiveTable declare(Table table) {
    HiveTable declared =
        new HiveTable(
            table.getDbName(),
            table.getTableName(),
            "",
            fields(table.getSd().getCols()),
            table.getPartitionKeys().stream().map(key -> Field.string(key.getName(), "")).toList(),
            StorageSpec.of(table.getSd(), Map.of()),
            false);
    if (table.getSd().getLocation() == null || table.getSd().getInputFormat() == null) {
      throw createUnusableError(declared, "is a view, or has no files of its own");
    }
    checkReadable(declared, table);
    return declared;
  }

  public static List<Field> fields(List<FieldSchema> columns) {
    return columns.stream()
        .map(column ->
            new Field(
                column.getName().toLowerCase(Locale.ROOT), Field.Type.of(column.getType()), ""))
        .toList();
  }

  /**
   * The file format of {@code table}. {@code declared} supplies only the properties that it lacks.
   */
  public static FileFormat files(HiveTable declared, Table table) {
    StorageSpec stored =
        StorageSpec.of(table.getSd(), declared.storageSpec().tableProperties())
            .with(Map.of(), table.getParameters());
    return declared.storageSpec().equals(StorageSpec.LINES)
        ? new TextFiles(
            Delimited.WHOLE_LINES, stored.isLzo() ? Compression.LZOP : Compression.SNAPPY)
        : stored.createFileFormat(table);
  }

  public static boolean isTabSeparated(StorageDescriptor storage) {
    StorageSpec storageSpec = StorageSpec.of(storage, Map.of());
    return storageSpec.getKind() == StorageSpec.Kind.TEXT
        && storageSpec.delimited().separator() == '\t';
  }

  private static List<FieldSchema> toFieldSchemas(List<Field> fields) {
    return fields.stream()
        .map(field -> new FieldSchema(field.name(), field.type().hiveName(), field.comment()))
        .collect(toCollection(ArrayList::new));
  }

  private static void checkReadable(HiveTable declared, Table table) {
    if (Boolean.parseBoolean(table.getParameters().get("transactional"))) {
      throw createUnusableError(declared, "is transactional");
    }
    if (Stream.of("header", "footer")
        .anyMatch(end ->
            !table.getParameters().getOrDefault("skip." + end + ".line.count", "0").equals("0"))) {
      throw createUnusableError(declared, "skips lines of each file");
    }
  }

  public static void checkWritable(HiveTable declared, Table table) {
    checkReadable(declared, table);
    if (table.getSd().getNumBuckets() > 0) {
      throw createUnusableError(declared, "is bucketed");
    }
  }

  /** Refuses a {@code table} that is incompatible with files written for {@code declared}. */
  public static void check(HiveTable declared, Table table) {
    checkWritable(declared, table);
    if (!StorageSpec.of(table.getSd(), Map.of()).hasSameFileType(declared.storageSpec())) {
      throw createUnusableError(
          declared, "is not stored as " + declared.storageSpec().getKind().displayName);
    }
    List<String> keys = table.getPartitionKeys().stream().map(FieldSchema::getName).toList();
    if (!keys.equals(Field.names(declared.partitionKeys()))) {
      throw ErrorCode.INCOMPATIBLE_TABLE.toException(
          "The Hive table %s is partitioned by %s, where %s is needed. Check the job's layout.",
          declared, keys, Field.names(declared.partitionKeys()));
    }
    for (Field field : declared.columns()) {
      String type =
          table.getSd().getCols().stream()
              .filter(column -> column.getName().equalsIgnoreCase(field.name()))
              .map(FieldSchema::getType)
              .findFirst()
              .orElseThrow(() ->
                  ErrorCode.COLUMN_NOT_FOUND.toException(
                      "The Hive table %s has no column %s. Check the job's layout, or add it:"
                          + " ALTER TABLE %1$s ADD COLUMNS (`%2$s` %s);",
                      declared, field.name(), field.type().hiveName()));
      if (field.isText()
          ? !type.equals("string") && !type.equals(field.type().hiveName())
          : !type.matches("(big)?int")) {
        throw ErrorCode.UNSUPPORTED_TYPE.toException(
            "The column %s of the Hive table %s is %s. Change it:"
                + " ALTER TABLE %2$s CHANGE `%1$s` `%1$s` %s CASCADE;",
            field.name(), declared, type, field.type().hiveName());
      }
    }
  }

  private static FootfallException createUnusableError(HiveTable declared, String reason) {
    return ErrorCode.INCOMPATIBLE_TABLE.toException(
        "The Hive table %s %s. Copy it into a plain table of the same name, then rerun.",
        declared, reason);
  }
}
