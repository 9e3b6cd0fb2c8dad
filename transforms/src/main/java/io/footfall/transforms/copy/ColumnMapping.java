package io.footfall.transforms.copy;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Casts;
import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.Groups;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskWriter;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Maps the fields of a source to a table's columns and partition keys. A value that does not fit
 * its column is refused.
 *
 * <pre>{@code
 * ColumnMapping.of(fields, table.format(), Map.of("day", "2021-09-25")).add(fields, block, files);
 * }</pre>
 *
 * @param targets for each field, the name of its column or partition key
 * @param fixed the partition keys that have one value; the others take theirs from a field
 */
public record ColumnMapping(List<String> targets, TableFormat table, Map<String, String> fixed)
    implements Serializable {
  /** Maps by name. Refuses a field without a column, and a partition key without a value. */
  public static ColumnMapping of(List<Field> fields, TableFormat table, Map<String, String> fixed) {
    List<String> known =
        Stream.concat(Field.names(table.columns()).stream(), table.partitionKeys().stream())
            .toList();
    List<String> unknownFields =
        Field.names(fields).stream().filter(name -> !known.contains(name)).toList();
    if (!unknownFields.isEmpty()) {
      throw ErrorCode.COLUMN_NOT_FOUND.toException(
          "The Hive table %s has no column %s. Add it there, or leave it out. The table has: %s.",
          table.table(), String.join(", ", unknownFields), String.join(", ", known));
    }
    return new ColumnMapping(Field.names(fields), table, fixed);
  }

  /** Maps by position. */
  public static ColumnMapping inOrder(TableFormat table) {
    return new ColumnMapping(Field.names(table.columns()), table, Map.of());
  }

  public ColumnMapping {
    for (Field key : table.keys()) {
      PartitionValues.checkType(table, key);
      if (fixed.containsKey(key.name())) {
        PartitionValues.checkLiteral(table, key, fixed.get(key.name()));
      } else if (!targets.contains(key.name())) {
        throw FootfallException.usage(
            "%s is partitioned by %s. Give that a value, or select a column of that name.",
            table.table(), key.name());
      }
    }
  }

  /** The partition keys whose values come from the rows. */
  public List<String> dynamicKeys() {
    return table.partitionKeys().stream().filter(key -> !fixed.containsKey(key)).toList();
  }

  /**
   * Writes {@code source}, whose types are those of {@code fields} and may differ between shards.
   */
  public void add(List<Field> fields, Block source, TaskWriter files) {
    Block rows = cast(fields, source);
    fixed.forEach((key, value) -> {
      if (rows.has(key)
          && rows.rowsWhere(rows.text(key).matches(value::equals)).length < rows.size()) {
        throw ErrorCode.PARTITION_VALUE_CONFLICT.toException(
            "Not every row's %s is %s, which its partition would make it. Leave that column out, or let it choose the partition.",
            key, value);
      }
    });
    if (dynamicKeys().isEmpty()) {
      files.add(table, getPartition(rows, 0), rows);
    } else {
      Groups.by(rows, dynamicKeys())
          .forEach((rowIndexes, _) ->
              files.add(table, getPartition(rows, rowIndexes[0]), rows.select(rowIndexes)));
    }
  }

  private Block cast(List<Field> fields, Block source) {
    Map<String, Field.Type> types =
        Stream.concat(table.columns().stream(), table.keys().stream())
            .collect(toMap(Field::name, Field::type));
    Block rows = Block.ofSize(source.size());
    for (int i = 0; i < fields.size(); i++) {
      Field field = fields.get(i);
      Column column = source.column(field.name());
      String target = targets.get(i);
      Field.Type type = requireNonNull(types.get(target));
      Column cast =
          type.equals(field.type()) ? column : Casts.to(type, column, table.table() + "." + target);
      rows = rows.with(target, table.partitionKeys().contains(target) ? Casts.text(cast) : cast);
    }
    return rows;
  }

  private List<String> getPartition(Block rows, int row) {
    return table.keys().stream()
        .map(key ->
            fixed.containsKey(key.name())
                ? fixed.get(key.name())
                : PartitionValues.of(key, rows.text(key.name()).value(row)))
        .toList();
  }
}
