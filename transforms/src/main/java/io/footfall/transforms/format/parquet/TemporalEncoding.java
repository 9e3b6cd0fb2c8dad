package io.footfall.transforms.format.parquet;

import io.footfall.transforms.format.HiveTimestamps;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Objects;
import java.util.TimeZone;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation.TimestampLogicalTypeAnnotation;

/**
 * The calendar and time zone of a file's dates and timestamps, which depend on its writer. Instants
 * are displayed in the JVM's default zone, as in Hive 2.3 and Spark.
 *
 * @param isHybrid whether dates and INT64 timestamps use the Julian calendar before 1582-10-15
 * @param isInt96Hybrid the same for INT96 timestamps
 * @param isInt96Instant false if INT96 holds a local time, as Impala and Arrow write it
 */
record TemporalEncoding(boolean isHybrid, boolean isInt96Hybrid, boolean isInt96Instant) {
  /** The name that Hive gives to the schema of its files. */
  static final String HIVE_SCHEMA_NAME = "hive_schema";

  private static final String SPARK_VERSION = "org.apache.spark.version";
  private static final String SPARK_LEGACY_DATES = "org.apache.spark.legacyDateTime";
  private static final String SPARK_LEGACY_INT96 = "org.apache.spark.legacyINT96";
  private static final int JULIAN_DAY_OF_EPOCH = 2_440_588;
  private static final int INT96_BYTES = 12;

  static TemporalEncoding of(FileMetaData file) {
    Map<String, String> metadata = file.getKeyValueMetaData();
    String sparkVersion = metadata.get(SPARK_VERSION);
    if (sparkVersion != null) {
      return new TemporalEncoding(
          sparkVersion.matches("[12]\\..*") || metadata.containsKey(SPARK_LEGACY_DATES),
          sparkVersion.matches("([12]|3\\.0)\\..*") || metadata.containsKey(SPARK_LEGACY_INT96),
          true);
    }
    boolean isParquetMr = Objects.toString(file.getCreatedBy(), "").startsWith("parquet-mr");
    // Spark recorded no version before 2.4.
    boolean isHybrid =
        isParquetMr
            && file.getSchema().getName().matches(HIVE_SCHEMA_NAME + "|spark_schema")
            && !Boolean.parseBoolean(metadata.get("writer.date.proleptic"));
    return new TemporalEncoding(isHybrid, isHybrid, isParquetMr);
  }

  /**
   * The footer entries for values in Hive's encoding. Without them Spark assumes the proleptic
   * calendar, and shifts old dates. It honors the legacy flags only next to a version.
   */
  static Map<String, String> getHiveEncodingMetadata() {
    return Map.of(
        SPARK_VERSION,
        "3.1.0",
        SPARK_LEGACY_DATES,
        "",
        SPARK_LEGACY_INT96,
        "",
        "org.apache.spark.timeZone",
        TimeZone.getDefault().getID());
  }

  /** Encodes {@code time} as Hive does: the nanosecond of the day in UTC, then the Julian day. */
  static Binary encodeInt96(LocalDateTime time, String column) {
    LocalDateTime utc =
        LocalDateTime.ofInstant(
            HiveTimestamps.toTimestamp(time, column).toInstant(), ZoneOffset.UTC);
    return Binary.fromConstantByteArray(
        ByteBuffer.allocate(INT96_BYTES)
            .order(ByteOrder.LITTLE_ENDIAN)
            .putLong(utc.toLocalTime().toNanoOfDay())
            .putInt(Math.toIntExact(utc.toLocalDate().toEpochDay() + JULIAN_DAY_OF_EPOCH))
            .array());
  }

  LocalDate decodeDate(int epochDay) {
    return isHybrid ? HiveTimestamps.toLocalDate(epochDay) : LocalDate.ofEpochDay(epochDay);
  }

  LocalDateTime decodeInt96(Binary value) {
    ByteBuffer bytes = value.toByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    long nanoOfDay = bytes.getLong();
    LocalDateTime time =
        LocalDate.ofEpochDay(bytes.getInt() - JULIAN_DAY_OF_EPOCH)
            .atTime(LocalTime.MIDNIGHT)
            .plusNanos(nanoOfDay);
    return isInt96Instant ? toLocalTime(time.toInstant(ZoneOffset.UTC), isInt96Hybrid) : time;
  }

  LocalDateTime decodeInt64(long value, TimestampLogicalTypeAnnotation type) {
    Instant instant =
        Instant.EPOCH.plus(
            value,
            switch (type.getUnit()) {
              case MILLIS -> ChronoUnit.MILLIS;
              case MICROS -> ChronoUnit.MICROS;
              case NANOS -> ChronoUnit.NANOS;
            });
    return type.isAdjustedToUTC()
        ? toLocalTime(instant, isHybrid)
        : LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
  }

  private static LocalDateTime toLocalTime(Instant instant, boolean isHybrid) {
    return isHybrid
        ? Timestamp.from(instant).toLocalDateTime()
        : LocalDateTime.ofInstant(instant, ZoneId.systemDefault());
  }
}
