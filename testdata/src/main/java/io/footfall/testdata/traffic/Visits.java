package io.footfall.testdata.traffic;

import java.time.LocalDateTime;
import java.time.YearMonth;
import java.util.HexFormat;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.SplittableRandom;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Generates one {@link Traffic}. A visitor is a number that seeds all of its attributes, so only
 * the open sessions are kept in memory.
 */
final class Visits implements Iterator<Visit> {
  private static final int SESSION_MINUTES = 30;
  private static final int FEW_VISITORS = 1000;
  private static final long CRAWLER = -1;

  private record Session(
      String id,
      String sid,
      String ip,
      String area,
      String source,
      String channel,
      LocalDateTime end) {}

  private final Traffic traffic;
  private final TimeDistribution timeDistribution;
  private final SplittableRandom random;
  private final long visitorSeed;
  private final long addressSeed;

  /** The latest sessions, oldest overwritten first. */
  private final @Nullable Session[] open;

  private @Nullable Session crawl;
  private YearMonth month;
  private int id;
  private long made;
  private long texts;
  private long sessions;
  private long visitors;

  Visits(Traffic traffic) {
    this.traffic = traffic;
    timeDistribution = new TimeDistribution(traffic);
    random = new SplittableRandom(traffic.seed());
    visitorSeed = random.nextLong();
    addressSeed = random.nextLong();
    open = new Session[32];
    month = YearMonth.from(traffic.first());
  }

  @Override
  public boolean hasNext() {
    return made < traffic.visits();
  }

  @Override
  public Visit next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    LocalDateTime time = timeDistribution.timeAt((made + random.nextDouble()) / traffic.visits());
    if (!month.equals(YearMonth.from(time))) {
      month = YearMonth.from(time);
      id = 0;
    }
    boolean crawling = traffic.shape() == Shape.CRAWLER && made % 3 == 0;
    Session session = crawling ? crawlAt(time) : sessionAt(time);
    int messages = !crawling && random.nextInt(100) < 8 ? random.nextInt(1, 12) : 0;
    // Drawing against what is left spreads the text rows evenly and ends on the exact count.
    boolean hasText = random.nextLong(traffic.visits() - made) < traffic.textRows() - texts;
    made++;
    texts += hasText ? 1 : 0;
    return new Visit(
        ++id,
        Visit.SECONDS.format(time),
        session.sid(),
        session.id(),
        session.ip(),
        session.area(),
        session.source(),
        session.channel(),
        messages,
        hasText ? new Visit.Text(DimensionValues.page(random), history(messages)) : null);
  }

  private Session sessionAt(LocalDateTime time) {
    if (traffic.shape() != Shape.ALL_NEW && random.nextInt(100) < 55) {
      int age = random.nextInt(random.nextInt(open.length) + 1);
      Session recent = open[Math.floorMod(sessions - 1 - age, open.length)];
      if (recent != null && time.isBefore(recent.end())) {
        return recent;
      }
    }
    Session session = begin(nextVisitor(), time);
    open[(int) (sessions++ % open.length)] = session;
    return session;
  }

  private Session crawlAt(LocalDateTime time) {
    if (crawl == null || !time.isBefore(crawl.end())) {
      crawl = begin(CRAWLER, time);
    }
    return crawl;
  }

  private long nextVisitor() {
    if (traffic.shape() == Shape.FEW_VISITORS) {
      return random.nextInt(FEW_VISITORS);
    }
    if (traffic.shape() == Shape.ALL_NEW || visitors == 0 || random.nextInt(100) < 60) {
      return visitors++;
    }
    // Recent visitors are the most likely to return.
    double draw = random.nextDouble();
    return visitors - 1 - (long) (visitors * draw * draw * draw);
  }

  private Session begin(long visitor, LocalDateTime time) {
    SplittableRandom person = new SplittableRandom(visitorSeed + visitor);
    String sid = uuid(person);
    // Visitors share IP addresses, and occasionally use another one.
    long addresses = traffic.visits() / 2 + 1;
    long home = person.nextLong(addresses);
    boolean away = visitor != CRAWLER && random.nextInt(100) < 15;
    SplittableRandom place =
        new SplittableRandom(addressSeed + (away ? random.nextLong(addresses) : home));
    String ip =
        place.nextInt(1, 224)
            + "."
            + place.nextInt(256)
            + "."
            + place.nextInt(256)
            + "."
            + place.nextInt(1, 255);
    return new Session(
        uuid(random),
        sid,
        ip,
        DimensionValues.area(place),
        DimensionValues.source(random),
        DimensionValues.channel(away ? random : person),
        time.plusMinutes(SESSION_MINUTES));
  }

  private String history(int messages) {
    if (traffic.shape() != Shape.LONG_TEXT) {
      return "访客: 请问课程什么时候开班？\n客服: 您好，每月都有新班。\n".repeat((messages + 1) / 2);
    }
    byte[] noise = new byte[random.nextInt(1000, 3000)];
    random.nextBytes(noise);
    return HexFormat.of().formatHex(noise);
  }

  private static String uuid(SplittableRandom random) {
    long version4 = (random.nextLong() & ~0xF000L) | 0x4000L;
    return new UUID(version4, (random.nextLong() >>> 2) | Long.MIN_VALUE).toString();
  }
}
