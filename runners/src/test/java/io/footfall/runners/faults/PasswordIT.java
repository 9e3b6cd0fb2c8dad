package io.footfall.runners.faults;

import static io.footfall.runners.faults.MonthEndScenario.LOAD;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.footfall.pipeline.Jobs;
import io.footfall.pipeline.execution.OpenJob;
import io.footfall.pipeline.plan.DataLossPolicy;
import io.footfall.pipeline.plan.Days;
import io.footfall.pipeline.session.Engine;
import io.footfall.pipeline.session.JobMetrics;
import io.footfall.pipeline.session.RunContext;
import io.footfall.pipeline.session.WarehouseSession;
import io.footfall.pipeline.settings.Settings;
import io.footfall.pipeline.settings.SettingsFile;
import io.footfall.runners.FootfallFixture;
import io.footfall.testdata.server.SqlServer;
import io.footfall.testdata.server.TestDatabase;
import io.footfall.transforms.failure.Retries;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.beam.runners.core.construction.SerializablePipelineOptions;
import org.apache.beam.runners.direct.DirectRunner;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class PasswordIT {
  private static final String INVALID_PASSWORD = "Barley-is-not-the-word";

  /**
   * A JVM cannot set its own environment variables, so the password is set to the value of an
   * existing one.
   */
  private static final String INHERITED = "PATH";

  @AutoClose private final MonthEndScenario scenario = new MonthEndScenario();
  private final FootfallFixture fixture = scenario.fixture();

  /** Everything that is searched, by where it came from. */
  private final Map<String, String> texts = new TreeMap<>();

  @Test
  void noPasswordIsInOutputLogsSparkPagesTheWarehouseOptionsOrSerializedFunctions()
      throws IOException {
    runTheLauncherThroughFailuresAndSuccess();
    runWhileSerializingPipelines();
    try (Stream<Path> files = Files.walk(fixture.directory())) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        if (!file.toString().endsWith(".password")) {
          texts.put(file.toString(), Files.readString(file, ISO_8859_1));
        }
      }
    }
    texts.put("the warehouse's rows", fixture.readLayers().toString());
    texts.put("the loads", fixture.bi().query("SELECT * FROM footfall_loads").toString());

    // Positive control: each searched text contains a password's location or a step name.
    assertThat(texts.get("serialized steps")).contains("bi.password", INHERITED);
    assertThat(texts.values()).anyMatch(text -> text.contains("SparkListenerEnvironmentUpdate"));
    assertThat(collectSearchedTexts(fixture.chat().password())).isEmpty();
    assertThat(collectSearchedTexts(fixture.bi().password())).isEmpty();
    assertThat(collectSearchedTexts(INVALID_PASSWORD)).isEmpty();
    assertThat(collectSearchedTexts(System.getenv(INHERITED))).isEmpty();
  }

  private Stream<String> collectSearchedTexts(String password) {
    return texts.keySet().stream().filter(place -> texts.get(place).contains(password));
  }

  private void runTheLauncherThroughFailuresAndSuccess() throws IOException {
    fixture.unset("databases.chat.passwordFile").set("databases.chat.passwordEnv", "CHAT_PASSWORD");
    Launcher launcher = scenario.launcher().environment("CHAT_PASSWORD", INVALID_PASSWORD);
    try (Launch launch = launcher.start("check")) {
      launch.finish().exits(2, "refused user", "$CHAT_PASSWORD");
      texts.put("the log of a check", launch.log());
    }

    // The events are what Spark's pages show.
    Path events = Files.createDirectory(fixture.directory().resolve("events"));
    launcher
        .environment("CHAT_PASSWORD", fixture.chat().password())
        .javaOptions(
            "-Dspark.eventLog.enabled=true",
            "-Dspark.eventLog.compress=false",
            "-Dspark.eventLog.dir=" + events.toUri());
    try (Relay relay = new Relay(fixture.bi().port())) {
      fixture.connect("bi", relay.to(fixture.bi()));
      Relay.Breakpoint published = relay.addBreakpoint(Relay.REPLACED);
      try (Launch launch = launcher.start(LOAD + " --json")) {
        // June succeeds. In July a task is retried, and then finds the wrong password.
        launch.await(published::isReached);
        Relay.Breakpoint staged = relay.addBreakpoint(Relay.STAGED);
        published.resume();
        launch.await(staged::isReached);
        fixture.write("bi.password", INVALID_PASSWORD);
        staged.disconnect();
        launch.finish().exits(2, "refused user", "bi.password");
        assertThat(launch.log()).contains("Access denied");
        texts.put("the log of a run", launch.log());
      }
    }
  }

  private void runWhileSerializingPipelines() throws IOException {
    TestDatabase reader = SqlServer.shared().createUser(fixture.chat(), "SELECT");
    SqlServer.shared()
        .administrator()
        .execute(
            "ALTER USER '%s'@'127.0.0.1' IDENTIFIED BY '%s'"
                .formatted(reader.user(), System.getenv(INHERITED)));
    fixture.connect("bi", fixture.bi()).connect("chat", reader);
    fixture.unset("databases.chat.passwordFile").set("databases.chat.passwordEnv", INHERITED);
    Settings settings = SettingsFile.read(fixture.config());
    texts.put("the settings", settings.toString());

    RunContext context =
        new RunContext(
            settings,
            new Recorder(),
            Instant.now(),
            DataLossPolicy.REFUSE,
            Retries.SHORT_BACKOFF,
            line -> {},
            (_, _) -> {});
    try (WarehouseSession run = WarehouseSession.forWriting(context, false)) {
      OpenJob.open(run, Jobs.configuredIn(settings).getFirst())
          .plan(new Days.All())
          .execute(new JobMetrics());
    }
    scenario.assertIsAsAfterOneCleanLoad();
  }

  /** Serializes each step as a runner does, but without the compression that would hide text. */
  private final class Recorder extends Pipeline.PipelineVisitor.Defaults implements Engine {
    @Override
    public void run(String title, int tasks, Consumer<Pipeline> steps) {
      PipelineOptions options = PipelineOptionsFactory.create();
      options.setRunner(DirectRunner.class);
      Pipeline pipeline = Pipeline.create(options);
      steps.accept(pipeline);
      pipeline.traverseTopologically(this);
      pipeline.run().waitUntilFinish();
      texts.merge("options", new SerializablePipelineOptions(options).toString(), String::concat);
    }

    @Override
    public CompositeBehavior enterCompositeTransform(TransformHierarchy.Node node) {
      if (!node.isRootNode()) {
        display(node);
      }
      return CompositeBehavior.ENTER_TRANSFORM;
    }

    @Override
    public void visitPrimitiveTransform(TransformHierarchy.Node node) {
      display(node);
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(node.getTransform());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      texts.merge("serialized steps", bytes.toString(ISO_8859_1), String::concat);
    }

    private void display(TransformHierarchy.Node node) {
      texts.merge("display data", DisplayData.from(node.getTransform()).toString(), String::concat);
    }

    @Override
    public void warmUp() {}

    @Override
    public int slots() {
      return 1;
    }

    @Override
    public boolean isCluster() {
      return false;
    }
  }
}
