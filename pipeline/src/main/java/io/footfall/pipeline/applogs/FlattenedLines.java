package io.footfall.pipeline.applogs;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.BlockBuilder;
import io.footfall.transforms.block.Dictionary;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.block.TextColumn;
import io.footfall.transforms.reject.Rejects;
import io.footfall.transforms.text.ReadLines;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a block of lines gives: a row for each event, and a reject for each line with a fault. */
record FlattenedLines(Block events, Block rejects) {
  static FlattenedLines of(Block lines) {
    TextColumn text = lines.text(ReadLines.LINE.name());
    Dictionary strings = text.dictionary();
    List<Field> shared =
        Stream.concat(Topic.COMMON.stream().map(Map.Entry::getValue), Stream.of(Topic.SERVER_TIME))
            .toList();
    BlockBuilder ofLines = new BlockBuilder(shared);
    BlockBuilder ofEvents = new BlockBuilder(List.of(Topic.EVENT_NAME, Topic.EVENT_JSON));
    IntArrayList lineOfEvent = new IntArrayList();
    Rejects rejects = new Rejects();
    LogParser parser = new LogParser();
    int good = 0;
    for (int row = 0; row < lines.size(); row++) {
      int code = text.codes()[row];
      if (parser.parse(strings.bytes(), strings.start(code), strings.length(code))) {
        for (int column = 0; column < Topic.COMMON.size(); column++) {
          parser.add(parser.common(column), ofLines.text(column));
        }
        parser.add(parser.serverTime(), ofLines.text(Topic.COMMON.size()));
        for (LogParser.Event event : parser.events()) {
          parser.add(event.name(), ofEvents.text(0));
          parser.add(event.json(), ofEvents.text(1));
          lineOfEvent.add(good);
        }
        good++;
      }
      if (!parser.faults().isEmpty()) {
        rejects.addLine(String.join("; ", parser.faults()), lines, row);
      }
    }
    Block events = ofLines.build().select(lineOfEvent.toIntArray()).with(ofEvents.build());
    return new FlattenedLines(events, rejects.build());
  }
}
