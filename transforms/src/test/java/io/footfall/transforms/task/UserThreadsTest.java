package io.footfall.transforms.task;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.security.PrivilegedExceptionAction;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import org.apache.hadoop.security.UserGroupInformation;
import org.junit.jupiter.api.Test;

class UserThreadsTest {
  @Test
  void workInTheBackgroundIsThatOfTheProxyUser() throws Exception {
    assertThat(asEtl(() -> UserThreads.start("test", UserThreadsTest::user).join()))
        .isEqualTo("etl");
  }

  @Test
  void soIsScheduledWork() throws Exception {
    try (ScheduledExecutorService pool =
        Executors.newSingleThreadScheduledExecutor(UserThreads.daemons("test"))) {
      assertThat(asEtl(() -> pool.submit(UserThreadsTest::user).get())).isEqualTo("etl");
    }
  }

  private static String asEtl(PrivilegedExceptionAction<String> action) throws Exception {
    return UserGroupInformation.createProxyUser("etl", UserGroupInformation.getLoginUser())
        .doAs(action);
  }

  private static String user() {
    try {
      return UserGroupInformation.getCurrentUser().getUserName();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
