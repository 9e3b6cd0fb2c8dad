package io.footfall.transforms.export;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * One period of a result table, whose rows an export replaces.
 *
 * @param keys the values of {@link ResultTable#periodKey} that its rows can have
 * @param indexed for columns of {@link ResultTable#index}, every value that its rows can have
 * @param load what to record about it
 */
public record Replacement(
    Set<List<String>> keys, Map<String, Set<String>> indexed, Loads.Load load) {
  /** For a period whose rows all have one key. */
  public Replacement(List<String> key, Map<String, Set<String>> indexed, Loads.Load load) {
    this(Set.of(key), indexed, load);
  }
}
