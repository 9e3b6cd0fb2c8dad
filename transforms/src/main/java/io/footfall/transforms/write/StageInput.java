package io.footfall.transforms.write;

import io.footfall.transforms.task.SideInputs;
import io.footfall.transforms.task.Spread;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.Flatten;
import org.apache.beam.sdk.transforms.ParDo;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionList;
import org.apache.beam.sdk.values.PCollectionView;

/**
 * The commit messages of a pipeline's earlier stages, as the input of its next stage.
 *
 * <p>The messages are a side input. So the stage starts after all of their files are closed, can
 * size its tasks from exact row counts, and reads the same files even if the runner repeats an
 * earlier task. A stage forwards the messages with its own, so the pipeline is a chain with one
 * leaf, and the messages that reach the end name the very files that every stage read.
 *
 * <pre>{@code
 * StageInput input = StageInput.of(upstream);
 * PCollection<ScanTask> scans = input.planTasks("Plan scans", 4, ScanTask.class, planner);
 * return input.forwardWith(scans.apply(ReadFiles.readAll()).apply(transformAndWrite));
 * }</pre>
 */
public record StageInput(Pipeline pipeline, PCollectionView<List<TaskCommitMessage>> messages) {

  /** {@code upstream} must have no other consumer, which could see other attempts' messages. */
  public static StageInput of(PCollection<TaskCommitMessage> upstream) {
    return new StageInput(
        upstream.getPipeline(), SideInputs.asSeededList("Await files", upstream, WriteResult.SEED));
  }

  /**
   * Distributes tasks over exactly {@code parallelism} bundles, without a shuffle.
   *
   * @param planner is called once per bundle, and must be deterministic
   */
  public <T extends Serializable> PCollection<T> planTasks(
      String name,
      int parallelism,
      Class<T> type,
      SerializableFunction<WriteResult, List<T>> planner) {
    List<Integer> bundleIndexes = IntStream.range(0, parallelism).boxed().toList();
    return pipeline
        .apply(name + " in bundles", Spread.over(parallelism, bundleIndexes, Integer.class))
        .apply(
            name,
            ParDo.of(new PlanTasksFn<>(messages, parallelism, planner)).withSideInputs(messages))
        .setCoder(SerializableCoder.of(type));
  }

  /** The messages of the earlier stages, and {@code stageMessages}. */
  public PCollection<TaskCommitMessage> forwardWith(PCollection<TaskCommitMessage> stageMessages) {
    return PCollectionList.of(stageMessages)
        .and(planTasks("Forward messages", 1, TaskCommitMessage.class, WriteResult::messages))
        .apply("Merge messages", Flatten.pCollections());
  }

  private static final class PlanTasksFn<T> extends DoFn<Integer, T> {
    private static final long serialVersionUID = 1;

    private final PCollectionView<List<TaskCommitMessage>> messages;
    private final int parallelism;
    private final SerializableFunction<WriteResult, List<T>> planner;

    PlanTasksFn(
        PCollectionView<List<TaskCommitMessage>> messages,
        int parallelism,
        SerializableFunction<WriteResult, List<T>> planner) {
      this.messages = messages;
      this.parallelism = parallelism;
      this.planner = planner;
    }

    @ProcessElement
    public void plan(@Element Integer bundleIndex, ProcessContext context) {
      List<T> tasks = planner.apply(WriteResult.of(context.sideInput(messages)));
      for (int index = bundleIndex; index < tasks.size(); index += parallelism) {
        context.output(tasks.get(index));
      }
    }
  }
}
