package io.footfall.runners;

import static java.util.Comparator.comparing;

import io.footfall.testdata.reference.ResultTables;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.hive.TableBrowser;
import io.footfall.transforms.hive.Warehouse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The warehouse's tables as a reader saw them at one moment. Equal contents are equal values. */
public record Layers(
    Table chats, Table texts, Table rejects, Table details, Table visits, Table consults) {

  /**
   * A table that does not exist has no columns and no partitions.
   *
   * @param columns ends with the partition keys
   * @param partitions the sorted rows of each, by {@code k=v/k=v}
   */
  public record Table(
      List<String> columns, SortedMap<String, List<List<@Nullable String>>> partitions) {

    public List<List<@Nullable String>> rows() {
      return partitions.values().stream().flatMap(List::stream).toList();
    }

    public List<List<@Nullable String>> select(String... names) {
      return rows().stream()
          .map(row -> List.of(names).stream().map(name -> row.get(columns.indexOf(name))).toList())
          .toList();
    }

    public List<@Nullable String> column(String name) {
      return rows().stream().map(row -> row.get(columns.indexOf(name))).toList();
    }
  }

  static Layers read(Warehouse warehouse, String prefix) {
    return new Layers(
        readTable(warehouse, prefix + "_ods.web_chat_ems"),
        readTable(warehouse, prefix + "_ods.web_chat_text_ems"),
        readTable(warehouse, prefix + "_ods.rejected_rows"),
        readTable(warehouse, prefix + "_dwd.visit_consult_dwd"),
        readTable(warehouse, prefix + "_dws.visit_dws"),
        readTable(warehouse, prefix + "_dws.consult_dws"));
  }

  /** What the two DWS tables hold. */
  public ResultTables counts() {
    return new ResultTables(visits.rows(), consults.rows());
  }

  public List<Table> all() {
    return List.of(chats, texts, rejects, details, visits, consults);
  }

  private static Table readTable(Warehouse warehouse, String name) {
    TableBrowser browser;
    try {
      browser = new TableBrowser(warehouse, name);
    } catch (FootfallException e) {
      if (e.kind() == FootfallException.Kind.SERVICE) {
        throw e;
      }
      return new Table(List.of(), new TreeMap<>());
    }
    SortedMap<String, List<List<@Nullable String>>> partitions = new TreeMap<>();
    Map<List<String>, List<List<@Nullable String>>> byValues = new HashMap<>();
    browser
        .partitions()
        .forEach((path, partition) -> {
          partitions.put(path, new ArrayList<>());
          byValues.put(partition.values(), partitions.get(path));
        });
    int keys = byValues.keySet().stream().mapToInt(List::size).max().orElse(0);
    browser.forRows(
        Long.MAX_VALUE,
        values -> {
          List<String> row = values.stream().map(value -> Objects.toString(value, null)).toList();
          byValues.get(row.subList(row.size() - keys, row.size())).add(row);
        });
    partitions.values().forEach(rows -> rows.sort(comparing(Layers::getSortKey)));
    return new Table(browser.columns(), partitions);
  }

  private static String getSortKey(List<@Nullable String> row) {
    return row.stream().map(value -> value == null ? "" : "'" + value).toList().toString();
  }
}
