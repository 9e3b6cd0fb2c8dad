package io.footfall.benchmarks.peers;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.SparkSession;

/**
 * DWD to DWS in Spark SQL. Each table's statements are one {@code UNION ALL}, so that a partition
 * is written and registered once.
 *
 * <p>{@code collect_set} is faster than {@code count(DISTINCT)}, most of all for hours and days,
 * which need no shuffle once the cached detail keeps each day's rows together. A year's sets are
 * too large for it: they can't spill, and one task merges the total.
 *
 * @param nightly the one day whose periods to count, if not all
 */
record SparkAggregate(SparkSession spark, Optional<LocalDate> nightly) {
  void run() {
    spark.sql(
        "CACHE TABLE detail AS SELECT %s FROM %s WHERE %s %s"
            .formatted(
                Summary.INPUT,
                Metastore.DETAIL,
                scope(Grain.YEAR),
                nightly.isEmpty() ? "DISTRIBUTE BY " + Summary.PARTITIONS : ""));
    for (Summary summary : Summary.BOTH) {
      List<String> selects = new ArrayList<>();
      for (Grain grain : Grain.values()) {
        String count = grain == Grain.YEAR ? Summary.COUNT_DISTINCT : "size(collect_set(%s))";
        selects.addAll(summary.selects("detail", grain, scope(grain), count));
      }
      spark.sql(summary.create(Metastore.RESULTS));
      spark.sql(
          "INSERT OVERWRITE TABLE %s.%s PARTITION (%s) SELECT * FROM (%s) DISTRIBUTE BY %3$s"
              .formatted(
                  Metastore.RESULTS,
                  summary.table(),
                  Summary.PARTITIONS,
                  String.join(" UNION ALL ", selects)));
    }
    spark.sql("UNCACHE TABLE detail");
  }

  private String scope(Grain grain) {
    return nightly.map(grain::around).orElse("TRUE");
  }
}
