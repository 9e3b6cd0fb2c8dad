package io.footfall.transforms.jdbc;

import static io.footfall.transforms.failure.ErrorCode.AUTHENTICATION_FAILED;
import static io.footfall.transforms.failure.ErrorCode.PASSWORD_UNAVAILABLE;
import static io.footfall.transforms.failure.ErrorCode.QUERY_TIMEOUT;
import static io.footfall.transforms.testing.Failures.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.transforms.failure.Retries;
import io.footfall.transforms.sql.Expressions;
import io.footfall.transforms.sql.Select;
import io.footfall.transforms.testing.Databases;
import io.footfall.transforms.testing.EdgeCaseValues;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DatabaseTest {
  private final TestDatabase account = SqlServer.shared().createDatabase();

  @Test
  void maxConnectionsMustBePositive() {
    assertThatThrownBy(() -> new Database("shop", account.url(), "etl", new Password.None(), 0))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("maxConnections is 0");
  }

  @Test
  void passwordFileMayHaveBomAndLineBreak(@TempDir Path directory) throws IOException {
    Path file = Files.writeString(directory.resolve("password"), "\uFEFF pass word \r\n");

    assertThat(new Password.InFile("file:" + file).resolve()).isEqualTo(" pass word ");
  }

  @Test
  void missingPasswordErrorNamesItsLocation(@TempDir Path directory) {
    assertFails(PASSWORD_UNAVAILABLE, new Password.InFile("file:" + directory + "/absent")::resolve)
        .contains(directory + "/absent");
    assertFails(PASSWORD_UNAVAILABLE, new Password.InEnvironment("FOOTFALL_UNSET")::resolve)
        .contains("FOOTFALL_UNSET");
  }

  @Test
  void wrongPasswordIsUsageErrorAndIsNotShown() {
    Database database =
        Databases.of(
            new TestDatabase(account.port(), account.name(), account.user(), "Open-barley"));

    assertFails(AUTHENTICATION_FAILED, () -> database.probe(Retries.LONG_BACKOFF))
        .contains(account.user())
        .doesNotContain("Open-barley");
  }

  @Test
  void serializedDataSourceHasNoPassword() throws IOException {
    ByteArrayOutputStream sent = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(sent)) {
      out.writeObject(Databases.of(account).dataSource());
    }

    assertThat(sent.toString(UTF_8)).contains(account.user()).doesNotContain(account.password());
  }

  @Test
  void workIsRetriedAfterConnectionLoss() {
    AtomicInteger attempts = new AtomicInteger();

    long answer =
        Databases.of(account)
            .call(session -> {
              if (attempts.incrementAndGet() == 1) {
                account.execute("KILL " + session.queryRow("SELECT CONNECTION_ID()").number(0));
              }
              return session.queryRow("SELECT 42").number(0);
            });

    assertThat(answer).isEqualTo(42);
    assertThat(attempts).hasValue(2);
  }

  @Test
  void textLiteralsRoundTrip() {
    Database database = Databases.of(account);
    for (String text : EdgeCaseValues.texts()) {
      if (text != null) {
        String echo =
            database.call(
                session -> session.queryRow(Select.of(Expressions.text(text).as("a`b"))).text(0));
        assertThat(echo).isEqualTo(text);
      }
    }
  }

  @Test
  void sessionKeepsSqlModeAndUrlVariablesButNoRowLimit() {
    try (SqlServer server = SqlServer.mariaDb("--sql-mode=ANSI")) {
      TestDatabase ansi = server.createDatabase();
      server.administrator().execute("SET GLOBAL sql_select_limit = 1");
      Database plain = Databases.of(ansi);
      Database database =
          new Database(
              "shop",
              plain.url() + "?sessionVariables=group_concat_max_len=77",
              plain.user(),
              plain.password(),
              1);

      List<String> texts =
          database.call(session ->
              session.queryTexts(
                  "SELECT \"seq\" || '/' || @@group_concat_max_len FROM seq_1_to_2"));

      assertThat(texts).containsExactly("1/77", "2/77");
    }
  }

  @Test
  void statementTimeoutErrorNamesItsOverride() {
    assertFails(
            QUERY_TIMEOUT,
            () ->
                Databases.of(account)
                    .call(session -> {
                      session.execute("SET max_statement_time = 0.01");
                      return session.query("SELECT MAX(SHA1(seq)) FROM seq_1_to_100000000");
                    }))
        .contains("?sessionVariables=max_statement_time=0");
  }
}
