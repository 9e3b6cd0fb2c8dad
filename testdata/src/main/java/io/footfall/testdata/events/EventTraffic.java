package io.footfall.testdata.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.zip.GZIPOutputStream;

/**
 * Seeded events: users with UUIDs who return, sessions of a few page views and some of very many,
 * and now and then a repeated line, an event of another kind, or one that lacks something.
 */
public record EventTraffic(long seed, LocalDate first, LocalDate last, int eventsPerDay) {
  private static final List<String> PLATFORMS =
      List.of("website", "website", "website", "android", "ios");

  public List<LocalDate> days() {
    return first.datesUntil(last.plusDays(1)).toList();
  }

  public List<TrackedEvent> toList() {
    return days().stream().flatMap(day -> on(day).stream()).toList();
  }

  /** A day's events, in order of time. */
  public List<TrackedEvent> on(LocalDate day) {
    SplittableRandom random = new SplittableRandom(seed * 100_003 + day.toEpochDay());
    long midnight = day.atStartOfDay().toInstant(TrackedEvent.ZONE).toEpochMilli();
    long newcomers = Math.max(1, eventsPerDay / 12);
    long firstNewcomer = (day.toEpochDay() - first.toEpochDay() + 1) * newcomers;
    List<TrackedEvent> events = new ArrayList<>();
    for (long newcomer = 0; events.size() < eventsPerDay; ) {
      boolean isNew = newcomer < newcomers && random.nextInt(5) < 2;
      long user = isNew ? firstNewcomer + newcomer++ : random.nextLong(firstNewcomer + newcomer);
      addSession(events, random, midnight, user, isNew);
    }
    return events.stream()
        .limit(eventsPerDay)
        .sorted(Comparator.comparingLong(TrackedEvent::time))
        .toList();
  }

  private void addSession(
      List<TrackedEvent> events,
      SplittableRandom random,
      long midnight,
      long number,
      boolean isNew) {
    SplittableRandom userRandom = new SplittableRandom(seed ^ (number << 16));
    String user = new UUID(userRandom.nextLong(), userRandom.nextLong()).toString();
    String member = userRandom.nextInt(4) == 0 ? "m" + number : null;
    Browser browser = browser(userRandom);
    String platform =
        PLATFORMS.get((random.nextInt(10) == 0 ? random : userRandom).nextInt(PLATFORMS.size()));
    String session = new UUID(random.nextLong(), random.nextLong()).toString();
    long time = random.nextLong(22 * 3_600_000L);
    int length =
        random.nextInt(50) == 0
            ? random.nextInt(10, 80)
            : 1 + (int) (-3.5 * Math.log(1 - random.nextDouble()));
    for (int i = 0; i < length; i++, time += random.nextInt(1, 60_000)) {
      String name = i == 0 && isNew ? "e_l" : random.nextInt(12) == 0 ? "e_e" : "e_pv";
      int anomaly = random.nextInt(200);
      String page = "https://www.example.com/course/" + (int) Math.pow(5000, random.nextDouble());
      TrackedEvent event =
          new TrackedEvent(
              midnight + time,
              name,
              anomaly == 0 ? null : platform,
              anomaly == 1 ? null : user,
              anomaly == 2 ? null : session,
              member,
              anomaly == 3 ? null : page,
              browser);
      events.add(event);
      if (anomaly == 4 || anomaly == 5) {
        events.add(anomaly == 4 ? event : event.on("android"));
      }
    }
  }

  private static Browser browser(SplittableRandom userRandom) {
    int kind = userRandom.nextInt(50);
    if (kind == 0) {
      return Browser.NONE;
    }
    int age = (int) (-4 * Math.log(1 - userRandom.nextDouble())) % 30;
    return kind < 30
        ? Browser.chrome(130 - age)
        : kind < 37 ? Browser.firefox(130 - age) : Browser.iPhone(18 - age / 6);
  }

  /** Writes a file for each day, such as {@code 2019-07-01.log}. */
  public void writeLogs(Path directory) throws IOException {
    for (LocalDate day : days()) {
      write(Files.createDirectories(directory).resolve(day + ".log"), on(day));
    }
  }

  /** Compresses a file whose name ends in {@code .gz}. */
  public static void write(Path file, List<TrackedEvent> events) throws IOException {
    OutputStream bytes = Files.newOutputStream(file);
    try (Writer out =
        new BufferedWriter(
            new OutputStreamWriter(
                file.toString().endsWith(".gz") ? new GZIPOutputStream(bytes) : bytes, UTF_8))) {
      for (TrackedEvent event : events) {
        out.append(event.line()).append('\n');
      }
    }
  }
}
