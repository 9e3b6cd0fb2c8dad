package io.footfall.cluster;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;

/** Starts Hadoop's real servers in this JVM, on free loopback ports. */
public final class Hadoop {
  private Hadoop() {}

  public static MiniDFSCluster hdfs(Path directory, Map<String, String> more) throws IOException {
    Configuration settings = new Configuration();
    more.forEach(settings::set);
    MiniDFSCluster hdfs =
        new MiniDFSCluster.Builder(settings, directory.resolve("hdfs").toFile()).build();
    hdfs.waitActive();
    return hdfs;
  }

  /** Starts one node, and writes the files by which clients find it and HDFS. */
  static MiniYARNCluster yarn(MiniDFSCluster hdfs, Path clientFiles, Map<String, String> more)
      throws IOException {
    Map<String, String> shared = new HashMap<>(more);
    shared.put("fs.defaultFS", hdfs.getURI().toString());
    Configuration settings = new YarnConfiguration();
    shared.forEach(settings::set);
    for (String server : List.of("resourcemanager", "nodemanager")) {
      settings.set("yarn." + server + ".hostname", "localhost");
      settings.set("yarn." + server + ".bind-host", "127.0.0.1");
    }
    settings.set("yarn.nodemanager.disk-health-checker.enable", "false");
    settings.set("yarn.minicluster.yarn.nodemanager.resource.memory-mb", "12288");
    settings.set("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", "100");
    settings.set("yarn.scheduler.capacity.root.queues", "default");
    settings.set("yarn.scheduler.capacity.root.default.capacity", "100");
    settings.set("yarn.scheduler.capacity.maximum-am-resource-percent", "1.0");
    MiniYARNCluster yarn = new MiniYARNCluster("footfall", 1, 1, 1);
    yarn.init(settings);
    yarn.start();

    for (String service : List.of("", "scheduler.", "webapp.")) {
      String key = "yarn.resourcemanager." + service + "address";
      shared.put(key, yarn.getConfig().get(key));
    }
    for (String file : List.of("core-site.xml", "hdfs-site.xml", "yarn-site.xml")) {
      write(clientFiles.resolve(file), shared);
    }
    return yarn;
  }

  static void write(Path file, Map<String, String> settings) throws IOException {
    Configuration configuration = new Configuration(false);
    settings.forEach(configuration::set);
    try (Writer out = Files.newBufferedWriter(file)) {
      configuration.writeXml(out);
    }
  }
}
