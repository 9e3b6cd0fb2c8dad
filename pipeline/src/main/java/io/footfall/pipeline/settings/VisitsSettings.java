package io.footfall.pipeline.settings;

import io.footfall.transforms.jdbc.Database;
import java.util.Optional;

/**
 * The settings of the visits job.
 *
 * @param unmatched absent where the user has not chosen
 */
public record VisitsSettings(
    Database source,
    Database target,
    LayoutName layout,
    Optional<Unmatched> unmatched,
    String prefix,
    int odsDayOffset) {

  /** The warehouse's table layout. */
  public enum LayoutName {
    QUARTERLY,
    MONTHLY
  }

  /** The action for a visit that has no text row. */
  public enum Unmatched {
    KEEP,
    DROP
  }

  public boolean dropsUnmatched() {
    return unmatched.equals(Optional.of(Unmatched.DROP));
  }
}
