package io.footfall.testdata.reference;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.footfall.testdata.Assumptions;
import io.footfall.testdata.server.TestDatabase;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/**
 * Real traffic with known results: 10,000 requests to one website from 17 to 20 May 2015, derived
 * from the Apache log in {@code elastic/examples}. The files lie beside the checkout, not in it,
 * and a test that asks for them {@link Assumptions needs} them.
 */
public final class Weblog {
  private static final Path DIRECTORY =
      Path.of(System.getProperty("footfall.root", "."), "..", "shared", "data").normalize();

  private Weblog() {}

  private static boolean isPresent() {
    return Files.exists(DIRECTORY.resolve("weblog.sql.gz"));
  }

  /** Creates and fills the chat tables of May 2015. */
  public static void load(TestDatabase database) {
    database.execute(read("weblog.sql.gz").strip().split(";\n", -1));
  }

  /** The results under the default settings. */
  public static ResultTables expected() {
    return new ResultTables(
        readTable("weblog.visit_dws.tsv.gz", Layout.QUARTERLY.visitColumns()),
        readTable("weblog.consult_dws.tsv.gz", Layout.QUARTERLY.consultColumns()));
  }

  /** The files have a header, no NULL and no escapes. */
  private static List<List<@Nullable String>> readTable(String file, List<String> columns) {
    List<List<String>> lines =
        read(file).lines().map(line -> List.of(line.split("\t", -1))).toList();
    List<String> header = lines.get(0);
    List<List<@Nullable String>> rows = new ArrayList<>();
    for (List<String> line : lines.subList(1, lines.size())) {
      List<@Nullable String> row = new ArrayList<>();
      columns.forEach(column -> row.add(line.get(header.indexOf(column))));
      rows.add(row);
    }
    return rows;
  }

  private static String read(String file) {
    Assumptions.assumeAvailable(isPresent(), "the weblog sample in " + DIRECTORY);
    try (InputStream in = new GZIPInputStream(Files.newInputStream(DIRECTORY.resolve(file)))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
