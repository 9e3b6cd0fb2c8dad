package io.footfall.runners.engine;

import io.footfall.pipeline.session.Engine;
import io.footfall.transforms.task.UserThreads;
import java.util.List;
import java.util.function.Consumer;
import org.apache.beam.runners.spark.SparkContextOptions;
import org.apache.beam.runners.spark.SparkRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerJobStart;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import scala.jdk.javaapi.CollectionConverters;

/** Beam's SparkRunner: on the local cores, or wherever {@code spark-submit} says. */
record SparkEngine(BeamOptions options, ProgressDisplay display) implements Engine {
  private static final String PARALLELISM = "spark.default.parallelism";

  @Override
  public void warmUp() {
    SparkContexts.startInBackground();
    // Beam validates all options interfaces on first use, which takes half a second.
    var _ = UserThreads.run("beam-start", () -> options.over().as(SparkContextOptions.class));
  }

  @Override
  public int slots() {
    return SparkContexts.get().defaultParallelism();
  }

  @Override
  public boolean isCluster() {
    return SparkContexts.isCluster();
  }

  @Override
  public void run(String title, int tasks, Consumer<Pipeline> steps) {
    SparkContextOptions settings =
        options
            .over(
                "--storageLevel=MEMORY_AND_DISK",
                "--enableSparkMetricSinks=false",
                // Otherwise a task keeps all that it shuffles on the heap until it ends.
                "--preferGroupByKeyToHandleHugeValues=true")
            .as(SparkContextOptions.class);
    settings.setRunner(SparkRunner.class);
    settings.setUsesProvidedSparkContext(true);
    // The context has the jars already. Otherwise Beam would scan the class path for them.
    settings.setFilesToStage(List.of());
    try (ProgressDisplay.Meter meter = display.start(title)) {
      Pipeline pipeline = Pipeline.create(settings);
      steps.accept(pipeline);
      JavaSparkContext context = SparkContexts.get();
      settings.setProvidedSparkContext(context);
      SparkListener listener = new TaskCounter(meter);
      context.sc().addSparkListener(listener);
      // Beam sizes every shuffle by this setting, which Spark reads afresh each time.
      context.sc().conf().set(PARALLELISM, Integer.toString(partitionsFor(tasks)));
      try {
        context.setJobDescription(title);
        PipelineStates.awaitDone(pipeline.run());
      } finally {
        context.sc().conf().remove(PARALLELISM);
        context.sc().removeSparkListener(listener);
      }
    }
  }

  /** Beam hashes a key's bytes with powers of 31, so modulo 31 only its last byte would count. */
  private static int partitionsFor(int tasks) {
    return tasks % 31 == 0 ? tasks + 1 : tasks;
  }

  private static final class TaskCounter extends SparkListener {
    private final ProgressDisplay.Meter meter;
    private int submittedTasks;

    TaskCounter(ProgressDisplay.Meter meter) {
      this.meter = meter;
    }

    @Override
    public void onJobStart(SparkListenerJobStart job) {
      // Each stage of a pipeline is a Spark job.
      submittedTasks +=
          CollectionConverters.asJava(job.stageInfos()).stream()
              .mapToInt(stage -> stage.numTasks())
              .sum();
      meter.expect(submittedTasks);
    }

    @Override
    public void onTaskEnd(SparkListenerTaskEnd task) {
      if (task.taskInfo().successful()) {
        meter.finishOne();
      }
    }
  }
}
