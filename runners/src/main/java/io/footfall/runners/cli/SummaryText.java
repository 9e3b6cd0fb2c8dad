package io.footfall.runners.cli;

import io.footfall.transforms.compare.SampleDifferences;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;

/** Prints a summary for people. */
final class SummaryText {
  /** The entry in an incremental import's plan that holds the value for the next one. */
  static final String NEXT_VALUE = "lastValue";

  private SummaryText() {}

  static void print(Summary summary, Outcome outcome, PrintWriter out) {
    for (Summary.JobSummary job : summary.jobs()) {
      if (outcome == Outcome.PLANNED) {
        printPlan(job, out);
      } else if (job.error() == null && (outcome == Outcome.OK || !job.steps().isEmpty())) {
        printSteps(job, out);
      }
      job.differences().forEach(difference -> printDifference(difference, out));
    }
    if (outcome == Outcome.OK) {
      out.printf("Done in %.1f s.%n", summary.seconds());
    }
  }

  private static void printPlan(Summary.JobSummary job, PrintWriter out) {
    out.println(job.job() + (job.plan().isEmpty() ? ": nothing is due" : " would:"));
    job.plan()
        .forEach((step, periods) -> out.printf("  %-10s%s%n", step, String.join(", ", periods)));
  }

  private static void printSteps(Summary.JobSummary job, PrintWriter out) {
    if (job.plan().isEmpty()) {
      printPlan(job, out);
      return;
    }
    out.println(job.job() + ": " + String.join(", ", job.plan().values().iterator().next()));
    TextTable table =
        new TextTable(
            List.of("step", "read", "rejected", "other days", "unmatched", "written", "seconds"));
    for (Summary.Step step : job.steps()) {
      List<String> row = new ArrayList<>(List.of(step.name()));
      LongStream.of(step.read(), step.rejected(), step.skipped(), step.unmatched(), step.written())
          .forEach(rows ->
              row.add(
                  rows == 0 && step.read() == 0 && job.steps().size() > 1
                      ? ""
                      : String.format("%,d", rows)));
      row.add(step.seconds() == 0 ? "" : String.format("%.1f", step.seconds()));
      table.add(row);
    }
    table.print(out);
    long dropped = job.steps().stream().mapToLong(Summary.Step::dropped).sum();
    if (dropped > 0) {
      out.printf("Repeats, and rows that count for nothing: %,d%n", dropped);
    }
    long zeroDates = job.steps().stream().mapToLong(Summary.Step::zeroDates).sum();
    if (zeroDates > 0) {
      out.printf("Zero dates that became NULL: %,d%n", zeroDates);
    }
    job.plan()
        .getOrDefault(NEXT_VALUE, List.of())
        .forEach(value ->
            out.println(
                "For the next import: --last-value "
                    + (value.contains(" ") ? "'" + value + "'" : value)));
    if (job.steps().stream().anyMatch(step -> step.name().equals("compare"))) {
      out.println("The stored counts equal the source's.");
    }
  }

  private static void printDifference(SampleDifferences.Difference difference, PrintWriter out) {
    out.printf(
        "%s lacks %,d rows, and has %,d that it should not. Some of them, with a surplus below 0 where they are lacking:%n",
        difference.table(), difference.missing(), difference.extra());
    TextTable table = new TextTable(List.copyOf(difference.examples().getFirst().keySet()));
    difference
        .examples()
        .forEach(example -> table.add(example.values().stream().map(TextTable::escape).toList()));
    table.print(out);
    out.println();
  }
}
