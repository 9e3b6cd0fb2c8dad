package io.footfall.transforms.storage;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.apache.commons.codec.digest.DigestUtils;

/** Hashes file listings and settings, to detect changes later. */
public final class Digest {
  private Digest() {}

  public static String of(List<String> parts) {
    String all = parts.stream().map(part -> part.length() + ":" + part).collect(joining());
    return DigestUtils.sha256Hex(all).substring(0, 32);
  }
}
