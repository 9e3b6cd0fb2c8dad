package io.footfall.testdata.applogs;

import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/**
 * Seeded lines of a shopping app's logs: a fifth are start-ups, and the rest have up to six events.
 */
public final class AppTraffic {
  private static final List<String> BRANDS = List.of("Huawei", "Xiaomi", "Samsung", "OPPO", "vivo");
  private static final List<String> AREAS = List.of("北京", "上海", "广东", "MX", "BR");
  private static final List<String> EVENTS =
      List.of("display", "newsdetail", "loading", "ad", "comment", "favorites", "praise", "error");

  private final SplittableRandom random;
  private final LocalDate day;

  public AppTraffic(long seed, LocalDate day) {
    this.random = new SplittableRandom(seed);
    this.day = day;
  }

  /** Writes the day's lines under a root, as plain text, in some files for each topic. */
  public List<Path> write(Path root, long lines, int filesPerTopic) throws IOException {
    List<Path> files = new ArrayList<>();
    for (boolean start : List.of(true, false)) {
      Path directory =
          Files.createDirectories(root.resolve((start ? "topic_start/" : "topic_event/") + day));
      long all = start ? lines / 5 : lines - lines / 5;
      for (int file = 0; file < filesPerTopic; file++) {
        files.add(directory.resolve("log." + file));
        try (BufferedWriter out = Files.newBufferedWriter(files.getLast())) {
          for (long line = file; line < all; line += filesPerTopic) {
            out.append(start ? startLine() : eventLine()).append('\n');
          }
        }
      }
    }
    return files;
  }

  /** Newer clients send it flat. */
  public String startLine() {
    long time = time();
    return random.nextBoolean()
        ? "{"
            + common(time)
            + ",\"en\":\"start\",\"entry\":\""
            + random.nextInt(6)
            + "\",\"loading_time\":\""
            + random.nextInt(20)
            + "\"}"
        : wrap(time, event(time, "start"));
  }

  public String eventLine() {
    long time = time();
    StringJoiner events = new StringJoiner(",");
    for (int left = random.nextInt(7); left > 0; left--) {
      events.add(event(time, pick(EVENTS)));
    }
    return wrap(time, events.toString());
  }

  private String wrap(long time, String events) {
    return time + "|{\"cm\":{" + common(time) + "},\"ap\":\"app\",\"et\":[" + events + "]}";
  }

  private String common(long time) {
    int device = random.nextInt(200_000);
    String brand = BRANDS.get(device % BRANDS.size());
    return ("\"mid\":\"m"
            + device
            + "\",\"uid\":"
            + (device % 9 == 0 ? "null" : "\"" + device * 7 + "\""))
        + (",\"vc\":"
            + device % 20
            + ",\"vn\":\"1."
            + device % 4
            + "."
            + device % 10
            + "\",\"l\":\"zh\",\"sr\":\""
            + (char) ('A' + device % 26))
        + ("\",\"os\":\"8."
            + device % 3
            + "\",\"ar\":\""
            + pick(AREAS)
            + "\",\"md\":\""
            + brand
            + "-"
            + device % 19
            + "\",\"ba\":\""
            + brand)
        + ("\",\"sv\":\"V2."
            + device % 7
            + "\""
            + (device % 4 == 0 ? "" : ",\"g\":\"u" + device + "@example.com\""))
        + (",\"hw\":\"1080*1920\",\"t\":\""
            + (time - random.nextInt(5000))
            + "\",\"nw\":\""
            + pick(List.of("4G", "WIFI", "3G")))
        + ("\",\"ln\":\""
            + random.nextInt(1800) / 10.0
            + "\",\"la\":\""
            + random.nextInt(900) / 10.0
            + "\"");
  }

  private String event(long time, String name) {
    return ("{\"ett\":\""
            + (time - random.nextInt(60_000))
            + "\",\"en\":\""
            + name
            + "\",\"kv\":{\"goodsid\":\""
            + random.nextInt(5000))
        + ("\",\"action\":\""
            + random.nextInt(4)
            + "\",\"place\":"
            + random.nextInt(6)
            + ",\"category\":\""
            + random.nextInt(100))
        + (name.equals("comment") ? "\",\"content\":\"很好 a|b \\\"quoted\\\"" : "")
        + "\"}}";
  }

  private long time() {
    return day.toEpochDay() * 86_400_000 + random.nextInt(86_400_000);
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
