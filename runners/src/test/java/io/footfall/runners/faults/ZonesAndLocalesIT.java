package io.footfall.runners.faults;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.runners.FootfallFixture;
import io.footfall.runners.Layers;
import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.traffic.Visit;
import java.io.IOException;
import java.time.OffsetDateTime;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ZonesAndLocalesIT {
  @AutoClose
  private static final SqlServer SERVER = SqlServer.mariaDb("--default-time-zone=+05:30");

  @AutoClose
  private final FootfallFixture fixture =
      new FootfallFixture(SERVER).set("timezone", "Asia/Shanghai");

  /** Turkish has its own lower case of "I", and Arabic its own digits. */
  @ParameterizedTest
  @CsvSource({"America/Los_Angeles, tr, TR", "Pacific/Kiritimati, ar, EG"})
  void resultsFollowTheSettingsZoneWhateverTheZonesAndLocaleOfJavaAndTheServer(
      String javaZone, String language, String country) throws IOException {
    fixture.insert(
        Visit.at(1, "2019-03-10 00:00:00").withSid("ID").withMsgCount(1),
        // An hour that Los Angeles skipped.
        Visit.at(2, "2019-03-10 02:30:00").withSid("ıd"),
        Visit.at(3, "2019-03-10 23:59:59").withSid("id"));

    FootfallFixture.Result result =
        new Launcher(fixture)
            .environment("TZ", javaZone)
            .javaOptions("-Duser.language=" + language, "-Duser.country=" + country)
            .run("visits --all --runner SPARK")
            .exits(0);

    assertThat(result.out() + result.err()).contains("2019-03-10").isASCII();
    fixture.assertCountsMatchReference();
    Layers layers = fixture.readLayers();
    assertThat(layers.counts()).isEqualTo(fixture.readResults());
    assertThat(layers.details().select("create_time", "dayinfo", "hourinfo"))
        .containsExactlyInAnyOrder(
            List.of(epochOf("2019-03-10T00:00:00+08:00"), "10", "00"),
            List.of(epochOf("2019-03-10T02:30:00+08:00"), "10", "02"),
            List.of(epochOf("2019-03-10T23:59:59+08:00"), "10", "23"));
    // A DATETIME stays as it is. A TIMESTAMP, written at +05:30, is an instant, shown at +08:00.
    assertThat(layers.chats().select("begin_time", "create_date_time"))
        .containsExactlyInAnyOrder(
            List.of("2019-03-10 00:00:00", "2019-03-10 02:30:00"),
            List.of("2019-03-10 02:30:00", "2019-03-10 05:00:00"),
            List.of("2019-03-10 23:59:59", "2019-03-11 02:29:59"));
  }

  private static String epochOf(String time) {
    return Long.toString(OffsetDateTime.parse(time).toEpochSecond());
  }
}
