package io.footfall.transforms.write;

import java.io.Serializable;

/**
 * The key of a number that a {@link WriteTask} reports. An implementation is an enum, or a record
 * whose components qualify the number, such as {@code record RowsOfDay(LocalDate day)}. Unlike a
 * Beam metric, a counter is not incremented again by a retried task.
 */
public interface Counter extends Serializable {}
