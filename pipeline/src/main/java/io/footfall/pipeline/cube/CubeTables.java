package io.footfall.pipeline.cube;

import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.pipeline.settings.CubeSettings;
import io.footfall.transforms.aggregate.Aggregation;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.daily.DailyTable;
import io.footfall.transforms.daily.Times;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.hive.StoredTable;
import io.footfall.transforms.reject.Rejects;
import io.footfall.transforms.table.HiveTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.orc.CompressionKind;

/** A cube's Hive tables. Each partition is named for its period. */
record CubeTables(
    WarehouseSession session, CubeSettings cube, StoredTable rejects, Aggregation aggregation) {

  static final Field HOUR =
      Field.bigint("footfall_hour", "Hours since 1970-01-01 00:00, on the wall clock");

  private static final Field PERIOD =
      Field.string(
          "period", "Such as 2019-07-01 (with its hours), 2019-W27, 2019-07, 2019-Q3 or 2019");

  static CubeTables open(WarehouseSession session, CubeSettings cube) throws IOException {
    StoredTable detail =
        openTable(
            session,
            cube,
            cube.detailTable(),
            "What the cube " + cube.name() + " needs of each row",
            listDetailFields(cube));
    StoredTable counts =
        openTable(
            session,
            cube,
            cube.table(),
            "Distinct counts of the cube " + cube.name(),
            CubeCounts.listResultFields(cube));
    return new CubeTables(
        session,
        cube,
        session.open(Rejects.table(cube.database())),
        new Aggregation(
            detail,
            CubeCounts.of(cube),
            List.of(cube.grains().toString(), cube.by().toString()),
            cube.target(),
            List.of(Map.entry(counts, new CubeTarget(cube, counts)))));
  }

  private static StoredTable openTable(
      WarehouseSession session, CubeSettings cube, String name, String comment, List<Field> columns)
      throws IOException {
    HiveTable declared =
        new HiveTable(
            cube.database(),
            name,
            comment,
            columns,
            List.of(PERIOD),
            CompressionKind.SNAPPY,
            false);
    if (session.conflictsWithOpenedTable(declared)) {
      throw cube.places()
          .mistakeIn("into", "needs " + declared + ", which another job writes. Rename it");
    }
    try {
      return session.open(declared);
    } catch (FootfallException mismatch) {
      if (mismatch.kind() != FootfallException.Kind.REFUSED) {
        throw mismatch;
      }
      throw mismatch
          .code()
          .toException(
              "%s%nOr give the cube %s a new table with \"into\".",
              String.valueOf(mismatch.getMessage()), cube.name());
    }
  }

  /** A counted column has the name of its count, so the source's may have any name. */
  static List<Field> listDetailFields(CubeSettings cube) {
    List<Field> fields = new ArrayList<>(List.of(HOUR));
    sourceColumns(cube)
        .forEach((name, column) -> fields.add(Field.string(name, "The source's " + column)));
    return fields;
  }

  /** For each text column of the detail, the source column that fills it. */
  static Map<String, String> sourceColumns(CubeSettings cube) {
    Map<String, String> columns = new LinkedHashMap<>();
    cube.dimensions().forEach(name -> columns.put(name, name));
    columns.putAll(cube.distinct());
    return columns;
  }

  DailyTable detail() {
    return aggregation.detail();
  }

  Times times() {
    return new Times(cube.time(), session.context().settings().timezone());
  }
}
