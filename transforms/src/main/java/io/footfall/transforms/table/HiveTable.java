package io.footfall.transforms.table;

import io.footfall.transforms.block.Field;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.apache.orc.CompressionKind;

/**
 * A table, as a job declares it. Its DDL and its files' schema follow from this.
 *
 * <pre>{@code
 * new HiveTable("shop", "orders", "Paid orders", columns, List.of(Field.string("day", "yyyy-MM-dd")),
 *     CompressionKind.SNAPPY, false);
 * }</pre>
 */
public record HiveTable(
    String database,
    String name,
    String comment,
    List<Field> columns,
    List<Field> partitionKeys,
    StorageSpec storageSpec,
    boolean external)
    implements Serializable {
  /** An ORC table. */
  public HiveTable(
      String database,
      String name,
      String comment,
      List<Field> columns,
      List<Field> partitionKeys,
      CompressionKind codec,
      boolean external) {
    this(database, name, comment, columns, partitionKeys, StorageSpec.orc(codec), external);
  }

  /** The columns, then the partition keys: a row as a query sees it. */
  public List<Field> fields() {
    return Stream.concat(columns.stream(), partitionKeys.stream()).toList();
  }

  /** The name with its database. */
  @Override
  public String toString() {
    return database + "." + name;
  }
}
