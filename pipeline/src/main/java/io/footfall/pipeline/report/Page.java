package io.footfall.pipeline.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts the page's sources, ECharts and the data into one HTML text. */
final class Page {
  private static final Pattern STYLE =
      Pattern.compile("<link rel=\"stylesheet\" href=\"([\\w.]+)\" ?/?>");
  private static final Pattern SCRIPT =
      Pattern.compile("<script( type=\"module\")? src=\"([\\w.]+)\"></script>");
  private static final Pattern IMPORT =
      Pattern.compile("(?m)^import \\{[^}]*} from \"\\./([\\w.]+)\";\\R");
  private static final String DATA = "<script type=\"application/json\" id=\"data\">";

  private Page() {}

  static String render(String json) {
    String html = resource("index.html");
    html = inline(STYLE, html, link -> "<style>\n" + resource(link.group(1)) + "</style>");
    html =
        inline(
            SCRIPT,
            html,
            script ->
                script.group(1) == null
                    ? "<script>\n" + resource(script.group(2)) + "</script>"
                    : "<script type=\"module\">\n"
                        + module(script.group(2), new HashSet<>())
                        + "</script>");
    // Without a "<", no name can end the element or start a comment.
    return html.replace(DATA, DATA + json.replace("<", "\\u003c"));
  }

  /** A module with those that it imports, each once. They share one scope, so names must differ. */
  private static String module(String name, Set<String> included) {
    if (!included.add(name)) {
      return "";
    }
    return inline(
        IMPORT,
        resource(name).replaceAll("(?m)^export ", ""),
        found -> module(found.group(1), included));
  }

  private static String inline(
      Pattern reference, String text, Function<MatchResult, String> content) {
    return reference
        .matcher(text)
        .replaceAll(found -> Matcher.quoteReplacement(content.apply(found)));
  }

  private static String resource(String name) {
    try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
