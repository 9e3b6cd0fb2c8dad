package io.footfall.transforms.text;

import io.airlift.compress.lzo.LzopCodec;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.storage.Storage;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.io.compress.SnappyCodec;
import org.apache.hadoop.util.ReflectionUtils;

/** The compression of a text file. As in Hadoop, the file's extension determines it. */
public enum Compression {
  GZIP("gz"),
  LZOP("lzo"),
  /** In Hadoop's framing. */
  SNAPPY("snappy"),
  DEFLATE("deflate"),
  NONE("txt");

  private static final int BUFFER_BYTES = 1 << 16;

  private final String extension;

  Compression(String extension) {
    this.extension = extension;
  }

  /** Refuses an unsupported compressed file, which would otherwise be read as text. */
  public static Compression of(String file) {
    // Rotation adds a number.
    String name = file.toLowerCase(Locale.ROOT).replaceFirst("\\.\\d+$", "");
    if (name.matches(".*\\.(7z|bz2|lz4|lzo_deflate|tar|tar\\.gz|tar\\.lzo|tgz|xz|zip|zst)")) {
      throw ErrorCode.UNSUPPORTED_FORMAT.toException(
          "%s is neither plain text, gzip nor lzop. Decompress or remove it.", file);
    }
    return Stream.of(values())
        .filter(kind -> name.endsWith("." + kind.extension))
        .findFirst()
        .orElse(NONE);
  }

  /** A file's name without its compression extension. */
  public static String stripExtension(String file) {
    return file.replaceFirst("(?i)\\.(gz|lzo|snappy|deflate)$", "");
  }

  public String extension() {
    return extension;
  }

  /** The JDK's gzip and Hadoop's Snappy accept some truncated files. */
  InputStream decompress(InputStream file) throws IOException {
    return switch (this) {
      case NONE -> file;
      case GZIP -> new GzipCompressorInputStream(new BufferedInputStream(file, BUFFER_BYTES), true);
      case LZOP -> new LzopInputStream(file);
      case SNAPPY -> codec(io.airlift.compress.snappy.SnappyCodec.class).createInputStream(file);
      case DEFLATE -> codec(DefaultCodec.class).createInputStream(file);
    };
  }

  public OutputStream compress(OutputStream file) throws IOException {
    return switch (this) {
      case NONE -> file;
      case GZIP -> new GZIPOutputStream(file, BUFFER_BYTES);
      case LZOP -> codec(LzopCodec.class).createOutputStream(file);
      case SNAPPY -> codec(SnappyCodec.class).createOutputStream(file);
      case DEFLATE -> codec(DefaultCodec.class).createOutputStream(file);
    };
  }

  private static CompressionCodec codec(Class<? extends CompressionCodec> type) {
    return ReflectionUtils.newInstance(type, Storage.configuration());
  }
}
