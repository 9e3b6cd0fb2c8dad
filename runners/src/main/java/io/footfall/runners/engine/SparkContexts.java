package io.footfall.runners.engine;

import io.footfall.transforms.task.UserThreads;
import java.io.File;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import org.apache.beam.runners.spark.coders.SparkRunnerKryoRegistrator;
import org.apache.commons.io.FileUtils;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.Utils;
import org.jspecify.annotations.Nullable;

/** The one Spark context that a JVM can have. All of a run's pipelines share it. */
public final class SparkContexts {
  /** What a task may need of the heap, with Spark's share of it. */
  private static final long BYTES_PER_TASK = 640L << 20;

  private static final String SPILL_PREFIX = "footfall-spill-";

  private static @Nullable CompletableFuture<JavaSparkContext> context;

  private SparkContexts() {}

  public static String version() {
    return org.apache.spark.package$.MODULE$.SPARK_VERSION();
  }

  /** Stops the context, after waiting for it to start. */
  public static void stop() {
    get().stop();
  }

  public static void startInBackground() {
    var _ = started();
  }

  static JavaSparkContext get() {
    return started().join();
  }

  static boolean isCluster() {
    return !System.getProperty("spark.master", "local").matches("local(\\[.*)?");
  }

  private static synchronized CompletableFuture<JavaSparkContext> started() {
    if (context == null) {
      // A thread of its own inherits the class loader that spark-submit and Maven set up.
      context = UserThreads.start("spark-start", SparkContexts::create);
    }
    return context;
  }

  private static JavaSparkContext create() {
    SparkConf conf =
        new SparkConf()
            .setIfMissing("spark.app.name", "Footfall")
            .setIfMissing("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
            .setIfMissing("spark.kryo.registrator", SparkRunnerKryoRegistrator.class.getName())
            .setIfMissing("spark.kryoserializer.buffer.max", "1g")
            // A sync's task carries its keys.
            .setIfMissing("spark.rpc.message.maxSize", "1024")
            .setIfMissing("spark.ui.showConsoleProgress", "false")
            // Blocks live outside the memory that Spark manages.
            .setIfMissing("spark.memory.fraction", "0.35")
            // Spark deletes a finished shuffle's files only once the driver has collected garbage.
            .setIfMissing("spark.cleaner.periodicGC.interval", "2min");
    if (!conf.contains("spark.master")) {
      Runtime runtime = Runtime.getRuntime();
      int cores =
          Math.clamp(runtime.maxMemory() / BYTES_PER_TASK, 1, runtime.availableProcessors());
      conf.setMaster("local[" + cores + ",2]").setIfMissing("spark.local.dir", spillDirectory());
    }
    if (isCluster()) {
      // Spark's task threads act as the executor's login user, who would be YARN's own.
      conf.setIfMissing("spark.executorEnv.HADOOP_USER_NAME", Utils.getCurrentUserName());
    } else {
      conf.setIfMissing("spark.ui.enabled", "false")
          .setIfMissing("spark.driver.host", "127.0.0.1")
          .setIfMissing("spark.driver.bindAddress", "127.0.0.1")
          // The executor is this process, which must live to tell that a task ran out of memory.
          .setIfMissing("spark.executor.killOnFatalError.depth", "0")
          // They only help to find which machine damaged a shuffle.
          .setIfMissing("spark.shuffle.checksum.enabled", "false");
    }
    return new JavaSparkContext(conf);
  }

  /** Is named for this process, so that a later run can tell that a killed one left it. */
  private static String spillDirectory() {
    File temporary = FileUtils.getTempDirectory();
    for (File other : Objects.requireNonNullElse(temporary.listFiles(), new File[0])) {
      if (other.getName().matches(SPILL_PREFIX + "\\d{1,18}")
          && ProcessHandle.of(Long.parseLong(other.getName().substring(SPILL_PREFIX.length())))
              .isEmpty()) {
        FileUtils.deleteQuietly(other);
      }
    }
    File own = new File(temporary, SPILL_PREFIX + ProcessHandle.current().pid());
    own.deleteOnExit();
    return own.toString();
  }
}
