package io.footfall.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import org.apache.commons.codec.digest.MurmurHash3;
import org.jspecify.annotations.Nullable;

/** A count of rows and the sum of their hashes, so equal in whatever order the rows come. */
record Digest(long rows, long sum) {
  static final Digest EMPTY = new Digest(0, 0);

  Digest plus(List<@Nullable String> row) {
    StringBuilder text = new StringBuilder();
    for (String value : row) {
      // The length keeps neighbouring values apart, and NULL apart from "null".
      text.append(value == null ? -1 : value.length()).append(':').append(value);
    }
    return new Digest(rows + 1, sum + MurmurHash3.hash128x64(text.toString().getBytes(UTF_8))[0]);
  }

  void checkEquals(String peer, Digest peerResult) {
    if (rows == 0 || !equals(peerResult)) {
      throw new IllegalStateException(
          "THE RESULTS DIFFER, OR ARE EMPTY. Footfall: %s. %s: %s."
              .formatted(this, peer, peerResult));
    }
  }
}
