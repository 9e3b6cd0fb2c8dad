package io.footfall.runners.cli;

import static java.util.stream.Collectors.joining;

import io.footfall.transforms.failure.ErrorCode;
import io.footfall.transforms.failure.FootfallException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Model.OptionSpec;

/**
 * Respells a command line of Sqoop's as picocli wants it, and refuses the flags that Footfall
 * lacks.
 */
final class SqoopArguments {
  private static final Pattern FLAG_AND_VALUE =
      Pattern.compile("(--?[a-zA-Z][a-z-]*)\\s+(.*)", Pattern.DOTALL);

  private SqoopArguments() {}

  static List<String> withOptionsFiles(String... arguments) {
    List<String> words = new ArrayList<>();
    for (int i = 0; i < arguments.length; i++) {
      if (arguments[i].matches("--?options-file") && i + 1 < arguments.length) {
        words.addAll(read(Path.of(arguments[++i])));
      } else {
        words.add(arguments[i]);
      }
    }
    return words;
  }

  static String[] respell(CommandLine footfall, List<String> words) {
    CommandLine tool = footfall.getSubcommands().get(words.getFirst());
    if (tool == null) {
      // Picocli would repeat the rest, passwords and all.
      return new String[] {words.getFirst().replaceFirst("(?s)[=\\s].*", "")};
    }
    return (tool.getCommand() instanceof SqoopCommand ? joined(tool, words) : words)
        .toArray(String[]::new);
  }

  /** Each value is joined to its flag, so that it stays a value whatever it starts with. */
  private static List<String> joined(CommandLine tool, List<String> words) {
    List<String> spelled = new ArrayList<>(words.subList(0, 1));
    for (int i = 1; i < words.size(); i++) {
      String word = words.get(i);
      if (word.equals("--")) {
        spelled.addAll(words.subList(i, words.size()));
        break;
      }
      if (!word.startsWith("-")) {
        // The word is not shown, as it may be half of a password.
        throw FootfallException.usage(
            "Argument %d belongs to no flag. Put a value that holds spaces in quotes.", i + 1);
      }
      String[] parts = word.replaceFirst("^-m(?=\\d)", "-m=").split("=", 2);
      Map<String, OptionSpec> known = tool.getCommandSpec().optionsMap();
      OptionSpec option = known.getOrDefault(parts[0], known.get("-" + parts[0]));
      if (option == null) {
        throw ErrorCode.UNKNOWN_FLAG.toException(
            "footfall %s has no flag %s. Leave it out, or see: footfall %1$s --help",
            words.getFirst(), parts[0].replaceFirst("(?s)^(-[Dp]).*", "$1"));
      }
      boolean takesNext = parts.length == 1 && option.arity().min() > 0 && i + 1 < words.size();
      spelled.add(
          option.longestName()
              + (takesNext ? "=" + words.get(++i) : parts.length == 2 ? "=" + parts[1] : ""));
    }
    return spelled;
  }

  /** An argument a line. A flag may have its value beside it, and a backslash joins two lines. */
  private static List<String> read(Path file) {
    String text;
    try {
      text = Files.readString(file);
    } catch (IOException e) {
      throw FootfallException.usage(
          "Can't read the options file %s. It must exist, and be text in UTF-8.", file);
    }
    List<String> words = new ArrayList<>();
    String joined =
        text.replaceFirst("^\\uFEFF", "")
            .lines()
            .map(String::strip)
            .filter(line -> !line.isEmpty() && !line.startsWith("#"))
            .collect(joining("\n"));
    for (String line : joined.replaceAll("(?<!\\\\)\\\\\n", "").lines().toList()) {
      Matcher pair = FLAG_AND_VALUE.matcher(line);
      words.addAll(
          pair.matches() ? List.of(pair.group(1), unquote(pair.group(2))) : List.of(unquote(line)));
    }
    return words;
  }

  private static String unquote(String word) {
    return word.matches("'.*'|\".*\"") ? word.substring(1, word.length() - 1) : word;
  }
}
