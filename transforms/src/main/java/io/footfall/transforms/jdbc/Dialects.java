package io.footfall.transforms.jdbc;

import java.util.List;
import java.util.Optional;
import java.util.ServiceLoader;

/** The registered {@link JdbcDialect}s. */
public final class Dialects {
  private static final List<JdbcDialect> ALL =
      ServiceLoader.load(JdbcDialect.class, JdbcDialect.class.getClassLoader()).stream()
          .map(ServiceLoader.Provider::get)
          .toList();

  private Dialects() {}

  /** Empty unless {@code url} is a well-formed URL of a registered dialect. */
  public static Optional<JdbcUrl> parseUrl(String url) {
    return find(url).flatMap(dialect -> dialect.parseUrl(url));
  }

  /** Whether {@code className} names a driver of the dialect of {@code url}. */
  public static boolean acceptsDriver(String url, String className) {
    return find(url).filter(dialect -> dialect.acceptsDriver(className)).isPresent();
  }

  static Optional<JdbcDialect> find(String url) {
    return ALL.stream().filter(dialect -> dialect.acceptsUrl(url)).findFirst();
  }

  static List<String> listNames() {
    return ALL.stream().map(JdbcDialect::getName).toList();
  }
}
