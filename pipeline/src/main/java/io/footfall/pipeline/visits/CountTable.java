package io.footfall.pipeline.visits;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.count.Cube;
import io.footfall.transforms.table.HiveTable;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.apache.orc.CompressionKind;

/**
 * A table of counts, in Hive and in MySQL.
 *
 * @param groupings by their code in the grouping column
 */
record CountTable(
    HiveTable hive, String mysqlName, Layout layout, Map<String, Cube.Grouping> groupings)
    implements Serializable {

  /** Visits, then consultations. */
  static List<CountTable> of(String database, Layout layout) {
    return List.of(visits(database, layout), consultations(database, layout));
  }

  private static CountTable visits(String database, Layout layout) {
    Map<String, Cube.Grouping> groupings =
        Map.of(
            "1", by(Columns.AREA),
            "2", by(Columns.SEO_SOURCE),
            "3", by(Columns.CHANNEL),
            "4", by(Columns.PAGE),
            "5", Cube.Grouping.by());
    List<Field> columns =
        Columns.concat(
            List.of(Columns.AREA, Columns.SEO_SOURCE, Columns.CHANNEL),
            layout.timeColumns(),
            List.of(Layout.TIME, Columns.PAGE));
    return table(
        database,
        "visit_dws",
        "Distinct counts of visits",
        columns,
        layout.visitResults,
        layout,
        groupings);
  }

  private static CountTable consultations(String database, Layout layout) {
    String talked = Columns.MESSAGES.name();
    Map<String, Cube.Grouping> groupings =
        Map.of(
            layout.consultCodes.getFirst(), by(Columns.AREA).where(talked),
            layout.consultCodes.get(1), by(Columns.CHANNEL).where(talked),
            layout.consultCodes.get(2), Cube.Grouping.by().where(talked));
    List<Field> columns =
        Columns.concat(
            List.of(Columns.AREA, Columns.CHANNEL), layout.timeColumns(), List.of(Layout.TIME));
    return table(
        database,
        "consult_dws",
        "Distinct counts of visits with a message",
        columns,
        layout.consultResults,
        layout,
        groupings);
  }

  private static Cube.Grouping by(Field dimension) {
    return Cube.Grouping.by(dimension.name());
  }

  private static CountTable table(
      String database,
      String name,
      String comment,
      List<Field> columns,
      String mysqlName,
      Layout layout,
      Map<String, Cube.Grouping> groupings) {
    Map<String, Cube.Grouping> ordered = new TreeMap<>(groupings);
    StringJoiner codes = new StringJoiner(", ");
    ordered.forEach((code, grouping) ->
        codes.add(code + " " + grouping.dimensions().stream().findFirst().orElse("total")));
    List<Field> kinds =
        List.of(Field.string(layout.groupColumn, codes.toString()), Layout.TIME_TYPE);
    HiveTable hive =
        new HiveTable(
            database,
            name,
            comment,
            Columns.concat(Columns.TOTALS, columns, kinds),
            layout.partitionKeys(),
            CompressionKind.SNAPPY,
            false);
    return new CountTable(hive, mysqlName, layout, ordered);
  }

  List<String> dimensions() {
    return groupings.values().stream().flatMap(grouping -> grouping.dimensions().stream()).toList();
  }
}
