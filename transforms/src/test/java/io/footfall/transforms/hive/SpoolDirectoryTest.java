package io.footfall.transforms.hive;

import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.transforms.storage.Storage;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpoolDirectoryTest {
  @TempDir Path parent;

  @Test
  void creationDeletesOnlyTheDirectoriesOfKilledRuns() throws IOException {
    try (SpoolDirectory running = createDirectory()) {
      SpoolDirectory killed = createDirectory();
      killed.lock().close();

      try (SpoolDirectory next = createDirectory()) {
        assertThat(parent.toFile().list())
            .containsExactlyInAnyOrder(running.root().getName(), next.root().getName());
      }
    }
    assertThat(parent).isEmptyDirectory();
  }

  private SpoolDirectory createDirectory() throws IOException {
    return SpoolDirectory.create(
        Warehouse.rootOf(parent.resolve(".footfall-" + Storage.uniqueName())));
  }
}
