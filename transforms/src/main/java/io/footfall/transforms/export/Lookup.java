package io.footfall.transforms.export;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.footfall.transforms.block.Block;
import io.footfall.transforms.block.Groups;
import io.footfall.transforms.block.NumberColumn;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;

/**
 * Adds to each row the lowest id of its value in a {@link Dimension}.
 *
 * @param names the columns of the natural key
 */
public record Lookup(String idColumn, List<String> names, Map<List<String>, NavigableSet<Long>> ids)
    implements Serializable {
  public Set<Long> allIds() {
    return ids.values().stream().flatMap(Set::stream).collect(toSet());
  }

  public Block addTo(Block block) {
    Block naturalKeys = block.project(names);
    long[] idOfRow = new long[block.size()];
    Groups.by(naturalKeys, names)
        .forEach((rows, _) -> {
          long id =
              requireNonNull(ids.get(naturalKeys.row(rows[0])), "A dimension value has no id")
                  .first();
          Arrays.stream(rows).forEach(row -> idOfRow[row] = id);
        });
    return block.with(idColumn, NumberColumn.of(idOfRow));
  }
}
