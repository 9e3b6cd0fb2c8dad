package io.footfall.benchmarks;

import io.footfall.testdata.traffic.Traffic;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** The workspaces of one benchmark run. They stay open, so that scenarios share their loads. */
final class Workspaces implements AutoCloseable {
  record Programs(Workspace workspace, Footfall footfall, Peers peers) {}

  private final Path work;
  private final Path launcher;
  private final Map<Traffic, Programs> open = new HashMap<>();

  Workspaces(Path work, Path launcher) {
    this.work = work;
    this.launcher = launcher;
  }

  Programs at(Traffic traffic) throws IOException {
    Programs programs = open.get(traffic);
    if (programs == null) {
      Workspace workspace = Workspace.open(work, traffic);
      programs = new Programs(workspace, new Footfall(launcher, workspace), new Peers(workspace));
      open.put(traffic, programs);
    }
    return programs;
  }

  void close(Traffic traffic) {
    Programs programs = open.remove(traffic);
    if (programs != null) {
      programs.workspace().close();
    }
  }

  @Override
  public void close() {
    open.values().forEach(programs -> programs.workspace().close());
  }
}
