package io.footfall.transforms.join;

import io.footfall.transforms.block.Batch;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.GroupKey;
import io.footfall.transforms.failure.Arguments;
import io.footfall.transforms.task.Gather;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.TypeDescriptor;
import org.apache.commons.lang3.Validate;

/**
 * Joins two sources on a key, within each group of batches. The readers choose the groups, so that
 * rows which can match share one and a group fits a task's memory: for two tables, the same range
 * of ids. Rows of different groups never match. Every row of both sides is in the output.
 *
 * <pre>{@code
 * PCollection<Joined> visits =
 *     batches.apply(Join.on("id", new Side("chat", chatFields), new Side("text", textFields)));
 * }</pre>
 */
public final class Join extends PTransform<PCollection<Batch>, PCollection<Joined>> {
  private static final long serialVersionUID = 1;

  /** The batches of one source, and their columns. */
  public record Side(String source, List<Field> fields) implements Serializable {
    public Side {
      Arguments.checkNotBlank("source", source);
      fields = Arguments.checkNotEmpty("fields", fields);
      Arguments.checkDistinct("fields", Field.names(fields));
    }
  }

  private final String key;
  private final Side left;
  private final Side right;

  private Join(String key, Side left, Side right) {
    this.key = key;
    this.left = left;
    this.right = right;
  }

  public static Join on(String key, Side left, Side right) {
    Arguments.checkNotBlank("key", key);
    for (Side side :
        List.of(Arguments.checkNotNull("left", left), Arguments.checkNotNull("right", right))) {
      Validate.isTrue(
          side.fields.stream().anyMatch(field -> field.name().equals(key) && !field.isText()),
          "key must be an integer column of %s, but is %s. The columns are %s",
          side.source,
          key,
          Field.names(side.fields));
    }
    Validate.isTrue(
        !left.source.equals(right.source),
        "left and right must have different sources, but both have %s",
        left.source);
    return new Join(key, left, right);
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder
        .add(DisplayData.item("key", key))
        .add(DisplayData.item("left", left.source))
        .add(DisplayData.item("right", right.source));
  }

  @Override
  public PCollection<Joined> expand(PCollection<Batch> batches) {
    return batches.apply(Gather.into(TypeDescriptor.of(Joined.class), this::join));
  }

  private Joined join(GroupKey group, List<Batch> batches) {
    List<Block> lefts = new ArrayList<>();
    List<Block> rights = new ArrayList<>();
    for (Batch batch : batches) {
      Validate.isTrue(
          batch.source().equals(left.source) || batch.source().equals(right.source),
          "The source of a batch must be %s or %s, but is %s",
          left.source,
          right.source,
          batch.source());
      (batch.source().equals(left.source) ? lefts : rights).add(batch.rows());
    }
    return Joined.of(group, concat(lefts, left), concat(rights, right), key);
  }

  private static Block concat(List<Block> blocks, Side side) {
    return blocks.isEmpty() ? Block.of(side.fields, List.of()) : Block.concat(blocks);
  }
}
