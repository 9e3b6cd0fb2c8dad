package io.footfall.transforms.io;

import io.footfall.transforms.failure.Arguments;
import io.footfall.transforms.hcatalog.IntermediateFiles;
import io.footfall.transforms.hive.StoredTable;
import java.io.Serializable;
import java.util.Locale;
import org.apache.commons.lang3.Validate;

/** A table's name within its metastore, in lower case. */
record HiveTableName(String database, String name) implements Serializable {
  static HiveTableName parse(String table) {
    Validate.isTrue(
        Arguments.checkNotNull("table", table).matches("\\w+\\.\\w+"),
        "table must have the form database.name, but is %s",
        table);
    String[] parts = table.toLowerCase(Locale.ROOT).split("\\.", 2);
    return new HiveTableName(parts[0], parts[1]);
  }

  /** Rejects a table that only HCatalog reads and writes, since that takes pipelines of its own. */
  StoredTable checkNativeFormat(StoredTable table) {
    Validate.isTrue(
        !(table.format().files() instanceof IntermediateFiles),
        "table %s must be stored as ORC, Parquet or delimited text",
        this);
    return table;
  }

  @Override
  public String toString() {
    return database + "." + name;
  }
}
