package io.footfall.transforms.sql;

import java.io.Serializable;
import java.util.List;

/** What a {@link Select} reads. */
public sealed interface Relation extends Serializable {
  /** A table or view. {@code alias} equals {@code name} if it has none. */
  record Table(String name, String alias) implements Relation {}

  /** The rows of all {@code branches}, duplicates included. */
  record Union(List<Select> branches, String alias) implements Relation {}

  /** A query that a user wrote. Its row order is kept. */
  record UserQuery(String sql) implements Relation {}

  /** An inner join, or a left outer join if {@code outer}. */
  record Join(Relation left, Relation right, Expression condition, boolean outer)
      implements Relation {}

  static Table table(String name) {
    return new Table(name, name);
  }

  static Table table(String name, String alias) {
    return new Table(name, alias);
  }
}
