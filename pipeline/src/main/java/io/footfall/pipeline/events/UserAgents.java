package io.footfall.pipeline.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.TextColumn;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Stream;
import ua_parser.Parser;
import ua_parser.UserAgent;

/** Names the browser in a user agent, with the rules of the ua-parser project. */
final class UserAgents {
  /** No browser sends more, and the rules are regular expressions that are slow on long text. */
  private static final int MAX_BYTES = 1000;

  private static final int MAX_REMEMBERED = 50_000;
  private static final Parser PARSER = new Parser();
  private static final Map<String, UserAgent> KNOWN = new ConcurrentHashMap<>();

  private UserAgents() {}

  /** Puts a browser and its version in place of each agent. */
  static Block nameBrowsers(Block events) {
    TextColumn agents = events.text(CollectorLines.AGENT.name());
    List<String> kept =
        events.names().stream().filter(name -> !name.equals(CollectorLines.AGENT.name())).toList();
    return events
        .project(kept)
        .with(Event.BROWSER.name(), describe(agents, agent -> agent.family))
        .with(Event.VERSION.name(), describe(agents, UserAgents::version));
  }

  private static TextColumn describe(TextColumn agents, Function<UserAgent, String> part) {
    return agents.map((bytes, start, length, into) -> {
      UserAgent agent = parse(new String(bytes, start, Math.min(length, MAX_BYTES), UTF_8));
      String text = agent.family.equals("Other") ? "" : part.apply(agent);
      into.add(text.isBlank() ? null : text);
    });
  }

  private static UserAgent parse(String agent) {
    if (KNOWN.size() >= MAX_REMEMBERED) {
      KNOWN.clear();
    }
    return KNOWN.computeIfAbsent(agent, PARSER::parseUserAgent);
  }

  private static String version(UserAgent agent) {
    return Stream.of(agent.major, agent.minor, agent.patch)
        .takeWhile(part -> part != null && !part.isEmpty())
        .collect(joining("."));
  }
}
