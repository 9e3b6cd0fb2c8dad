package io.footfall.transforms.block;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.util.HashSet;
import java.util.Set;

/** Values of a key, of any type, compared byte for byte. */
public final class KeySet {
  private final Set<String> keys = new HashSet<>();

  public void addAll(Column column) {
    TextColumn text = Casts.text(column);
    for (int row = 0; row < text.size(); row++) {
      if (!text.isNull(row)) {
        keys.add(bytesOf(text, row));
      }
    }
  }

  /** The rows whose key is not here. */
  public Block without(Block block, String key) {
    TextColumn text = Casts.text(block.column(key));
    return block.filter(row -> text.isNull(row) || !keys.contains(bytesOf(text, row)));
  }

  public void addAll(KeySet other) {
    keys.addAll(other.keys);
  }

  /** A character stands for a byte, as a key may be binary. */
  private static String bytesOf(TextColumn text, int row) {
    return new String(text.dictionary().copy(text.codes()[row]), ISO_8859_1);
  }
}
