package io.footfall.transforms.hive;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.write.PartitionFiles;
import io.footfall.transforms.write.TaskCommitMessage.WrittenFile;
import io.footfall.transforms.write.WriteResult;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;

/**
 * The files of one partition that HCatalog rewrites into one staging table.
 *
 * @param taskName the prefix of the names of the rewritten files
 */
record FileGroup(List<String> partition, String taskName, List<WrittenFile> files)
    implements Serializable {
  private static final String MERGED_TASK_NAME = "hcatalog";

  /**
   * Groups the files of {@code table}, in an order that depends only on {@code result}'s content.
   *
   * @param keepsTaskNames whether files of different tasks go into different groups
   */
  static List<FileGroup> listGroups(WriteResult result, String table, boolean keepsTaskNames) {
    List<FileGroup> groups = new ArrayList<>();
    result.partitions(table).stream()
        .sorted(Comparator.comparing(partition -> String.join("\0", partition)))
        .forEach(partition ->
            result.written(table, partition).stream()
                .collect(
                    groupingBy(
                        file ->
                            keepsTaskNames ? file.file().shard().orElseThrow() : MERGED_TASK_NAME,
                        TreeMap::new,
                        toList()))
                .forEach((name, files) -> groups.add(new FileGroup(partition, name, files))));
    return groups;
  }

  long getRowCount() {
    return files.stream().mapToLong(WrittenFile::rows).sum();
  }

  List<DataFile> getDataFiles() {
    return files.stream().map(WrittenFile::file).toList();
  }

  PartitionFiles toPartitionFiles() {
    return new PartitionFiles(partition, getDataFiles(), getRowCount());
  }
}
