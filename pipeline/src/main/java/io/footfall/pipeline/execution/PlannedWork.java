package io.footfall.pipeline.execution;

import io.footfall.pipeline.session.JobMetrics;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** What a command has planned for one job. */
public interface PlannedWork {

  /** For each step that has work, in order, its days or periods. */
  Map<String, List<String>> describe();

  void execute(JobMetrics metrics) throws IOException;
}
