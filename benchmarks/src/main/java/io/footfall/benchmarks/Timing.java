package io.footfall.benchmarks;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * What one process took.
 *
 * @param peakBytes its largest resident set
 * @param steps the seconds of each step, as the process reported them
 */
record Timing(double seconds, long peakBytes, Map<String, Double> steps) {
  /** Reads the steps from a summary in the form of {@code footfall --json}, if there is one. */
  static Timing of(double seconds, long peakBytes, String output) throws JsonProcessingException {
    Map<String, Double> steps = new LinkedHashMap<>();
    // The JVM's own notices, such as a profiler's, can come first.
    int start = ("\n" + output).indexOf("\n{");
    if (start >= 0) {
      for (JsonNode job : new ObjectMapper().readTree(output.substring(start)).path("jobs")) {
        for (JsonNode step : job.path("steps")) {
          steps.merge(step.path("name").asText(), step.path("seconds").asDouble(), Double::sum);
        }
      }
    }
    return new Timing(seconds, peakBytes, steps);
  }

  static Timing median(List<Timing> timings) {
    return timings.stream()
        .sorted(Comparator.comparingDouble(Timing::seconds))
        .toList()
        .get(timings.size() / 2);
  }

  double over(Timing other) {
    return seconds / other.seconds;
  }

  /** The same process as if it had run no steps but these. */
  Timing only(String... names) {
    Map<String, Double> kept = new LinkedHashMap<>();
    for (String name : names) {
      kept.put(name, steps.get(name));
    }
    return new Timing(kept.values().stream().mapToDouble(step -> step).sum(), peakBytes, kept);
  }
}
