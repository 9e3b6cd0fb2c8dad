package io.footfall.transforms.hcatalog;

import io.footfall.transforms.storage.LocalFiles;
import java.util.HashMap;
import java.util.Map;
import org.apache.beam.sdk.io.hcatalog.HCatalogIO;
import org.apache.hive.hcatalog.common.HCatConstants;

/**
 * A table as {@link HCatalogIO} addresses it.
 *
 * @param metastoreProperties must hold no secret, since {@code HCatalogIO} displays them
 */
public record HCatalogTable(Map<String, String> metastoreProperties, String database, String name) {
  private static final Map<String, String> IO_PROPERTIES =
      Map.of(
          // A cached client would outlive the metastore that it is connected to.
          HCatConstants.HCAT_HIVE_CLIENT_DISABLE_CACHE,
          "true",
          // By default, HCatalog skips some rows that it can't deserialize.
          HCatConstants.HCAT_INPUT_BAD_RECORD_MIN_KEY,
          "1",
          HCatConstants.HCAT_INPUT_BAD_RECORD_THRESHOLD_KEY,
          "0",
          // As in Hive, a partition without a directory is empty, and subdirectories are read.
          HCatConstants.HCAT_INPUT_IGNORE_INVALID_PATH_KEY,
          "true",
          "mapreduce.input.fileinputformat.input.dir.recursive",
          "true",
          // Splits complete in any order, so a file is split only where that gains parallelism.
          "mapreduce.input.fileinputformat.split.minsize",
          Integer.toString(128 << 20),
          // Files are renamed, which would lose a codec's extension.
          "mapreduce.output.fileoutputformat.compress",
          "false",
          "fs.file.impl",
          LocalFiles.class.getName(),
          "fs.file.impl.disable.cache",
          "true");

  HCatalogIO.Read createRead() {
    return HCatalogIO.read()
        .withConfigProperties(mergeProperties())
        .withDatabase(database)
        .withTable(name);
  }

  HCatalogIO.Write createWrite() {
    return HCatalogIO.write()
        .withConfigProperties(mergeProperties())
        .withDatabase(database)
        .withTable(name);
  }

  private Map<String, String> mergeProperties() {
    Map<String, String> properties = new HashMap<>(metastoreProperties);
    properties.putAll(IO_PROPERTIES);
    return properties;
  }

  /**
   * Whether HCatalog can read {@code location}. It splits a location at commas and expands globs,
   * and would find no files.
   */
  public static boolean isReadableLocation(String location) {
    return location.chars().noneMatch(character -> ",*?[{\\".indexOf(character) >= 0);
  }

  @Override
  public String toString() {
    return database + "." + name;
  }
}
