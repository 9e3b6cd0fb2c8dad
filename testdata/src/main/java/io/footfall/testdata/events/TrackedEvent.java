package io.footfall.testdata.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * One event, as the collector logs it and as HBase holds it.
 *
 * <pre>{@code
 * TrackedEvent.at("2019-07-01T09:00", "e_pv", "ann").on("ios").line()
 * }</pre>
 */
public record TrackedEvent(
    long time,
    String name,
    @Nullable String platform,
    @Nullable String user,
    @Nullable String session,
    @Nullable String member,
    @Nullable String page,
    Browser browser) {
  public static final ZoneOffset ZONE = ZoneOffset.ofHours(8);

  /** An event on the website, at a time in Shanghai, with a session of the user's and a page. */
  public static TrackedEvent at(String time, String name, String user) {
    return new TrackedEvent(
        LocalDateTime.parse(time).toInstant(ZONE).toEpochMilli(),
        name,
        "website",
        user,
        "s-" + user,
        null,
        "/",
        Browser.chrome(100));
  }

  public TrackedEvent on(@Nullable String otherPlatform) {
    return new TrackedEvent(time, name, otherPlatform, user, session, member, page, browser);
  }

  public LocalDate day() {
    return LocalDate.ofInstant(Instant.ofEpochMilli(time), ZONE);
  }

  public String line() {
    StringBuilder line =
        new StringBuilder("10.0.").append(time % 251).append('.').append(time % 241);
    line.append("^A")
        .append(time / 1000)
        .append('.')
        .append(Long.toString(1000 + time % 1000), 1, 4);
    line.append("^Astats.example.com^A/log.gif?ver=1&c_time=").append(time - 37);
    qualifiers()
        .forEach((key, value) ->
            line.append('&').append(key).append('=').append(URLEncoder.encode(value, UTF_8)));
    return line.append("&b_iev=").append(URLEncoder.encode(browser.agent(), UTF_8)).toString();
  }

  public String rowKey() {
    CRC32 checksum = new CRC32();
    checksum.update((user + "/" + member + "/" + name).getBytes(UTF_8));
    return time + "_" + checksum.getValue();
  }

  public Map<String, String> cells() {
    Map<String, String> cells = qualifiers();
    put(cells, "s_time", Long.toString(time));
    put(cells, "browser", browser.name());
    put(cells, "browser_v", browser.version());
    return cells;
  }

  private Map<String, String> qualifiers() {
    Map<String, String> values = new LinkedHashMap<>();
    put(values, "en", name);
    put(values, "pl", platform);
    put(values, "u_ud", user);
    put(values, "u_sd", session);
    put(values, "u_mid", member);
    put(values, "p_url", page);
    return values;
  }

  private static void put(Map<String, String> values, String key, @Nullable String value) {
    if (value != null) {
      values.put(key, value);
    }
  }
}
