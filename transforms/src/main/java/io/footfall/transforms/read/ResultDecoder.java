package io.footfall.transforms.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.BlockBuilder;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.jdbc.JdbcDialect;
import io.footfall.transforms.jdbc.ResultStreamer;
import io.footfall.transforms.jdbc.SqlColumn;
import io.footfall.transforms.jdbc.SqlType;
import io.footfall.transforms.time.WallTimes;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/**
 * Decodes the result of a {@link ScanQuery} from the server's bytes.
 *
 * @param zone the time zone to convert TIMESTAMP columns to, from UTC
 */
record ResultDecoder(JdbcDialect dialect, ScanQuery query, ZoneId zone) {

  /** Decodes from the current row until a limit is reached, and stops on the last decoded row. */
  Block decodeBlock(ResultSet results, int maxRows, int maxBytes) throws SQLException {
    List<Field> fields = query.fields();
    List<SqlColumn> columns = dialect.getCatalog().describeResult(results.getMetaData());
    ResultStreamer.RawRows rows = dialect.getResultStreamer().openRawRows(results);
    BlockBuilder builder = new BlockBuilder(fields);
    long byteCount = 0;
    int rowCount = 0;
    do {
      for (int i = 0; i < fields.size(); i++) {
        byte[] value = rows.getBytes(i);
        byteCount += Long.BYTES + (value == null ? 0 : value.length);
        if (fields.get(i).isText()) {
          builder.text(i).addBytes(value);
        } else if (value == null) {
          builder.numbers(i).addNull();
        } else {
          builder.numbers(i).add(parseInteger(value, fields.get(i)));
        }
      }
    } while (++rowCount < maxRows && byteCount < maxBytes && rows.next());
    Block block = builder.build();
    for (int i = 0; i < fields.size(); i++) {
      String name = fields.get(i).name();
      if (columns.get(i).type().kind() == SqlType.Kind.TIMESTAMP && !zone.equals(ZoneOffset.UTC)) {
        block = block.with(name, WallTimes.fromUtc(block.text(name), zone.getRules()));
      }
    }
    return block;
  }

  private long parseInteger(byte[] digits, Field field) {
    // Fast path for short, unsigned values, which allocates no string.
    long value = digits.length > 0 && digits.length < 19 ? 0 : -1;
    for (int i = 0; i < digits.length && value >= 0; i++) {
      value = digits[i] >= '0' && digits[i] <= '9' ? value * 10 + digits[i] - '0' : -1;
    }
    if (value >= 0) {
      return value;
    }
    String text = new String(digits, ISO_8859_1);
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException e) {
      throw ErrorCode.VALUE_DOES_NOT_FIT.toException(
          "%s.%s holds '%s', which is not a 64-bit integer. Correct it, then run again.",
          query.name(), field.name(), text);
    }
  }
}
