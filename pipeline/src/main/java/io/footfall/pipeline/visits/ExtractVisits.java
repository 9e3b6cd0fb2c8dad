package io.footfall.pipeline.visits;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.hive.ReadFiles;
import io.footfall.transforms.hive.ScanTask;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.join.Join;
import io.footfall.transforms.join.Joined;
import io.footfall.transforms.read.Range;
import io.footfall.transforms.read.ReadTables;
import io.footfall.transforms.task.Spread;
import java.time.ZoneId;
import java.util.List;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PBegin;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;

/**
 * Reads chat rows and text rows, from the source or from ODS, and joins them within each {@link
 * VisitsSplit}.
 */
final class ExtractVisits extends PTransform<PBegin, PCollection<Joined>> {
  private static final long serialVersionUID = 1;

  /** What enrichment needs of a chat row in ODS. */
  static final List<Field> ODS_CHAT =
      Columns.CHAT.stream()
          .filter(field ->
              field.equals(Columns.ID) || Field.names(Columns.VISIT).contains(field.name()))
          .toList();

  private final Database database;
  private final transient List<Range> ranges;
  private final ZoneId zone;
  private final transient List<ScanTask> odsScans;

  ExtractVisits(Database database, List<Range> ranges, ZoneId zone, List<ScanTask> odsScans) {
    this.database = database;
    this.ranges = ranges;
    this.zone = zone;
    this.odsScans = odsScans;
  }

  @Override
  public PCollection<Joined> expand(PBegin begin) {
    PCollectionList<Joined> visits = PCollectionList.empty(begin.getPipeline());
    if (!ranges.isEmpty()) {
      visits =
          visits.and(
              begin
                  .apply("Read source", ReadTables.inRanges(database, ranges, zone))
                  .apply("Join source", joinOnId(Columns.CHAT)));
    }
    if (!odsScans.isEmpty()) {
      visits =
          visits.and(
              begin
                  .apply("Read ODS", ReadFiles.of(odsScans, Math.ceilDiv(odsScans.size(), 2)))
                  .apply("Join ODS", joinOnId(ODS_CHAT)));
    }
    return switch (visits.size()) {
      case 0 -> begin.apply("No input", Spread.over(1, List.of(), Joined.class));
      case 1 -> visits.get(0);
      default -> visits.apply(Flatten.pCollections());
    };
  }

  private static Join joinOnId(List<Field> chatFields) {
    return Join.on(
        Columns.ID.name(),
        new Join.Side(Columns.CHAT_SIDE, chatFields),
        new Join.Side(Columns.TEXT_SIDE, Columns.TEXT));
  }
}
