package io.footfall.benchmarks.peers;

import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import java.io.File;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Baseline command: parses its options, then prints help or reads a YAML file. */
@Command(name = "bare", mixinStandardHelpOptions = true)
public final class BareJvm implements Callable<Integer> {
  @Option(names = "--config", description = "The settings.")
  private File config = new File("footfall.yaml");

  public static void main(String[] args) {
    System.exit(new CommandLine(new BareJvm()).execute(args));
  }

  @Override
  public Integer call() throws IOException {
    System.out.println(new YAMLMapper().readTree(config).size() + " keys");
    return 0;
  }
}
