package io.footfall.transforms.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import org.assertj.core.api.AbstractStringAssert;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Asserts on user-facing errors. */
public final class Failures {
  private Failures() {}

  /** Requires a failure with {@code code}, and returns an assertion on its message. */
  public static AbstractStringAssert<?> assertFails(ErrorCode code, ThrowingCallable work) {
    FootfallException failure = catchFailure(work);
    assertThat(failure.code()).as("%s", failure.getMessage()).isEqualTo(code);
    return assertThat(failure.getMessage());
  }

  /** Requires only the {@code kind}, for a test that accepts several of its codes. */
  public static AbstractStringAssert<?> assertFails(
      FootfallException.Kind kind, ThrowingCallable work) {
    FootfallException failure = catchFailure(work);
    assertThat(failure.kind()).as("%s", failure.getMessage()).isEqualTo(kind);
    return assertThat(failure.getMessage());
  }

  private static FootfallException catchFailure(ThrowingCallable work) {
    Throwable thrown = catchThrowable(work);
    assertThat(thrown).as("the expected failure").isNotNull();
    return FootfallException.find(thrown, FootfallException.class)
        .orElseThrow(() -> new AssertionError("No FootfallException among the causes", thrown));
  }
}
