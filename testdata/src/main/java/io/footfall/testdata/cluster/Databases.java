package io.footfall.testdata.cluster;

import io.footfall.testdata.reference.Layout;
import io.footfall.testdata.reference.ReferenceCounts;
import io.footfall.testdata.reference.ResultTables;
import io.footfall.testdata.reference.Unmatched;
import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The source and the target of a visits job that runs in another process. */
public record Databases(TestDatabase chat, TestDatabase bi) {
  public static Databases create() {
    return new Databases(SqlServer.shared().createDatabase(), SqlServer.shared().createDatabase());
  }

  /** Writes {@code footfall.yaml} and the password files, for a warehouse beside them. */
  public void writeLocalSettings(Path directory) throws IOException {
    Files.writeString(directory.resolve("chat.password"), chat.password());
    Files.writeString(directory.resolve("bi.password"), bi.password());
    Files.writeString(
        directory.resolve("footfall.yaml"), settings(".") + "warehouse: {dir: warehouse}\n");
  }

  /**
   * Settings with no warehouse, that look for {@code chat.password} and {@code bi.password} in a
   * directory.
   */
  public String settings(String passwords) {
    return """
    timezone: Asia/Shanghai
    databases:
      chat: {url: "%s", user: %s, passwordFile: "%s/chat.password"}
      bi: {url: "%s", user: %s, passwordFile: "%s/bi.password"}
    visits: {source: chat, target: bi, unmatched: keep}
    """
        .formatted(chat.url(), chat.user(), passwords, bi.url(), bi.user(), passwords);
  }

  /** How the target differs from the reference counts of all that the source holds. */
  public List<String> findCountDifferences() {
    return ResultTables.read(bi, Layout.QUARTERLY)
        .differencesFrom(ReferenceCounts.of(chat, Layout.QUARTERLY, Unmatched.KEEP));
  }
}
