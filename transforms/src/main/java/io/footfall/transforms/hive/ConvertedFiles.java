package io.footfall.transforms.hive;

import static java.util.Objects.requireNonNull;

import io.footfall.transforms.format.DataFile;
import io.footfall.transforms.write.TaskCommitMessage.WrittenFile;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.Validate;

/** Records which unpublished files of a table HCatalog has written, and from which others. */
final class ConvertedFiles {
  private record Conversion(List<WrittenFile> inputs, List<WrittenFile> outputs) {}

  /** Is keyed by both the inputs and the outputs. */
  private final Map<DataFile, Conversion> conversions = new HashMap<>();

  void addConversion(List<WrittenFile> inputs, List<WrittenFile> outputs) {
    Conversion conversion = new Conversion(inputs, outputs);
    inputs.forEach(file -> conversions.put(file.file(), conversion));
    outputs.forEach(file -> conversions.put(file.file(), conversion));
  }

  /** Whether {@code file} is the input or the output of a conversion. */
  boolean containsFile(DataFile file) {
    return conversions.containsKey(file);
  }

  /** HCatalog's files with the rows of {@code files}. */
  List<WrittenFile> getOutputs(List<WrittenFile> files) {
    List<WrittenFile> outputs =
        findConversions(files.stream().map(WrittenFile::file).toList()).stream()
            .flatMap(conversion -> conversion.outputs.stream())
            .toList();
    Validate.validState(
        sumRows(outputs) == sumRows(files), "%s were converted together with other files", files);
    return outputs;
  }

  /** The intermediate files with the rows of {@code files}. */
  List<DataFile> getInputs(List<DataFile> files) {
    return findConversions(files).stream()
        .flatMap(conversion -> conversion.inputs.stream())
        .map(WrittenFile::file)
        .toList();
  }

  void clear() {
    conversions.clear();
  }

  private List<Conversion> findConversions(List<DataFile> files) {
    return files.stream().map(file -> requireNonNull(conversions.get(file))).distinct().toList();
  }

  private static long sumRows(List<WrittenFile> files) {
    return files.stream().mapToLong(WrittenFile::rows).sum();
  }
}
