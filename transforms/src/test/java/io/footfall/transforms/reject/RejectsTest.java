package io.footfall.transforms.reject;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Field;
import io.footfall.transforms.table.HiveTable;
import io.footfall.transforms.testing.EdgeCaseValues;
import io.footfall.transforms.testing.Row;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class RejectsTest {
  @Test
  void aRejectedRowIsKeptWholeAsJson() throws IOException {
    for (String text : EdgeCaseValues.texts()) {
      Block source =
          Row.block(
              List.of(Field.bigint("id", ""), Field.string("url", "")),
              Row.of(1, "fine"),
              Row.of(Long.MAX_VALUE, text));
      Rejects rejects = new Rejects();

      rejects.addRow("id=7", "create_time is NULL", source, 1);

      Block rejected = rejects.build();
      assertThat(rejected.row(0)).startsWith("id=7", "create_time is NULL");
      Map<?, ?> record = new ObjectMapper().readValue(rejected.text("record").value(0), Map.class);
      assertThat(record.values().toArray()).containsExactly(Long.MAX_VALUE, text);
    }
  }

  @Test
  void theTableHasPositionReasonAndRecordPartitionedBySource() {
    HiveTable table = Rejects.table("itcast_ods");

    assertThat(table).hasToString("itcast_ods.rejected_rows");
    assertThat(Field.names(table.columns()))
        .containsExactly("position", "reason", "record")
        .isEqualTo(new Rejects().build().names());
    assertThat(Field.names(table.partitionKeys())).containsExactly("source");
  }
}
