package io.footfall.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class DigestTest {
  @Test
  void theOrderOfRowsDoesNotMatter() {
    assertThat(of("a").plus(List.of("b"))).isEqualTo(of("b").plus(List.of("a")));
  }

  @Test
  void similarRowsHaveDifferentDigests() {
    assertThat(List.of(of("a", null), of("a", "null"), of("a", ""), of("", "a"), of("A", "")))
        .doesNotHaveDuplicates();
  }

  @Test
  void repeatedRowsDoNotCancelOut() {
    assertThat(of("a").plus(List.of("a"))).isNotEqualTo(of("b").plus(List.of("b")));
  }

  @Test
  void differentOrEmptyResultsFailTheRun() {
    assertThatIllegalStateException().isThrownBy(() -> of("a").checkEquals("DuckDB", of("b")));
    assertThatIllegalStateException()
        .isThrownBy(() -> Digest.EMPTY.checkEquals("DuckDB", Digest.EMPTY));
  }

  private static Digest of(String... row) {
    return Digest.EMPTY.plus(Arrays.asList(row));
  }
}
