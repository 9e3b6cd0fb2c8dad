package io.footfall.testdata.hive;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.hive.conf.HiveConf;
import org.apache.hadoop.hive.ql.Driver;
import org.apache.hadoop.hive.ql.processors.CommandProcessorResponse;
import org.apache.hadoop.hive.ql.session.SessionState;
import org.apache.hadoop.hive.serde2.SerDeUtils;
import org.apache.hadoop.hive.serde2.thrift.ThriftFormatter;
import org.jspecify.annotations.Nullable;

/** The child's side of a {@link HiveSession}. */
final class HiveDriver implements ChildJvm.Service {
  private static final Pattern SET = Pattern.compile("(?i)\\s*SET\\s+([^=\\s]+)\\s*=(.*)");

  private final HiveConf conf;

  HiveDriver(Map<String, String> settings) {
    conf = HiveSettings.toConf(settings);
    // Spark's Hive jars have no Calcite, and there is no hadoop command to start tasks with.
    conf.set("hive.cbo.enable", "false");
    conf.set("mapreduce.framework.name", "local");
    conf.set("hive.exec.submit.local.task.via.child", "false");
    // A small job would spend its time asleep between polls, or clearing its sort buffer.
    conf.set("hive.exec.counters.pull.interval", "10");
    conf.set("mapreduce.task.io.sort.mb", "16");
    // Rows as arrays: joined by tabs, a tab in a value or the text NULL would be ambiguous.
    conf.set(SerDeUtils.LIST_SINK_OUTPUT_FORMATTER, ThriftFormatter.class.getName());
    SessionState.start(conf);
  }

  @Override
  public List<List<@Nullable String>> answer(List<String> request) throws Exception {
    Matcher setting = SET.matcher(request.get(0));
    if (setting.matches()) {
      conf.set(setting.group(1), setting.group(2).strip());
      return List.of();
    }
    Driver driver = new Driver(conf);
    try {
      CommandProcessorResponse response = driver.run(request.get(0));
      if (response.getResponseCode() != 0) {
        throw new IllegalStateException(response.getErrorMessage(), response.getException());
      }
      List<List<@Nullable String>> rows = new ArrayList<>();
      for (List<Object> batch = new ArrayList<>(); driver.getResults(batch); batch.clear()) {
        batch.forEach(row -> rows.add(texts(row)));
      }
      return List.copyOf(rows);
    } finally {
      driver.close();
      driver.destroy();
    }
  }

  private static List<@Nullable String> texts(Object row) {
    List<@Nullable String> texts = new ArrayList<>();
    for (Object value : row instanceof Object[] values ? values : new Object[] {row}) {
      texts.add(value == null ? null : value.toString());
    }
    return texts;
  }
}
