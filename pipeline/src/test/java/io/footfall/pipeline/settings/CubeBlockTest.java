package io.footfall.pipeline.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.transforms.time.Grain;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CubeBlockTest {
  private static final String VALID =
      """
      timezone: UTC
      databases:
        shop: {url: "jdbc:mysql://localhost/shop", user: etl}
        bi: {url: "jdbc:mysql://localhost/bi", user: etl}
      cubes:
        first: {from: {hive: a.b}, time: t, distinct: {n: c}, into: dws.first, target: bi}
        orders:
          from: {database: shop, table: orders, where: "status = 'paid'"}
          time: Created_At
          grains: [year, Hour]
          distinct: {buyers: user_id, devices: device_id}
          by:
            - []
            - city
            - [City, channel]
          into: DWS.orders
          target: bi
      """;

  @TempDir Path tempDirectory;

  @Test
  void aCubeIsReadAsWrittenAndHasDefaults() throws IOException {
    List<CubeSettings> cubes = read(VALID);

    assertThat(cubes.get(0).by()).containsExactly(List.of());
    assertThat(cubes.get(0).grains()).hasSize(6);
    assertThat(cubes.get(1).time()).isEqualTo("created_at");
    assertThat(cubes.get(1).grains()).containsExactly(Grain.HOUR, Grain.YEAR);
    assertThat(cubes.get(1).by())
        .containsExactly(List.of(), List.of("city"), List.of("city", "channel"));
  }

  @Test
  void theCubeThatInitCommentsOutIsValid() throws IOException {
    Path file = tempDirectory.resolve("footfall.yaml");
    SettingsFile.create(file);
    String[] halves = Files.readString(file).split("# cubes:", 2);

    assertThat(read(halves[0] + "cubes:" + halves[1].replaceAll("(?m)^# ( .*)", "$1"))).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          7  | my orders:                          | letters, digits, _ and -
          8  | from: {database: shop}              | needs a key such as "table:
          8  | from: {database: shops, table: a}   | must be one of: shop, bi
          8  | from: {hive: orders}                | like dws.orders
          8  | from: {hive: a.b, where: paid}      | is for a source in MySQL
          9  | tme: created_at                     | Did you mean time?
          10 | grains: [daily]                     | one of: hour, day, week, month, quarter, year
          10 | grains: []                          | such as [day, month]
          11 | distinct: {}                        | such as {buyers: user_id}
          11 | distinct: {city: city}              | another column of the result
          11 | distinct: {row_count: id}           | Footfall needs for itself
          14 | - grain                             | Footfall needs for itself
          14 | - my city                           | is not letters, digits and _
          15 | - [city]                            | has [city] twice
          15 | - [city, CITY]                      | has a column twice
          16 | into: orders                        | like dws.orders
          16 | into: dws.first_detail              | as cube first does
          16 | into: other.first                   | as cube first does
          """)
  void anErrorNamesItsLineAndRemediation(int line, String typed, String getRemediation) {
    List<String> lines = new ArrayList<>(VALID.lines().toList());
    lines.set(line - 1, lines.get(line - 1).replaceFirst("\\S.*", typed));

    assertThatThrownBy(() -> read(String.join("\n", lines)))
        .hasMessageContainingAll("footfall.yaml, line " + line + ": ", getRemediation);
  }

  @Test
  void aCubeNeverWritesToItsSource() {
    assertThatThrownBy(() -> read(VALID.replace("database: shop", "database: bi")))
        .hasMessageContainingAll("line 16", "that the cube reads");
    assertThatThrownBy(() -> read(VALID.replace("a.b", "dws.first")))
        .hasMessageContainingAll("line 6", "that the cube reads");
  }

  private List<CubeSettings> read(String text) throws IOException {
    return SettingsFile.read(Files.writeString(tempDirectory.resolve("footfall.yaml"), text))
        .cubes();
  }
}
