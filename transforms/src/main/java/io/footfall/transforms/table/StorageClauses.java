package io.footfall.transforms.table;

import static java.util.Objects.requireNonNull;

import io.footfall.transforms.block.Field;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.hadoop.hive.ql.parse.BaseSemanticAnalyzer;
import org.apache.hadoop.hive.serde2.typeinfo.TypeInfoUtils;

/**
 * The clauses that follow the columns in {@code CREATE TABLE}, as a user typed them.
 *
 * <pre>{@code
 * StorageClauses.parse("stored as orc tblproperties ('orc.compress'='ZLIB')").storageSpec();
 * }</pre>
 */
public record StorageClauses(List<Field> partitionKeys, StorageSpec storageSpec) {
  private static final String QUOTED = "(?:'(?:[^'\\\\]|\\\\.)*'|\"(?:[^\"\\\\]|\\\\.)*\")";
  private static final Pattern PROPERTY =
      Pattern.compile("(" + QUOTED + ")\\s*=\\s*(" + QUOTED + ")");
  private static final Pattern KEY =
      Pattern.compile("`?(\\w+)`?\\s+(\\w+(?:\\s*\\([\\d\\s,]+\\))?)");
  private static final Pattern CLAUSES =
      Pattern.compile(
          """
          (partitioned~by~\\((?<keys>~%(~,~%)*~)\\))?~
          (row~format~delimited~(fields~terminated~by~(?<separator>@))?~(escaped~by~(?<escape>@))?~
            (lines~terminated~by~['"]\\\\n['"])?~(null~defined~as~(?<null>@))?)?~
          (stored~as~(?<format>orc|parquet|text|sequence|rc|avro)(file)?)?~
          (location~(?<location>@))?~
          (tblproperties~\\((?<properties>(~@~=~@~,?)*)\\))?~;?
          """
              .replace("~", "\\s*")
              .replace("%", KEY.pattern())
              .replace("@", QUOTED),
          Pattern.COMMENTS | Pattern.CASE_INSENSITIVE);

  public static StorageClauses parse(String text) throws IOException {
    Matcher clauses = CLAUSES.matcher(text.strip());
    if (!clauses.matches()) {
      throw ErrorCode.INVALID_FLAG_VALUE.toException(
          "The storage stanza may hold PARTITIONED BY, ROW FORMAT DELIMITED, STORED AS (orc, parquet, textfile,"
              + " sequencefile, rcfile or avro), LOCATION and TBLPROPERTIES, in that order. For more, create the table in Hive.");
    }
    Map<String, String> delimiters = new TreeMap<>();
    Map.of(
            "separator",
            "field.delim",
            "escape",
            "escape.delim",
            "null",
            "serialization.null.format")
        .forEach((clause, property) ->
            group(clauses, clause).ifPresent(value -> delimiters.put(property, unquote(value))));
    Map<String, String> properties = new TreeMap<>();
    PROPERTY
        .matcher(group(clauses, "properties").orElse(""))
        .results()
        .forEach(pair -> properties.put(unquote(pair.group(1)), unquote(pair.group(2))));
    String format = group(clauses, "format").orElse(delimiters.isEmpty() ? "orc" : "text");
    StorageSpec storageSpec =
        requireNonNull(StorageSpec.NAMED.get(format.toLowerCase(Locale.ROOT)))
            .with(delimiters, properties);
    Optional<String> location = group(clauses, "location").map(StorageClauses::unquote);
    List<Field> keys =
        KEY.matcher(group(clauses, "keys").orElse("").toLowerCase(Locale.ROOT))
            .results()
            .map(key -> new Field(key.group(1), type(key.group(2)), ""))
            .toList();
    return new StorageClauses(
        keys,
        location.isEmpty()
            ? storageSpec
            : storageSpec.at(Storage.qualified(location.get()).toString()));
  }

  private static Field.Type type(String typed) {
    String name = typed.equals("integer") ? "int" : StringUtils.deleteWhitespace(typed);
    try {
      return Field.Type.of(TypeInfoUtils.getTypeInfoFromTypeString(name).getTypeName());
    } catch (RuntimeException e) {
      throw ErrorCode.INVALID_FLAG_VALUE.toException(
          "The storage stanza names the type %s, which Hive lacks. Use one such as string, varchar(20), int or date.",
          typed);
    }
  }

  private static Optional<String> group(Matcher clauses, String name) {
    return Optional.ofNullable(clauses.group(name));
  }

  private static String unquote(String literal) {
    return BaseSemanticAnalyzer.unescapeSQLString(literal);
  }
}
