package io.footfall.transforms.failure;

import static java.util.Objects.requireNonNull;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import java.time.Duration;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Retries idempotent work, with back-off, while its failure is transient.
 *
 * <pre>{@code
 * Connection connection = Retries.LONG_BACKOFF.call(Database::isTransient, dataSource::getConnection);
 * }</pre>
 */
public enum Retries {
  /** For work that is not idempotent. */
  NONE(0),
  /**
   * For about 2 seconds: a service that has never answered is more likely misconfigured than down.
   */
  SHORT_BACKOFF(3),
  /** For about 30 seconds, which outlasts a restart. */
  LONG_BACKOFF(7);

  private static final Logger LOG = LoggerFactory.getLogger(Retries.class);

  private final int retries;

  Retries(int retries) {
    this.retries = retries;
  }

  /** Work that can fail with a checked exception. */
  public interface Attempt<T, E extends Exception> {
    T run() throws E;
  }

  /** Returns the work's result, or throws its last failure. */
  @SuppressWarnings("unchecked") // Failsafe wraps only the checked exceptions of the work.
  public <T, E extends Exception> T call(Predicate<Throwable> isTransient, Attempt<T, E> work)
      throws E {
    RetryPolicy<T> policy =
        RetryPolicy.<T>builder()
            .handleIf(isTransient::test)
            .withBackoff(Duration.ofMillis(250), Duration.ofSeconds(16))
            .withMaxRetries(retries)
            .onRetry(event -> LOG.warn("Trying again", event.getLastException()))
            .build();
    try {
      return Failsafe.with(policy).get(work::run);
    } catch (FailsafeException e) {
      throw (E) requireNonNull(e.getCause());
    }
  }
}
