package io.footfall.pipeline.applogs;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.daily.DayNaming;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.text.Lines;
import io.footfall.transforms.write.Counter;
import io.footfall.transforms.write.InputError;
import io.footfall.transforms.write.TableFormat;
import io.footfall.transforms.write.TaskWriter;
import io.footfall.transforms.write.WriteTask;
import java.io.IOException;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One task's split of a topic's day. Each line is read once, and goes to every layer that is due.
 *
 * @param source the topic and the day, which name the partition of their rejects
 * @param ods null if the lines come from there
 * @param dwd null if they are not flattened
 */
record LogWriteTask(
    int index,
    String source,
    LocalDate day,
    Lines lines,
    @Nullable TableFormat ods,
    @Nullable TableFormat dwd,
    TableFormat rejects)
    implements WriteTask {

  record LineCount(String source) implements Counter {}

  record EventCount(String source) implements Counter {}

  @Override
  public String name() {
    return source.replace('/', '-') + "-" + index;
  }

  @Override
  public void writeTo(TaskWriter writer) throws IOException {
    List<String> partition = DayNaming.Iso.SAME_DAY.valuesOf(day);
    try {
      lines.forEachBlock(block -> write(block, partition, writer));
    } catch (FootfallException corruptFile) {
      // Only this day fails.
      writer.report(new InputError(partition, String.valueOf(corruptFile.getMessage())));
    }
  }

  private void write(Block block, List<String> partition, TaskWriter writer) {
    writer.increment(new LineCount(source), block.size());
    if (ods != null) {
      writer.add(ods, partition, block);
    }
    if (dwd != null) {
      FlattenedLines flattened = FlattenedLines.of(block);
      writer.add(dwd, partition, flattened.events());
      writer.add(rejects, List.of(source), flattened.rejects());
      writer.increment(new EventCount(source), flattened.events().size());
    }
  }
}
