package io.footfall.transforms.jdbc.mysql;

import static io.footfall.transforms.jdbc.mysql.MySqlRenderer.SQL;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.jdbc.Session;
import io.footfall.transforms.jdbc.SqlColumn;
import io.footfall.transforms.jdbc.SqlTable;
import io.footfall.transforms.jdbc.SqlType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Finds staged values that an existing table would truncate, corrupt or reject. It does not rely on
 * {@code sql_mode}, because even strict mode drops trailing spaces silently.
 */
final class CapacityValidator {
  /** The bits, with the sign, of the integers that these types represent exactly. */
  private static final int FLOAT_BITS = 25;

  private static final int DOUBLE_BITS = 54;

  /** The capacity of MEDIUMTEXT, the type of staged text. */
  private static final long MAX_STAGED_BYTES = (1 << 24) - 1;

  private CapacityValidator() {}

  static List<Field> findNarrowColumns(
      Session session, List<Field> fields, String staging, SqlTable target) throws SQLException {
    Map<Field, String> checks = new LinkedHashMap<>();
    for (Field field : fields) {
      List<String> violations = listViolations(field, target.column(field.name()));
      if (!violations.isEmpty()) {
        checks.put(field, "MAX(" + String.join(" OR ", violations) + ")");
      }
    }
    if (checks.isEmpty()) {
      return List.of();
    }
    Session.Row violated =
        session.queryRow(
            "SELECT "
                + String.join(", ", checks.values())
                + " FROM "
                + SQL.quoteIdentifier(staging));
    List<Field> checked = List.copyOf(checks.keySet());
    return IntStream.range(0, checked.size())
        .filter(i -> violated.number(i) != 0)
        .mapToObj(checked::get)
        .toList();
  }

  /**
   * Conditions that are true for a value of {@code field} which {@code column} cannot store
   * unchanged.
   */
  private static List<String> listViolations(Field field, SqlColumn column) {
    String value = SQL.quoteIdentifier(field.name());
    SqlType type = column.type();
    List<String> violations = new ArrayList<>();
    if (!column.nullable()) {
      violations.add(value + " IS NULL");
    }
    switch (type.kind()) {
      case INTEGER -> violations.addAll(listRangeViolations(value, field, type, type.precision()));
      case DECIMAL -> violations.addAll(listRangeViolations(value, field, type, Long.SIZE));
      case FLOAT -> violations.addAll(listRangeViolations(value, field, type, FLOAT_BITS));
      case DOUBLE -> violations.addAll(listRangeViolations(value, field, type, DOUBLE_BITS));
      case CHAR, VARCHAR -> {
        if (field.type().kind() != Field.Kind.VARCHAR
            || type.precision() < field.type().argument(0)) {
          violations.add("CHAR_LENGTH(" + value + ") > " + type.precision());
        }
      }
      case TEXT, BLOB, VARBINARY -> {
        if (type.maxBytes() < MAX_STAGED_BYTES) {
          violations.add("LENGTH(" + value + ") > " + type.maxBytes());
        }
      }
      case BINARY -> violations.add("LENGTH(" + value + ") <> " + type.maxBytes());
      case ENUM ->
          violations.add(
              value + " NOT IN " + type.declaration().substring(type.declaration().indexOf('(')));
      default -> {}
    }
    if (type.kind() == SqlType.Kind.CHAR) {
      violations.add(value + " LIKE '% '");
    }
    if (!Set.of("", "utf8mb4").contains(type.charset())) {
      violations.add(
          "HEX(CONVERT(CONVERT(%1$s USING %2$s) USING utf8mb4)) <> HEX(CONVERT(%1$s USING utf8mb4))"
              .formatted(value, type.charset()));
    }
    return violations;
  }

  private static List<String> listRangeViolations(
      String value, Field field, SqlType type, long bits) {
    String limit = "POW(2, " + (type.unsigned() && type.isInteger() ? bits : bits - 1) + ")";
    String minimum = "-" + limit;
    if (type.hasFixedScale()) {
      limit = "LEAST(" + limit + ", POW(10, " + (type.precision() - type.scale()) + "))";
      minimum = "1 - " + limit;
    } else if (!type.unsigned()
        && !field.isText()
        && bits >= (field.type().equals(Field.Type.INT) ? Integer.SIZE : Long.SIZE)) {
      return List.of();
    }
    return List.of(
        value + " NOT REGEXP '^-?[0-9]+$'",
        value + " + 0 NOT BETWEEN " + (type.unsigned() ? "0" : minimum) + " AND " + limit + " - 1");
  }
}
