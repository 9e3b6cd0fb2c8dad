package io.footfall.pipeline.settings;

import static io.footfall.transforms.failure.FootfallException.Kind.USAGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.pipeline.settings.VisitsSettings.LayoutName;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.hive.OrcWriterKind;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.Password;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsFileTest {
  private static final String VALID =
      """
      timezone: Asia/Shanghai
      lookbackDays: 5
      warehouse:
        dir: data/../tables
      databases:
        chat:
          url: jdbc:mariadb://localhost:3306/nev
          user: 007
          passwordFile: chat.password
          maxConnections: 2
      visits:
        source: chat
        target: chat
        layout: monthly
        unmatched: drop
        prefix: Site
        odsDayOffset: 1
      """;

  @TempDir Path tempDirectory;

  @Test
  void theFileThatInitWritesIsValidAndHasTheDefaults() throws IOException {
    Path file = tempDirectory.resolve("footfall.yaml");
    SettingsFile.create(file);

    Settings settings = SettingsFile.read(file);

    assertThat(settings.lookbackDays()).isEqualTo(2);
    assertThat(settings.warehouse())
        .isEqualTo(new Settings.Store.Embedded(tempDirectory.resolve("warehouse")));
    Database chat = settings.databases().get("chat");
    assertThat(chat.maxConnections()).isEqualTo(4);
    assertThat(chat.password()).isEqualTo(new Password.InEnvironment("CHAT_PASSWORD"));
    assertThat(settings.visits())
        .contains(
            new VisitsSettings(
                chat,
                settings.databases().get("bi"),
                LayoutName.QUARTERLY,
                Optional.empty(),
                "itcast",
                0));
  }

  @Test
  void everySettingThatInitCommentsOutIsValid() throws IOException {
    Path file = tempDirectory.resolve("footfall.yaml");
    SettingsFile.create(file);

    Settings settings = read(Files.readString(file).replaceAll("(?m)^( *)# (\\w+: \\S+)$", "$1$2"));

    assertThat(settings.warehouse()).isInstanceOf(Settings.Store.Remote.class);
    assertThat(settings.visits().orElseThrow().unmatched()).contains(VisitsSettings.Unmatched.KEEP);
  }

  @Test
  void theWriterCanBeSetWithoutALocation() throws IOException {
    Settings settings = read("timezone: UTC\nwarehouse: {writer: hcatalog}");

    assertThat(settings.orcWriter()).isEqualTo(OrcWriterKind.HCATALOG);
    assertThat(settings.warehouse()).isEqualTo(Settings.none().warehouse());
  }

  @Test
  void initNeverOverwritesAFile() throws IOException {
    Path file = Files.writeString(tempDirectory.resolve("footfall.yaml"), "mine");

    assertThatThrownBy(() -> SettingsFile.create(file)).hasMessageContaining("exists already");
    assertThat(file).hasContent("mine");
  }

  @Test
  void valuesAreTakenAsTypedAndPathsStartAtTheFile() throws IOException {
    Database chat =
        new Database(
            "chat",
            "jdbc:mysql://localhost:3306/nev",
            "007",
            new Password.InFile("file:" + tempDirectory.resolve("chat.password")),
            2);

    assertThat(read(VALID))
        .isEqualTo(
            new Settings(
                ZoneId.of("Asia/Shanghai"),
                5,
                new Settings.Store.Embedded(tempDirectory.resolve("tables")),
                OrcWriterKind.NATIVE,
                Map.of("chat", chat),
                Optional.of(
                    new VisitsSettings(
                        chat,
                        chat,
                        LayoutName.MONTHLY,
                        Optional.of(VisitsSettings.Unmatched.DROP),
                        "site",
                        1)),
                Optional.empty(),
                Optional.empty(),
                Map.of(),
                List.of()));
  }

  @Test
  void aByteOrderMarkWindowsLineEndsAndTheSpellingOfKeysChangeNothing() throws IOException {
    assertThat(
            read(
                "\uFEFF"
                    + VALID
                        .replace("\n", "\r\n")
                        .replace("lookbackDays", "lookback_days")
                        .replace("Asia/Shanghai", "asia/shanghai")
                        .replace("monthly", "Monthly")))
        .isEqualTo(read(VALID));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          1  | timezone: Asia/Shangai                    | Did you mean Asia/Shanghai?
          1  | timezone:                                 | needs a key such as "timezone:
          1  | timezone: [UTC]                           | must be a single value
          2  | lookbakDays: 5                            | Did you mean lookbackDays?
          2  | lookbackDays: -1                          | a whole number from 0
          2  | lookbackDays: 99999999999                 | a whole number from 0
          2  | timezone: UTC                             | is set twice
          2  | time_zone: UTC                            | is set twice
          4  | dir: hdfs:///warehouse                    | needs "metastore:
          4  | dir: a;b                                  | semicolon
          4  | dir: ""                                   | is empty
          4  | metastore: localhost:9083                 | like thrift://host:9083
          7  | url: localhost/nev                        | like jdbc:mysql://host:3306/database
          7  | url: jdbc:mysql://localhost:3306          | like jdbc:mysql://host:3306/database
          7  | url: jdbc:mysql://h/nev?password=Sesame   | must hold no user or password
          7  | url: jdbc:mysql://etl:Sesame@h/nev        | must hold no user or password
          7  | url: jdbc:mysql://etl:Sesame/1@h/nev      | must hold no user or password
          9  | password: Sesame                          | Use passwordFile or passwordEnv
          9  | Password: Sesame                          | passwordFile
          9  | password: Sesame: open                    | this is not YAML
          9  | password: *Sesame                         | this is not YAML
          9  | passwordEnv: Sesame!                      | the name of a variable
          9  | passwordFile: ''                          | is empty
          10 | maxConnections: 0                         | a whole number from 1
          12 | source: chats                             | must be one of: chat
          14 | layout: weekly                            | must be one of: quarterly, monthly
          15 | unmatched: no                             | must be one of: keep, drop
          16 | prefix: my-site                           | letters, digits and _
          """)
  void anErrorNamesItsLineAndRemediationButNoPassword(
      int line, String typed, String getRemediation) {
    List<String> lines = new ArrayList<>(VALID.lines().toList());
    lines.set(line - 1, lines.get(line - 1).replaceFirst("\\S.*", typed));

    assertThatThrownBy(() -> read(String.join("\n", lines)))
        .hasMessageContainingAll("footfall.yaml, line " + line + ": ", getRemediation)
        .hasMessageNotContaining("Sesame")
        .isInstanceOfSatisfying(
            FootfallException.class, failure -> assertThat(failure.kind()).isEqualTo(USAGE));
  }

  @Test
  void aDatabaseHasOneKindOfPassword() {
    assertThatThrownBy(() -> read(VALID.replace("maxConnections: 2", "passwordEnv: CHAT")))
        .hasMessageContainingAll("line 9", "both set");
  }

  @Test
  void aFileThatIsAbsentEmptyOrNotUtf8SaysWhatToDo() throws IOException {
    Path gbk =
        Files.writeString(
            tempDirectory.resolve("gbk.yaml"), "# 北京\n" + VALID, Charset.forName("GBK"));

    assertThatThrownBy(() -> SettingsFile.read(tempDirectory.resolve("absent.yaml")))
        .hasMessageContainingAll("absent.yaml", "footfall init");
    assertThatThrownBy(() -> read("# Nothing yet\n")).hasMessageContaining("is empty");
    assertThatThrownBy(() -> SettingsFile.read(gbk)).hasMessageContainingAll("gbk.yaml", "UTF-8");
    assertThatThrownBy(() -> SettingsFile.read(tempDirectory))
        .isInstanceOf(FootfallException.class);
  }

  private Settings read(String text) throws IOException {
    return SettingsFile.read(Files.writeString(tempDirectory.resolve("footfall.yaml"), text));
  }
}
