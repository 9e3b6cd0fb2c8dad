package io.footfall.transforms.failure;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.commons.lang3.Validate;
import org.jspecify.annotations.Nullable;

/**
 * Validates the arguments of transforms and values when they are built. Each method returns the
 * argument, or throws an {@link IllegalArgumentException} that names {@code parameter} and its
 * value.
 */
public final class Arguments {
  private Arguments() {}

  public static <T> T checkNotNull(String parameter, @Nullable T value) {
    if (value == null) {
      throw new IllegalArgumentException(parameter + " must not be null");
    }
    return value;
  }

  public static String checkNotBlank(String parameter, @Nullable String value) {
    String text = checkNotNull(parameter, value);
    Validate.isTrue(!text.isBlank(), "%s must not be blank, but is '%s'", parameter, text);
    return text;
  }

  public static int checkPositive(String parameter, int value) {
    return (int) checkPositive(parameter, (long) value);
  }

  public static long checkPositive(String parameter, long value) {
    if (value <= 0) {
      throw new IllegalArgumentException(parameter + " must be positive, but is " + value);
    }
    return value;
  }

  public static long checkNotNegative(String parameter, long value) {
    if (value < 0) {
      throw new IllegalArgumentException(parameter + " must not be negative, but is " + value);
    }
    return value;
  }

  /** Returns an immutable copy of {@code values}. */
  public static <T> List<T> checkNoNulls(String parameter, @Nullable Collection<T> values) {
    Collection<T> elements = checkNotNull(parameter, values);
    Validate.isTrue(
        elements.stream().allMatch(Objects::nonNull),
        "%s must not contain null, but is %s",
        parameter,
        elements);
    return List.copyOf(elements);
  }

  /** Returns an immutable copy of {@code values}, which must not contain null. */
  public static <T> List<T> checkNotEmpty(String parameter, @Nullable Collection<T> values) {
    List<T> copy = checkNoNulls(parameter, values);
    Validate.isTrue(!copy.isEmpty(), "%s must not be empty", parameter);
    return copy;
  }

  /** Returns an immutable copy of {@code values}, which must not contain null. */
  public static <T> List<T> checkDistinct(String parameter, @Nullable Collection<T> values) {
    List<T> copy = checkNoNulls(parameter, values);
    Set<T> seen = new HashSet<>();
    for (T value : copy) {
      Validate.isTrue(seen.add(value), "%s contains %s twice: %s", parameter, value, copy);
    }
    return copy;
  }

  /** Returns an immutable copy of {@code names}: at least one, distinct, and none blank. */
  public static List<String> checkNames(String parameter, @Nullable Collection<String> names) {
    List<String> copy = checkDistinct(parameter, checkNotEmpty(parameter, names));
    copy.forEach(name -> checkNotBlank("Each of " + parameter, name));
    return copy;
  }
}
