package io.footfall.transforms.block;

import io.footfall.transforms.failure.Arguments;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Serializable;
import org.apache.beam.sdk.coders.AtomicCoder;
import org.apache.beam.sdk.coders.CoderProvider;
import org.apache.beam.sdk.coders.CoderProviders;
import org.apache.beam.sdk.coders.DefaultCoder;
import org.apache.beam.sdk.coders.SerializableCoder;
import org.apache.beam.sdk.coders.StringUtf8Coder;
import org.apache.beam.sdk.values.TypeDescriptor;

/**
 * A block with its labels: what readers emit and what {@code Join} takes.
 *
 * @param source the table, or the side of a join, that the rows came from
 * @param key identifies rows that belong in one task, such as one range of ids in two tables
 */
@DefaultCoder(Batch.BatchCoder.class)
public record Batch(String source, GroupKey key, Block rows) implements Serializable {

  public Batch {
    Arguments.checkNotNull("source", source);
    Arguments.checkNotNull("key", key);
    Arguments.checkNotNull("rows", rows);
  }

  public Batch(String source, String group, Block rows) {
    this(source, new GroupKey.Name(group), rows);
  }

  /** The name of {@link #key}. */
  public String group() {
    return key.name();
  }

  /** Encodes the labels, then the block. */
  public static final class BatchCoder extends AtomicCoder<Batch> {
    private static final long serialVersionUID = 1;
    private static final SerializableCoder<GroupKey> KEY_CODER =
        SerializableCoder.of(GroupKey.class);

    /** Called by Beam, for {@code @DefaultCoder}. */
    public static CoderProvider getCoderProvider() {
      return CoderProviders.forCoder(TypeDescriptor.of(Batch.class), new BatchCoder());
    }

    @Override
    public void encode(Batch batch, OutputStream out) throws IOException {
      StringUtf8Coder.of().encode(batch.source, out);
      KEY_CODER.encode(batch.key, out);
      BlockCoder.of().encode(batch.rows, out);
    }

    @Override
    public Batch decode(InputStream in) throws IOException {
      return new Batch(
          StringUtf8Coder.of().decode(in), KEY_CODER.decode(in), BlockCoder.of().decode(in));
    }
  }
}
