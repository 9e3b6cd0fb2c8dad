package io.footfall.pipeline.report;

import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The top dimension values of one grouping and period, by their first measure, and their total
 * number.
 */
final class Ranking {
  private static final Comparator<@Nullable String> NAMES =
      Comparator.nullsLast(Comparator.<String>naturalOrder());

  private final int length;
  private final PriorityQueue<Entry> minHeap = new PriorityQueue<>((a, b) -> compare(b, a));
  private long entryCount;

  /** A value of each dimension, and its measures. */
  static final class Entry {
    final List<@Nullable String> names;
    final long[] measures;

    Entry(List<@Nullable String> names, long... measures) {
      this.names = names;
      this.measures = measures;
    }
  }

  Ranking(int length) {
    this.length = length;
  }

  /**
   * Counts an entry, and returns whether it may rank, so that the caller should {@link #add} it.
   */
  boolean countCandidate(long firstMeasure) {
    entryCount++;
    return minHeap.size() < length || firstMeasure >= minHeap.element().measures[0];
  }

  void add(Entry entry) {
    minHeap.add(entry);
    if (minHeap.size() > length) {
      minHeap.remove();
    }
  }

  /** Sets a measure of the entry with {@code names}, if it is ranked. */
  void setMeasure(List<@Nullable String> names, int measureIndex, long value) {
    for (Entry entry : minHeap) {
      if (entry.names.equals(names)) {
        entry.measures[measureIndex] = value;
      }
    }
  }

  long getEntryCount() {
    return entryCount;
  }

  List<Entry> getTopEntries() {
    return minHeap.stream().sorted(Ranking::compare).toList();
  }

  /** Names break ties, so that the result is independent of row order. */
  private static int compare(Entry a, Entry b) {
    int order = Long.compare(b.measures[0], a.measures[0]);
    for (int i = 0; order == 0 && i < a.names.size(); i++) {
      order = NAMES.compare(a.names.get(i), b.names.get(i));
    }
    return order;
  }
}
