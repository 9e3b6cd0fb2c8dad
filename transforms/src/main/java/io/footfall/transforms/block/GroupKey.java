package io.footfall.transforms.block;

import io.footfall.transforms.failure.Arguments;
import java.io.Serializable;

/**
 * Identifies rows that belong in one task, such as one range of ids in two tables. An
 * implementation is a record of the values that the receiving task needs.
 */
public interface GroupKey extends Serializable {
  /** Equal only for equal keys, and safe in a file name. */
  String name();

  /** This key as its concrete {@code type}. */
  default <K extends GroupKey> K as(Class<K> type) {
    if (!type.isInstance(this)) {
      throw new IllegalArgumentException("The group key " + this + " is not a " + type.getName());
    }
    return type.cast(this);
  }

  /** A key that has only a name. */
  record Name(String name) implements GroupKey {
    public Name {
      Arguments.checkNotNull("name", name);
    }
  }

  /** The index of a task in its plan. */
  record Index(int index) implements GroupKey {
    @Override
    public String name() {
      return Integer.toString(index);
    }
  }
}
