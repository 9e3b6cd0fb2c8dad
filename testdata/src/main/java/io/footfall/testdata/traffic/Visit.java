package io.footfall.testdata.traffic;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The columns of a chat row that decide the counts, and its text row if it has one. {@link
 * SourceRows} derives the other columns.
 *
 * <pre>{@code
 * Visit.at(1, "2019-07-01 23:59:59.500").withSid("abc").withArea(null).withMsgCount(2)
 * }</pre>
 *
 * @param createTime as MySQL shows it, so that it can be a zero date
 */
public record Visit(
    int id,
    @Nullable String createTime,
    @Nullable String sid,
    @Nullable String sessionId,
    @Nullable String ip,
    @Nullable String area,
    @Nullable String seoSource,
    @Nullable String channel,
    @Nullable Integer msgCount,
    @Nullable Text text) {
  static final DateTimeFormatter SECONDS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);

  /** A row of the text table. */
  public record Text(@Nullable String fromUrl, @Nullable String history) {}

  /** A visit with a text row and no message, whose visitor, session and address follow the id. */
  public static Visit at(int id, @Nullable String createTime) {
    String ip = "10." + (id >> 16 & 255) + "." + (id >> 8 & 255) + "." + (id & 255);
    Text text = new Text("https://example.com/", "");
    return new Visit(
        id, createTime, "visitor-" + id, "session-" + id, ip, "中国 北京 北京", "百度搜索", "pc", 0, text);
  }

  /** The local time truncated to seconds, unless it is NULL or a zero date. */
  public Optional<LocalDateTime> time() {
    try {
      return Optional.ofNullable(createTime)
          .map(time -> LocalDateTime.parse(time.substring(0, 19), SECONDS));
    } catch (DateTimeParseException zeroDate) {
      return Optional.empty();
    }
  }

  /** The day of a visit that has a {@link #time}. */
  public LocalDate day() {
    return time().orElseThrow().toLocalDate();
  }

  public boolean hasText() {
    return text != null;
  }

  public @Nullable String fromUrl() {
    return text == null ? null : text.fromUrl();
  }

  public Visit withId(int id) {
    return new Visit(id, createTime, sid, sessionId, ip, area, seoSource, channel, msgCount, text);
  }

  public Visit withCreateTime(@Nullable String createTime) {
    return new Visit(id, createTime, sid, sessionId, ip, area, seoSource, channel, msgCount, text);
  }

  public Visit withSid(@Nullable String sid) {
    return new Visit(id, createTime, sid, sessionId, ip, area, seoSource, channel, msgCount, text);
  }

  public Visit withSessionId(@Nullable String sessionId) {
    return new Visit(id, createTime, sid, sessionId, ip, area, seoSource, channel, msgCount, text);
  }

  public Visit withIp(@Nullable String ip) {
    return new Visit(id, createTime, sid, sessionId, ip, area, seoSource, channel, msgCount, text);
  }

  public Visit withArea(@Nullable String area) {
    return new Visit(id, createTime, sid, sessionId, ip, area, seoSource, channel, msgCount, text);
  }

  public Visit withSeoSource(@Nullable String seoSource) {
    return new Visit(id, createTime, sid, sessionId, ip, area, seoSource, channel, msgCount, text);
  }

  public Visit withChannel(@Nullable String channel) {
    return new Visit(id, createTime, sid, sessionId, ip, area, seoSource, channel, msgCount, text);
  }

  public Visit withMsgCount(@Nullable Integer msgCount) {
    return new Visit(id, createTime, sid, sessionId, ip, area, seoSource, channel, msgCount, text);
  }

  public Visit withText(@Nullable Text text) {
    return new Visit(id, createTime, sid, sessionId, ip, area, seoSource, channel, msgCount, text);
  }

  /** Gives the visit a text row if it has none. */
  public Visit withFromUrl(@Nullable String fromUrl) {
    return withText(new Text(fromUrl, text == null ? "" : text.history()));
  }

  public Visit withoutText() {
    return withText(null);
  }
}
