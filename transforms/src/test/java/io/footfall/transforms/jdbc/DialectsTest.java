package io.footfall.transforms.jdbc;

import static io.footfall.transforms.failure.ErrorCode.INVALID_SETTING;
import static io.footfall.transforms.testing.Failures.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class DialectsTest {
  @Test
  void mariaDbUrlGetsCanonicalScheme() {
    assertThat(Dialects.parseUrl("jdbc:mariadb://localhost:3306/shop?a=b/c"))
        .contains(new JdbcUrl("jdbc:mysql://localhost:3306/shop?a=b/c", "shop"));
  }

  @Test
  void serverUrlHasEmptyDatabaseName() {
    assertThat(Dialects.parseUrl("jdbc:mysql://localhost/"))
        .contains(new JdbcUrl("jdbc:mysql://localhost/", ""));
  }

  @Test
  void driverMustBelongToDialectOfUrl() {
    assertThat(Dialects.acceptsDriver("jdbc:mysql://localhost/shop", "org.mariadb.jdbc.Driver"))
        .isTrue();
    assertThat(Dialects.acceptsDriver("jdbc:mysql://localhost/shop", "org.h2.Driver")).isFalse();
  }

  @Test
  void unsupportedSchemeNamesSupportedProducts() {
    Database database = new Database("shop", "jdbc:unknown:shop", "etl", new Password.None(), 1);

    assertThat(Dialects.parseUrl(database.url())).isEmpty();
    assertFails(INVALID_SETTING, database::dialect).contains("shop", "MySQL");
  }
}
