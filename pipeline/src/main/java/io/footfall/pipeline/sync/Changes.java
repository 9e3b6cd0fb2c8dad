package io.footfall.pipeline.sync;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Casts;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.read.JdbcScan;
import io.footfall.transforms.read.TimeColumn;
import io.footfall.transforms.sql.Expressions;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;

/** Finds the rows of a parent table by the time of their last change, in {@code column}. */
record Changes(List<JdbcScan> shards, String column, ZoneId zone) {
  /** An earlier time is a placeholder for no change. */
  private static final LocalDate FIRST_VALID_DAY = LocalDate.of(1971, 1, 1);

  Changes {
    for (JdbcScan shard : shards) {
      if (!shard.column(column).type().hasDate()) {
        throw ErrorCode.UNSUPPORTED_TYPE.toException(
            "%s.%s is %s. \"changed:\" must name a DATE, DATETIME or TIMESTAMP.",
            shard.name(), column, shard.column(column).type());
      }
    }
  }

  /**
   * The days with changes. The first is exact; a later one may be missing if it follows another.
   */
  NavigableSet<LocalDate> days() {
    NavigableSet<LocalDate> days = new TreeSet<>();
    for (JdbcScan shard : shards) {
      days.addAll(
          shard
              .database()
              .call(session -> getTime(shard).findDays(session, shard.rows(), FIRST_VALID_DAY)));
    }
    return days;
  }

  /** The distinct values of {@code key} in the rows that changed on {@code day}. */
  TextColumn keys(String key, LocalDate day) {
    List<Block> blocks =
        new ArrayList<>(List.of(Block.ofSize(0).with(key, TextColumn.of(List.of()))));
    for (JdbcScan shard : shards) {
      shard
          .selectColumns(List.of(key))
          .where(getTime(shard).isBetween(day, day))
          .where(Expressions.column(shard.column(key).name()).isNotNull())
          .read(
              zone,
              (block, _) ->
                  blocks.add(
                      Block.ofSize(block.size())
                          .with(key, Casts.text(block.column(block.names().getFirst())))));
    }
    return Block.concat(blocks).sumBy(List.of(key), List.of()).text(key);
  }

  boolean isNumber(String key) {
    return shards.stream().allMatch(shard -> shard.column(key).type().isInteger());
  }

  private TimeColumn getTime(JdbcScan shard) {
    return new TimeColumn(shard.column(column), zone);
  }
}
