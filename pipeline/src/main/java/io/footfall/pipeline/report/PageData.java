package io.footfall.pipeline.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.footfall.transforms.time.Period;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The sections as the JSON that {@code section.js} reads.
 *
 * <p>Every period has its totals. Lists are added while they fit a budget, those of longer and
 * later periods first. An entry's names are indexes into one list, so each name is in the page
 * once.
 */
final class PageData {
  private static final int BYTES_FOR_LISTS = 7_000_000;

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT);

  private final ObjectMapper mapper = new ObjectMapper();
  private final Map<@Nullable String, Integer> names = new LinkedHashMap<>();
  private long remainingBytes = BYTES_FOR_LISTS;

  /** A period's JSON node, and the lists that may be added to it. */
  private record PeriodNode(Period period, ObjectNode node, Map<String, Ranking> lists) {}

  private PageData() {}

  static String of(List<Section> sections, ZonedDateTime now) {
    return new PageData().build(sections, now).toString();
  }

  private ObjectNode build(List<Section> sections, ZonedDateTime now) {
    ObjectNode page =
        mapper
            .createObjectNode()
            .put("timezone", now.getZone().getId())
            .put("madeAt", TIME.format(now));
    ArrayNode nodes = page.putArray("sections");
    List<PeriodNode> periodNodes = new ArrayList<>();
    for (Section section : sections) {
      ObjectNode node = mapper.valueToTree(section.heading());
      nodes.add(node);
      section
          .loadedAt()
          .ifPresent(at -> node.put("loadedAt", TIME.format(at.atZone(now.getZone()))));
      addPeriods(section, node.putObject("periods"), periodNodes);
    }
    periodNodes.sort(
        Comparator.comparing(
                PeriodNode::period,
                Comparator.comparing(Period::grain).thenComparingLong(Period::start))
            .reversed());
    periodNodes.forEach(this::addLists);
    names.keySet().forEach(page.putArray("names")::add);
    return page;
  }

  private void addPeriods(Section section, ObjectNode grains, List<PeriodNode> periodNodes) {
    section
        .totals()
        .forEach((period, totals) -> {
          ObjectNode node =
              grains
                  .withObject("/" + period.grain().name().toLowerCase(Locale.ROOT))
                  .putObject(Long.toString(period.start()));
          Arrays.stream(totals).forEach(node.putArray("totals")::add);
          if (!section.isComplete(period)) {
            node.put("incomplete", true);
          }
          section
              .getRankings(period)
              .ifPresent(lists -> periodNodes.add(new PeriodNode(period, node, lists)));
        });
  }

  private void addLists(PeriodNode periodNode) {
    if (remainingBytes <= 0) {
      return;
    }
    ObjectNode lists = periodNode.node.putObject("lists");
    periodNode.lists.forEach((name, ranking) -> {
      ArrayNode top = lists.putObject(name).put("of", ranking.getEntryCount()).putArray("top");
      for (Ranking.Entry entry : ranking.getTopEntries()) {
        ArrayNode row = top.addArray();
        entry.names.forEach(each -> row.add(indexOf(each)));
        // The page reads a missing measure as 0.
        int length = entry.measures.length;
        while (length > 0 && entry.measures[length - 1] == 0) {
          length--;
        }
        Arrays.stream(entry.measures, 0, length).forEach(row::add);
      }
    });
    remainingBytes -= lists.toString().length();
  }

  private int indexOf(@Nullable String name) {
    return names.computeIfAbsent(
        name,
        _ -> {
          remainingBytes -= String.valueOf(name).getBytes(UTF_8).length + 3;
          return names.size();
        });
  }
}
