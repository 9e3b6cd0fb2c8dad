package io.footfall.testdata.traffic;

import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A visit as whole rows of the two source tables. Columns that no count reads follow from it. */
public final class SourceRows {
  /** Each column's name, then its type. */
  static final List<String> CHAT_DEFINITION =
      """
      id INT NOT NULL AUTO_INCREMENT PRIMARY KEY
      create_date_time TIMESTAMP NULL
      session_id VARCHAR(48) NOT NULL DEFAULT ''
      sid VARCHAR(48) DEFAULT ''
      create_time DATETIME(3)
      seo_source VARCHAR(255) DEFAULT ''
      seo_keywords VARCHAR(512) DEFAULT ''
      ip VARCHAR(48) DEFAULT ''
      area VARCHAR(255) DEFAULT ''
      country VARCHAR(16) DEFAULT ''
      province VARCHAR(16) DEFAULT ''
      city VARCHAR(255) DEFAULT ''
      origin_channel VARCHAR(32) DEFAULT ''
      user VARCHAR(255) DEFAULT ''
      manual_time DATETIME
      begin_time DATETIME
      end_time DATETIME
      last_customer_msg_time_stamp DATETIME
      last_agent_msg_time_stamp DATETIME
      reply_msg_count INT DEFAULT 0
      msg_count INT DEFAULT 0
      browser_name VARCHAR(255) DEFAULT ''
      os_info VARCHAR(255) DEFAULT ''
      """
          .lines()
          .toList();

  static final List<String> TEXT_DEFINITION =
      """
      id INT NOT NULL PRIMARY KEY
      referrer TEXT
      from_url TEXT
      landing_page_url TEXT
      url_title TEXT
      platform_description TEXT
      other_params TEXT
      history TEXT
      """
          .lines()
          .toList();

  public static final List<String> CHAT_COLUMNS = names(CHAT_DEFINITION);
  public static final List<String> TEXT_COLUMNS = names(TEXT_DEFINITION);

  private static final List<String> KEYWORDS =
      List.of("", "", "java培训", "大数据课程", "python入门", "前端学习路线");
  private static final List<String> BROWSERS =
      List.of("Chrome 75", "Chrome 74", "Safari 12", "Firefox 68", "Edge 18");
  private static final List<String> SYSTEMS =
      List.of("Windows 10", "Android 9", "iOS 12", "Windows 7");
  private static final List<String> REFERRERS =
      List.of("", "https://search.example.org/s?wd=course", "https://www.example.com/");

  private SourceRows() {}

  /** Values in the order of {@link #CHAT_COLUMNS}. */
  public static List<@Nullable String> chat(Visit visit) {
    int messages = Objects.requireNonNullElse(visit.msgCount(), 0);
    Optional<LocalDateTime> begin = visit.time();
    Optional<LocalDateTime> conversation = begin.filter(time -> messages > 0);
    String began = after(begin, 0);
    int seconds = 20 + Math.floorMod(visit.id() * 37, 240) + 30 * Math.min(messages, 100);
    String[] place = Objects.requireNonNullElse(visit.area(), "").split(" ", 3);
    return Arrays.<@Nullable String>asList(
        Integer.toString(visit.id()),
        began,
        visit.sessionId(),
        visit.sid(),
        visit.createTime(),
        visit.seoSource(),
        pick(KEYWORDS, visit.sessionId()),
        visit.ip(),
        visit.area(),
        part(place, 0),
        part(place, 1),
        part(place, 2),
        visit.channel(),
        messages > 0 ? "客服" + Math.floorMod(visit.id(), 40) : "",
        after(conversation, 5),
        began,
        after(begin, seconds),
        after(conversation, seconds - 10),
        after(conversation, seconds - 5),
        Integer.toString(messages),
        visit.msgCount() == null ? null : visit.msgCount().toString(),
        pick(BROWSERS, visit.sid()),
        pick(SYSTEMS, visit.sid()));
  }

  /** Values in the order of {@link #TEXT_COLUMNS}, for a visit that has a text row. */
  public static List<@Nullable String> text(Visit visit) {
    Visit.Text text = Objects.requireNonNull(visit.text(), "The visit has no text row");
    return Arrays.<@Nullable String>asList(
        Integer.toString(visit.id()),
        pick(REFERRERS, visit.sessionId()),
        text.fromUrl(),
        text.fromUrl(),
        "在线课程 第" + Math.floorMod(Objects.hashCode(text.fromUrl()), 500) + "讲",
        pick(BROWSERS, visit.sid()) + " on " + pick(SYSTEMS, visit.sid()),
        "{\"lang\":\"zh-CN\"}",
        text.history());
  }

  private static @Nullable String after(Optional<LocalDateTime> time, int seconds) {
    return time.map(start -> Visit.SECONDS.format(start.plusSeconds(seconds))).orElse(null);
  }

  /** An area that a test made up need not fit the narrow columns of its parts. */
  private static String part(String[] place, int index) {
    return index < place.length && place[index].length() <= 16 ? place[index] : "";
  }

  private static String pick(List<String> choices, @Nullable String key) {
    return choices.get(Math.floorMod(Objects.hashCode(key), choices.size()));
  }

  private static List<String> names(List<String> definition) {
    return definition.stream().map(column -> column.substring(0, column.indexOf(' '))).toList();
  }
}
