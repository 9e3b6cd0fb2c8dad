package io.footfall.pipeline.settings;

import static java.util.stream.Collectors.toSet;

import io.footfall.pipeline.settings.CubeSettings.Source;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.time.Grain;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Reads one block under {@code cubes}. */
final class CubeBlock {
  private static final String TAKEN = "grain|period|period_start|grouped_by|row_count|footfall_.*";

  private final Map<String, Database> databases;
  private final CubeSettings.Places places =
      new CubeSettings.Places(new HashMap<>(), new HashMap<>());

  private CubeBlock(Map<String, Database> databases) {
    this.databases = databases;
  }

  static List<CubeSettings> readAll(Value all, Map<String, Database> databases) {
    List<CubeSettings> cubes = new ArrayList<>();
    all.entries().forEach((name, value) -> cubes.add(new CubeBlock(databases).read(name, value)));
    Map<String, String> writers = new HashMap<>();
    for (CubeSettings cube : cubes) {
      for (String table :
          List.of(
              "the Hive table " + cube.database() + "." + cube.table(),
              "the Hive table " + cube.database() + "." + cube.detailTable(),
              "the table " + cube.table() + " in " + cube.target().url())) {
        String other = writers.put(table, cube.name());
        if (other != null) {
          throw cube.places()
              .mistakeIn("into", "needs " + table + ", as cube " + other + " does. Rename one");
        }
      }
    }
    return cubes;
  }

  private CubeSettings read(String name, Value value) {
    if (!name.matches("\\w[\\w-]{0,63}")) {
      throw value.createError("must be named with letters, digits, _ and -");
    }
    Value.Section section =
        value.section("from", "time", "grains", "distinct", "by", "into", "target");
    Source from = source(section.get("from", "{database: shop, table: orders}"));
    String time = column(section.get("time", "created_at"));
    List<List<String>> by = section.find("by").map(this::groupings).orElse(List.of(List.of()));
    Value into = noted("into", section.get("into", "dws." + name.replace('-', '_')));
    List<String> table = into.hiveTable(64);
    CubeSettings cube =
        new CubeSettings(
            name,
            from,
            time,
            section.find("grains").map(CubeBlock::grains).orElse(allGrains()),
            counts(section.get("distinct", "{buyers: user_id}"), by),
            by,
            table.getFirst(),
            table.get(1),
            section.get("target", "bi").database(databases),
            places);
    if (writesItsSource(cube)) {
      throw into.createError("would write to the table that the cube reads. Choose another name");
    }
    return cube;
  }

  private static boolean writesItsSource(CubeSettings cube) {
    return cube.from() instanceof Source.MySql source
        ? source.database().url().equals(cube.target().url())
            && source.table().equalsIgnoreCase(cube.table())
        : Stream.of(cube.table(), cube.detailTable())
            .anyMatch(table -> cube.from().equals(new Source.Hive(cube.database(), table)));
  }

  private Source source(Value value) {
    Value.Section section = noted("from", value).section("database", "table", "where", "hive");
    if (section.find("hive").isEmpty()) {
      return new Source.MySql(
          section.get("database", "shop").database(databases),
          section.get("table", "orders").matching(".+", "the name of a table"),
          section
              .find("where")
              .map(where -> noted("where", where).matching("(?s).+", "a condition in SQL")));
    }
    for (String key : List.of("database", "table", "where")) {
      if (section.find(key).isPresent()) {
        throw section
            .get(key, "")
            .createError("is for a source in MySQL. Remove it, or remove hive");
      }
    }
    List<String> table = section.get("hive", "").hiveTable(128);
    return new Source.Hive(table.get(0), table.get(1));
  }

  private static Set<Grain> allGrains() {
    return EnumSet.complementOf(EnumSet.of(Grain.SUNDAY_WEEK));
  }

  private static Set<Grain> grains(Value value) {
    Map<String, Grain> choices = new LinkedHashMap<>();
    allGrains().forEach(grain -> choices.put(grain.name().toLowerCase(Locale.ROOT), grain));
    Set<Grain> grains = EnumSet.noneOf(Grain.class);
    value.items().forEach(item -> grains.add(item.choice(choices)));
    if (grains.isEmpty()) {
      throw value.createError("is empty. Name some, such as [day, month]");
    }
    return grains;
  }

  private List<List<String>> groupings(Value value) {
    List<List<String>> groupings = new ArrayList<>();
    if (value.items().size() > 1
        && value.items().stream().allMatch(each -> each.items().contains(each))) {
      throw value.createError(
          "could mean one grouping or several. Put each in brackets of its own: [[a, b]] or [[a], [b]]");
    }
    for (Value item : value.items()) {
      List<String> grouping =
          item.items().stream().map(each -> resultColumn(column(each), each)).toList();
      if (Set.copyOf(grouping).size() < grouping.size()) {
        throw item.createError("has a column twice in " + grouping + ". Keep one");
      }
      if (groupings.stream().map(Set::copyOf).anyMatch(Set.copyOf(grouping)::equals)) {
        throw item.createError("has " + grouping + " twice. Keep one");
      }
      groupings.add(grouping);
    }
    return groupings.isEmpty() ? List.of(List.of()) : groupings;
  }

  private Map<String, String> counts(Value value, List<List<String>> by) {
    Set<String> taken = by.stream().flatMap(List::stream).collect(toSet());
    Map<String, String> counts = new LinkedHashMap<>();
    value
        .entries()
        .forEach((typed, counted) -> {
          String name = resultColumn(typed.toLowerCase(Locale.ROOT), counted);
          if (taken.contains(name) || counts.put(name, column(counted)) != null) {
            throw counted.createError("has the name of another column of the result. Rename it");
          }
        });
    if (counts.isEmpty()) {
      throw value.createError("is empty. Name a count and its column, such as {buyers: user_id}");
    }
    return counts;
  }

  private static String resultColumn(String name, Value value) {
    if (name.matches(TAKEN) || !name.matches("[a-z]\\w{0,63}")) {
      throw value.createError(
          "would make a result column called \"%s\", which %s. Rename it; a view can rename a source's column"
              .formatted(
                  name,
                  name.matches(TAKEN)
                      ? "Footfall needs for itself"
                      : "is not letters, digits and _, starting with a letter"));
    }
    return name;
  }

  private String column(Value value) {
    String name = value.matching(".+", "the name of a column").toLowerCase(Locale.ROOT);
    places.ofColumns().putIfAbsent(name, value.describePosition());
    return name;
  }

  private Value noted(String key, Value value) {
    places.ofKeys().put(key, value.describePosition());
    return value;
  }
}
