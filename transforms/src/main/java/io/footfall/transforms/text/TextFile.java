package io.footfall.transforms.text;

import io.footfall.transforms.failure.Arguments;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.storage.Storage;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;

/**
 * A file of lines, as long as it was when it was listed. Its extension determines its {@link
 * Compression}.
 */
public record TextFile(String location, long bytes) implements Serializable {
  public TextFile {
    Arguments.checkNotBlank("location", location);
    Arguments.checkNotNegative("bytes", bytes);
  }

  /**
   * The files that a pattern such as {@code logs/*.log} matches, and all below the directories that
   * it matches.
   */
  public static List<TextFile> matching(String pattern) throws IOException {
    return Storage.matching(new Path(pattern)).stream()
        .map(file -> new TextFile(file.getPath().toString(), file.getLen()))
        .toList();
  }

  /** The path, for messages. */
  public String name() {
    return location.replaceFirst("^file:", "");
  }

  /**
   * Only a plain file can be opened past its start. What the file system throws is unchecked, so
   * any {@link IOException} from here or from the stream means that the file is {@link #damaged}.
   */
  InputStream open(long offset) throws IOException {
    Compression compression = Compression.of(name());
    InputStream in =
        new ProxyInputStream(new BoundedInputStream(openAt(offset), bytes - offset)) {
          @Override
          protected void handleIOException(IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    return bytes == 0 ? in : compression.decompress(in);
  }

  private InputStream openAt(long offset) {
    try {
      Path path = new Path(location);
      FSDataInputStream file = Storage.of(path).open(path);
      file.seek(offset);
      return file;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  FootfallException damaged(Exception cause) {
    return ErrorCode.CORRUPT_FILE.toException(
        "%s is truncated or corrupt: %s. Restore or remove it.",
        name(),
        cause instanceof EOFException ? "unexpected end of file" : FootfallException.reason(cause));
  }
}
