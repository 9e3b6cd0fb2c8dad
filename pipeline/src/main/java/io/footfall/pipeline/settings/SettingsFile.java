package io.footfall.pipeline.settings;

import io.footfall.pipeline.settings.VisitsSettings.LayoutName;
import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import io.footfall.transforms.hive.OrcWriterKind;
import io.footfall.transforms.jdbc.Database;
import io.footfall.transforms.jdbc.Dialects;
import io.footfall.transforms.jdbc.Password;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.composer.Composer;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.reader.UnicodeReader;
import org.yaml.snakeyaml.resolver.Resolver;

/** Reads {@code footfall.yaml}, and writes its template. Every error names its line. */
public final class SettingsFile {
  private SettingsFile() {}

  /** Writes a commented file, never over an existing one. */
  public static void create(Path file) throws IOException {
    try (InputStream example = SettingsFile.class.getResourceAsStream("footfall.yaml")) {
      Files.copy(example, file);
    } catch (FileAlreadyExistsException e) {
      throw ErrorCode.SETTINGS_FILE_EXISTS.toException(
          "%s exists already. Edit it, or name another file with --config.", file);
    } catch (NoSuchFileException e) {
      throw ErrorCode.DIRECTORY_NOT_WRITABLE.toException(
          "There is no parent directory for %s. Create it first.", file);
    }
  }

  public static Settings read(Path file) {
    Value.Section top =
        new Value(file, "", 1, parse(file))
            .section(
                "timezone",
                "lookbackDays",
                "warehouse",
                "databases",
                "visits",
                "events",
                "applogs",
                "sync",
                "cubes");
    Map<String, Database> databases = new LinkedHashMap<>();
    top.find("databases")
        .ifPresent(all ->
            all.entries().forEach((name, value) -> databases.put(name, database(name, value))));
    Optional<Value.Section> warehouse =
        top.find("warehouse").map(value -> value.section("dir", "metastore", "writer"));
    return new Settings(
        timezone(top.get("timezone", "Asia/Shanghai")),
        top.find("lookbackDays").map(days -> days.number(0, 3660)).orElse(2),
        warehouse
            .filter(section -> !section.entries().keySet().equals(Set.of("writer")))
            .map(SettingsFile::parseStore)
            .orElse(new Settings.Store.Remote(Optional.empty(), Optional.empty())),
        warehouse
            .flatMap(section -> section.find("writer"))
            .map(value -> value.choice(OrcWriterKind.class))
            .orElse(OrcWriterKind.NATIVE),
        databases,
        top.find("visits").map(value -> visits(value, databases)),
        top.find("events").map(value -> EventsSettings.read(value, databases)),
        top.find("applogs").map(AppLogsSettings::read),
        top.find("sync").map(value -> SyncSettings.readAll(value, databases)).orElse(Map.of()),
        top.find("cubes").map(all -> CubeBlock.readAll(all, databases)).orElse(List.of()));
  }

  private static Node parse(Path file) {
    try (Reader text = new UnicodeReader(Files.newInputStream(file))) {
      LoaderOptions options = new LoaderOptions();
      Node top =
          new Composer(new ParserImpl(new StreamReader(text), options), new Resolver(), options)
              .getSingleNode();
      if (top == null) {
        throw ErrorCode.INVALID_SETTING.toException(
            "%s is empty. Delete it, and write a new one with: footfall init", file);
      }
      return top;
    } catch (MarkedYAMLException e) {
      // The exception's own message and problem quote the line, which could hold a password.
      throw ErrorCode.INVALID_SETTING.toException(
          "%s, line %d: this is not YAML from column %d on. Indent with spaces, and quote values"
              + " that hold \": \" or start with a symbol.",
          file, e.getProblemMark().getLine() + 1, e.getProblemMark().getColumn() + 1);
    } catch (NoSuchFileException e) {
      throw ErrorCode.SETTINGS_FILE_NOT_FOUND.toException(
          "The settings file %s does not exist. Write one with \"footfall init\", or name yours with --config.",
          file);
    } catch (IOException | YAMLException e) {
      throw ErrorCode.INVALID_SETTING.toException(
          "Can't read %s: %s. It must be a YAML file in UTF-8.", file, FootfallException.reason(e));
    }
  }

  private static ZoneId timezone(Value value) {
    String typed = value.text();
    try {
      return ZoneId.of(typed);
    } catch (DateTimeException e) {
      String nearest = Value.findNearest(typed, ZoneId.getAvailableZoneIds());
      if (nearest.equalsIgnoreCase(typed)) {
        return ZoneId.of(nearest);
      }
      throw value.createError(
          "is \""
              + typed
              + "\", which is not a time zone. "
              + (typed.length() > 4 ? "Did you mean " + nearest + "? " : "")
              + "Use a name such as Asia/Shanghai");
    }
  }

  private static Settings.Store parseStore(Value.Section section) {
    Optional<String> uris =
        section
            .find("metastore")
            .map(m ->
                m.matching(
                    "thrift://[^\\s,]+:\\d+(,thrift://[^\\s,]+:\\d+)*", "like thrift://host:9083"));
    if (uris.isPresent()) {
      return new Settings.Store.Remote(uris, section.find("dir").map(Value::location));
    }
    Value directory = section.get("dir", "warehouse");
    if (directory.isOnHadoop()) {
      throw directory.createError(
          "is not on this machine, so it needs \"metastore: thrift://host:9083\" beside it");
    }
    if (directory.localPath().toString().contains(";")) {
      throw directory.createError(
          "has a semicolon in its path, which the embedded metastore can't open");
    }
    return new Settings.Store.Embedded(directory.localPath());
  }

  private static Database database(String name, Value value) {
    Value inline = value.entries().get("password");
    if (inline != null) {
      throw inline.createError("must not be in this file. Use passwordFile or passwordEnv");
    }
    Value.Section section =
        value.section("url", "user", "passwordEnv", "passwordFile", "maxConnections");
    return new Database(
        name,
        url(section.get("url", "jdbc:mysql://localhost:3306/" + name)),
        section.get("user", "etl").text(),
        password(section),
        section.find("maxConnections").map(count -> count.number(1, 1000)).orElse(4));
  }

  private static String url(Value value) {
    if (Database.holdsAccount(value.text())) {
      throw value.createError(
          "must hold no user or password, as it is logged. Use user, and passwordFile or passwordEnv");
    }
    return Dialects.parseUrl(value.text())
        .filter(url -> !url.databaseName().isEmpty())
        .orElseThrow(() -> value.createError("must be like jdbc:mysql://host:3306/database"))
        .url();
  }

  private static Password password(Value.Section section) {
    Optional<Value> file = section.find("passwordFile");
    Optional<Value> variable = section.find("passwordEnv");
    if (file.isPresent() && variable.isPresent()) {
      throw file.get().createError("and passwordEnv are both set. Keep one");
    }
    if (variable.isPresent()) {
      return new Password.InEnvironment(
          variable
              .get()
              .matching("[A-Za-z_]\\w*", "the name of a variable, such as CHAT_PASSWORD"));
    }
    return file.isPresent() ? new Password.InFile(file.get().location()) : new Password.None();
  }

  private static VisitsSettings visits(Value value, Map<String, Database> databases) {
    Value.Section section =
        value.section("source", "target", "layout", "unmatched", "prefix", "odsDayOffset");
    return new VisitsSettings(
        section.get("source", "chat").database(databases),
        section.get("target", "bi").database(databases),
        section
            .find("layout")
            .map(layout -> layout.choice(LayoutName.class))
            .orElse(LayoutName.QUARTERLY),
        section.find("unmatched").map(rule -> rule.choice(VisitsSettings.Unmatched.class)),
        section.find("prefix").map(Value::hiveName).orElse("itcast"),
        section.find("odsDayOffset").map(offset -> offset.number(-31, 31)).orElse(0));
  }
}
