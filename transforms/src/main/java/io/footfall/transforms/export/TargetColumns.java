package io.footfall.transforms.export;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Casts;
import io.footfall.transforms.block.Column;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.SqlTable;
import java.io.Serializable;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;

/** Adapts columns of any scalar type to a target table, and refuses values that it would change. */
public final class TargetColumns implements Serializable {
  private static final long serialVersionUID = 1;

  private final Database database;
  private final String table;
  private final List<Field> fields;
  private final boolean exists;
  private transient @Nullable SqlTable existing;

  private TargetColumns(Database database, String table, List<Field> fields, boolean exists) {
    this.database = database;
    this.table = table;
    this.fields = fields;
    this.exists = exists;
  }

  /** Stages {@code sourceFields} with the types of the target's columns, or else with their own. */
  public static TargetColumns of(Database database, String table, List<Field> sourceFields) {
    Optional<SqlTable> existing = database.call(session -> SqlTable.find(session, table));
    List<Field> fields =
        sourceFields.stream()
            .map(field ->
                existing
                    .map(found ->
                        new Field(
                            field.name(),
                            found.column(field.name()).toField().type(),
                            field.comment()))
                    .orElse(field))
            .toList();
    for (Field field : Stream.concat(sourceFields.stream(), fields.stream()).toList()) {
      Validate.isTrue(
          field.type().kind() != Field.Kind.BINARY,
          "Column %s of %s is binary, which can't be staged",
          field.name(),
          table);
    }
    return new TargetColumns(database, table, fields, existing.isPresent());
  }

  public String getTable() {
    return table;
  }

  /** The columns of the staging table, and of the target if it is created. */
  public List<Field> getFields() {
    return fields;
  }

  /** The fields for {@link Export#check}, which accepts only integers in a numeric column. */
  public List<Field> getNonFractionalFields() {
    return fields.stream().filter(field -> !isFractional(field)).toList();
  }

  public static boolean isFractional(Field field) {
    return EnumSet.of(Field.Kind.FLOAT, Field.Kind.DOUBLE, Field.Kind.DECIMAL)
        .contains(field.type().kind());
  }

  public Block convert(Block rows) {
    if (exists && existing == null) {
      existing = database.call(session -> SqlTable.find(session, table)).orElseThrow();
    }
    Block converted = rows;
    for (Field field : fields) {
      Column values = rows.column(field.name());
      String label = table + "." + field.name();
      if (existing != null) {
        values = new ValueConverter(existing, existing.column(field.name())).convert(values);
      }
      converted =
          converted.with(
              field.name(),
              switch (field.type().kind()) {
                case BOOLEAN -> Casts.to(Field.Type.INT, values, label);
                case DECIMAL -> Casts.to(field.type(), values, label);
                case TIMESTAMP ->
                    Casts.text(values).mapStrings(time -> checkWholeSeconds(time, label));
                default -> values;
              });
    }
    return converted;
  }

  private static String checkWholeSeconds(String time, String label) {
    if (time.contains(".")) {
      throw ErrorCode.VALUE_DOES_NOT_FIT.toException(
          "'%s' has a fraction of a second, but the new column %s would hold whole seconds. Create the table with a more precise column, then rerun.",
          time, label);
    }
    return time;
  }
}
