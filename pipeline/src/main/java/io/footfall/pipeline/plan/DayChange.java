package io.footfall.pipeline.plan;

/**
 * How a day in the source differs from its stored snapshot.
 *
 * @param description for {@link Kind#LOST}, a clause that names what is missing
 */
public record DayChange(Kind kind, String description) {
  public static final DayChange NONE = new DayChange(Kind.NONE, "");
  public static final DayChange MODIFIED = new DayChange(Kind.MODIFIED, "");
  public static final DayChange SHRUNK = new DayChange(Kind.SHRUNK, "");
  public static final DayChange EMPTY = new DayChange(Kind.EMPTY, "");

  /** The planner's response depends on this alone. */
  public enum Kind {
    NONE,
    /** Rows were added or edited. The day is due. */
    MODIFIED,
    /**
     * Some rows were deleted, by a correction or a purge. Only a named or recent day is reloaded.
     */
    SHRUNK,
    /** A table, partition or file is gone. The day is not due, and reloading it is refused. */
    LOST,
    /** Neither the source nor the warehouse has rows, so loading the day restores nothing. */
    EMPTY
  }

  public static DayChange lost(String description) {
    return new DayChange(Kind.LOST, description);
  }
}
