package io.footfall.transforms.count;

import io.footfall.transforms.block.Casts;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.row.Schemas;
import io.footfall.transforms.time.Grain;
import io.footfall.transforms.time.Period;
import java.io.Serializable;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.logicaltypes.Date;
import org.apache.beam.sdk.schemas.logicaltypes.DateTime;
import org.apache.beam.sdk.schemas.logicaltypes.MicrosInstant;
import org.apache.beam.sdk.schemas.logicaltypes.NanosInstant;
import org.apache.beam.sdk.schemas.logicaltypes.PassThroughLogicalType;
import org.apache.beam.sdk.schemas.logicaltypes.Timestamp;
import org.apache.beam.sdk.values.Row;
import org.apache.commons.lang3.Validate;
import org.joda.time.ReadableInstant;
import org.jspecify.annotations.Nullable;

/**
 * Maps a row to the local hour of its time field, in the unit of {@link Period#start}.
 *
 * @param index the index of the field in the input's schema
 */
record TimeField(String name, int index, ZoneId zone) implements Serializable {
  /**
   * Stands for a NULL time. It is far from every valid day, so the rows without a time form exactly
   * one period of each grain, as they form one group in SQL.
   */
  private static final LocalDate NULL_DAY = LocalDate.of(999_999_000, 6, 15);

  private static final long FIRST_NULL_HOUR = Grain.YEAR.of(NULL_DAY).start();

  /** Rejects a field whose type does not support {@code grains} or {@code zone}. */
  static TimeField of(Schema schema, String name, Collection<Grain> grains, @Nullable ZoneId zone) {
    FieldType type = Schemas.select(schema, "timeField", List.of(name)).getField(0).getType();
    Schema.LogicalType<?, ?> logicalType = type.getLogicalType();
    boolean isLocal = logicalType instanceof Date || logicalType instanceof DateTime;
    boolean isInstant =
        type.getTypeName() == Schema.TypeName.DATETIME
            || logicalType instanceof MicrosInstant
            || logicalType instanceof NanosInstant
            || logicalType instanceof Timestamp
            || (logicalType instanceof PassThroughLogicalType<?> alias
                && alias.getBaseType().getTypeName() == Schema.TypeName.DATETIME);
    Validate.isTrue(
        isLocal || isInstant,
        "timeField %s must be an instant, a local date-time or a date, but has the type %s",
        name,
        type);
    Validate.isTrue(
        isInstant || zone == null,
        "zone %s does not apply to timeField %s, whose type %s has no time zone",
        zone,
        name,
        type);
    Validate.isTrue(
        !(logicalType instanceof Date && grains.contains(Grain.HOUR)),
        "grains contains HOUR, but timeField %s is a date",
        name);
    return new TimeField(
        name, schema.indexOf(name), Objects.requireNonNullElse(zone, ZoneOffset.UTC));
  }

  /** The start of {@code period} as a timestamp column holds it, or null for a NULL time. */
  static @Nullable String formatStart(Period period) {
    return period.start() >= FIRST_NULL_HOUR
        ? null
        : Casts.text(period.firstDay().atTime(period.hourOfDay(), 0));
  }

  long getHour(Row row) {
    Object value = row.getValue(index);
    if (value == null) {
      return Period.hourOf(NULL_DAY);
    }
    LocalDateTime time =
        switch (value) {
          case ReadableInstant joda ->
              LocalDateTime.ofInstant(Instant.ofEpochMilli(joda.getMillis()), zone);
          case Instant instant -> LocalDateTime.ofInstant(instant, zone);
          case LocalDate date -> date.atStartOfDay();
          default -> (LocalDateTime) value;
        };
    if (Math.abs(time.getYear()) >= NULL_DAY.getYear()) {
      throw ErrorCode.VALUE_DOES_NOT_FIT.toException(
          "timeField %s has the value %s, which is out of range.", name, value);
    }
    return Period.hourOf(time.toLocalDate()) + time.getHour();
  }
}
