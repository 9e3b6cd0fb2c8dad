package io.footfall.runners;

import static io.footfall.testdata.traffic.Visit.at;
import static io.footfall.transforms.failure.ErrorCode.ACCESS_DENIED;
import static io.footfall.transforms.failure.ErrorCode.AUTHENTICATION_FAILED;
import static io.footfall.transforms.failure.ErrorCode.COLUMN_NOT_FOUND;
import static io.footfall.transforms.failure.ErrorCode.INVALID_SETTING;
import static io.footfall.transforms.failure.ErrorCode.PASSWORD_UNAVAILABLE;
import static io.footfall.transforms.failure.ErrorCode.SERVICE_UNREACHABLE;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.runners.FootfallFixture.Result;
import io.footfall.testdata.server.SqlServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each user error gives a short message with a remediation and its exit code, and changes nothing.
 */
@Tag("slow")
class UserErrorsTest {
  @AutoClose
  private final FootfallFixture fixture =
      SharedMetastore.createFixture().insert(at(1, "2019-07-01 09:00:00").withMsgCount(1));

  @ParameterizedTest
  @CsvSource({
    "visits.layuot, monthly, Did you mean layout?",
    "visits.layout, weekly, 'quarterly, monthly'",
    "visits.source, crm, 'bi, chat'",
    "timezone, Asia/Shangai, Did you mean Asia/Shanghai?",
    "lookbackDays, -1, whole number",
    "databases.chat.password, hunter2, passwordFile",
    "databases.chat.url, 127.0.0.1/chat, jdbc:mysql://"
  })
  void aWrongSettingIsNamedWithItsLine(String key, String value, String remediation)
      throws IOException {
    fixture.set(key, value);
    String typed = key.substring(key.lastIndexOf('.') + 1) + ": " + value;
    int line =
        Files.readAllLines(fixture.config()).stream().map(String::strip).toList().indexOf(typed)
            + 1;

    Result result =
        fixture
            .run("visits --all")
            .failsWith(INVALID_SETTING, "line " + line + ":", key, remediation);

    assertThat(result.err()).hasLineCount(1).doesNotContain("hunter2");
    assertThat(fixture.warehouse()).doesNotExist();
  }

  @Test
  void theTimezoneIsRequired() {
    fixture
        .unset("timezone")
        .run("visits --all")
        .failsWith(INVALID_SETTING, "timezone: Asia/Shanghai");
  }

  @ParameterizedTest
  @ValueSource(strings = {"chat", "bi"})
  void aWrongOrMissingPasswordNamesTheDatabaseAndNeverThePassword(String database)
      throws IOException {
    Path file = fixture.write(database + ".password", "hunter2");
    for (String line : List.of("visits --all", "check")) {
      Result result =
          fixture
              .runAndAssertUnchanged(line)
              .failsWith(AUTHENTICATION_FAILED, "database " + database, "password");
      assertThat(result.err() + result.out()).doesNotContain("hunter2");
    }

    Files.delete(file);
    fixture
        .runAndAssertUnchanged("visits --all")
        .failsWith(PASSWORD_UNAVAILABLE, database + ".password");
  }

  @Test
  void aServerThatDoesNotAnswerIsAFailedService() throws IOException {
    // Bound, so that nothing else can take the port, and not listening.
    try (Socket closed = new Socket()) {
      closed.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      String address = "127.0.0.1:" + closed.getLocalPort();

      fixture.set("databases.bi.url", "jdbc:mysql://" + address + "/bi");
      fixture
          .runAndAssertUnchanged("visits --all")
          .failsWith(SERVICE_UNREACHABLE, "database bi", address)
          .exits(4, "The log is in");

      fixture.set("warehouse.metastore", "thrift://" + address);
      fixture.run("visits --all").exits(4, "metastore", address);
    }
  }

  @Test
  void missingTargetPrivilegesAreReportedBeforeReading() {
    fixture.connect("bi", SqlServer.shared().createUser(fixture.bi(), "SELECT, INSERT"));

    fixture.runAndAssertUnchanged("check").failsWith(ACCESS_DENIED, "database bi");
    assertThat(
            fixture
                .runAndAssertUnchanged("visits --all")
                .failsWith(ACCESS_DENIED, "database bi")
                .err())
        .doesNotContain("Reading");
  }

  @ParameterizedTest
  @CsvSource({
    "visit_dws, MODIFY area VARCHAR(32), 中国 a place whose name goes on and on and on",
    "consult_dws, MODIFY area VARCHAR(255) CHARACTER SET utf8mb3, 北京😀",
    "visit_dws, ENGINE = MyISAM, 中国",
    "consult_dws, ADD owner INT NOT NULL, 中国"
  })
  void tooNarrowTargetIsRefusedWithAnAlterStatement(String table, String defect, String area) {
    fixture.runSuccessfully("visits --all");
    fixture.bi().execute("ALTER TABLE " + table + " " + defect);
    fixture.insert(at(2, "2019-07-01 10:00:00").withArea(area).withMsgCount(1));

    String message =
        fixture.runAndAssertUnchanged("visits --all").exits(3, table, "ALTER TABLE").err();

    fixture.bi().execute(message.substring(message.indexOf("ALTER TABLE")));
    fixture.runSuccessfully("visits --all");
    fixture.assertCountsMatchReference();
  }

  @Test
  void aTargetWithoutANeededColumnIsRefusedByName() {
    fixture.runSuccessfully("visits --all");
    fixture.bi().execute("ALTER TABLE visit_dws DROP from_url");

    fixture.runAndAssertUnchanged("check").failsWith(COLUMN_NOT_FOUND, "visit_dws", "from_url");
    fixture
        .runAndAssertUnchanged("visits --all")
        .failsWith(COLUMN_NOT_FOUND, "visit_dws", "from_url");
  }
}
