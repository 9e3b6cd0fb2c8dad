package io.footfall.transforms.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.testdata.applogs.AppTraffic;
import io.footfall.testdata.applogs.Lzop;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.apache.commons.lang3.ArrayUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LzopInputStreamTest {
  private static byte[] text(int lines) {
    AppTraffic traffic = new AppTraffic(1, LocalDate.of(2020, 4, 3));
    return Stream.generate(traffic::eventLine).limit(lines).collect(joining("\n")).getBytes(UTF_8);
  }

  private static byte[] read(byte[] file) throws IOException {
    return new LzopInputStream(new ByteArrayInputStream(file)).readAllBytes();
  }

  @ParameterizedTest
  @ValueSource(strings = {"-1", "-3", "-7", "-9", "--crc32", "--no-checksum"})
  void readsWhatLzopWritesAloneEmptyAndJoined(String option) throws Exception {
    byte[] noise = new byte[300_000];
    new Random(1).nextBytes(noise);
    byte[] content = ArrayUtils.addAll(text(1000), noise);
    byte[] file = Lzop.run(content, option);
    byte[] empty = Lzop.run(new byte[0], option);

    assertThat(read(file)).isEqualTo(content);
    assertThat(read(empty)).isEmpty();
    assertThat(read(ArrayUtils.addAll(ArrayUtils.addAll(file, empty), file)))
        .isEqualTo(ArrayUtils.addAll(content, content));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-1", "--crc32"})
  void noChangedBytesGiveWrongDataAndEveryCutIsNoticed(String option) throws Exception {
    byte[] content = text(20);
    byte[] file = Lzop.run(content, option);
    Random random = new Random(7);
    int refused = 0;
    for (int attempt = 0; attempt < 5000; attempt++) {
      byte[] damaged = file.clone();
      for (int changes = 1 + attempt % 3; changes > 0; changes--) {
        damaged[random.nextInt(attempt % 2 == 0 ? 60 : file.length)] ^=
            (byte) (1 << random.nextInt(8));
      }
      try {
        assertThat(read(damaged)).isEqualTo(content);
      } catch (ZipException | EOFException e) {
        refused++;
      }
    }
    assertThat(refused).isGreaterThan(4800);
    for (int length = 1; length < file.length; length++) {
      byte[] cut = Arrays.copyOf(file, length);
      assertThatThrownBy(() -> read(cut)).isInstanceOfAny(EOFException.class, ZipException.class);
    }
  }

  @Test
  void lzopReadsWhatIsWrittenHere() throws Exception {
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    try (OutputStream out = Compression.LZOP.compress(file)) {
      out.write(text(1000));
    }

    assertThat(Lzop.run(file.toByteArray(), "-d")).isEqualTo(text(1000));
  }
}
