package io.triloop.bench.workload;

import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.bench.cli.Cli;
import io.triloop.http.Application;
import io.triloop.reports.result.Contender;
import io.triloop.reports.result.Result;
import io.triloop.reports.result.ResultFile;
import io.triloop.reports.result.Step;
import io.triloop.reports.result.Trial;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Users' workloads and jars, through the command line. */
@Timeout(180)
class OwnWorkTest {
  private static final String SHOP =
      """
      package shop;

      import io.triloop.*;
      import io.triloop.http.*;
      import java.time.Duration;

      public class Shop implements Application {
        private final AsyncRuntime runtime;

        public Shop(AsyncRuntime runtime) {
          this.runtime = runtime;
        }

        @Override
        public Promise<Response> handle(Request request) {
          return runtime.timers().sleep(Duration.ofMillis(2)).then(done -> Response.text(request.path()));
        }
      }
      """;

  @TempDir Path folder;

  @Test
  @Tag("slow")
  void everyKindOfStepRunsInBothStyles() throws IOException {
    Path workload =
        write(
            "all.yaml",
            """
            rate: 100/s
            p99: 100ms
            heap: 64MiB
            requests:
              - weight: 3
                steps:
                  - cpu: 200us
                  - parallel:
                      - backend: 5ms
                      - sequence: [file: 4KiB, wait: 3ms, blocking: 4ms]
                      - compute: 300us
                  - response: 2KiB
              - weight: 1
                steps: [response: 5B]
            """);

    Result result = compare("--workload", workload.toString(), "--runtime", "loop,vthread");

    assertThat(result.scenarios().getFirst().parameters()).containsEntry("heap", "64MiB");
    assertThat(result.contenders())
        .extracting(Contender::style)
        .containsExactly("promise", "blocking");
    for (Trial trial : result.trials()) {
      assertThat(trial.checks())
          .extracting(Trial.Check::name)
          .contains("Every request waited", "The backend was called", "The CPU work was done");
      assertThat(trial.steps().getLast())
          .extracting(Step::kind, Step::offeredRate)
          .containsExactly(Step.Kind.COMMON, 100.0);
    }
    assertThat(folder.resolve("out/summary.md"))
        .content()
        .contains("backend 5ms beside", "Not tested");
  }

  @Test
  @Tag("slow")
  void aJarBuiltAgainstLoopCoreAloneIsMeasuredAndProfiled() throws Exception {
    Path workload =
        write("own.yaml", "{rate: 100, p99: 100ms, heap: 64m, requests: [{path: /a, expect: /a}]}");

    Result result =
        compare(
            "--app", jar(SHOP), "--workload", workload.toString(), "--runtime", "vthread", "--jfr");

    assertThat(result.contenders().getFirst().style()).isEqualTo("promise");
    assertThat(result.trials().getFirst().ownSettings()).containsEntry("handlers", "promise");
    assertThat(result.trials()).extracting(Trial::counts).containsExactly(true, false);
    Trial.Profile profile = result.trials().getLast().profile();
    assertThat(folder.resolve("out").resolve(profile.flameGraph())).content().contains("<canvas");
    assertThat(folder.resolve("out").resolve(profile.recording())).isNotEmptyFile();
  }

  @Test
  void blockingStepsAlsoRunOnSizedPools() {
    Cli cli = Cli.run("compare", "--workload", "../workloads/jdbc-service.yaml", "--dry-run");

    assertThat(cli.out()).contains("loop reactor vthread loop-pool-52 reactor-pool-52");
  }

  @Test
  void aJarThatCannotServeIsRefusedBeforeAnythingRuns() throws Exception {
    String two =
        jar(
            SHOP
                + "class Hidden implements Application { public Promise<Response> handle(Request r) { return null; } }");

    Cli.run("compare", "--app", two)
        .assertRefused("choose one with --app-class: shop.Hidden, shop.Shop");
    Cli.run("compare", "--app", two, "--app-class", "shop.Hidden").assertRefused("must be public");
    Cli.run("compare", "--app", two, "--app-class", "shop.Gone")
        .assertRefused("cannot load the class shop.Gone");
    Cli.run("compare", "--app", two, "--app-class", "java.lang.String")
        .assertRefused("implements io.triloop.http.Application");
    Cli.run("compare", "--app", two, "--app-class", "shop.Shop", "--path", "a")
        .assertRefused("must begin with /");
    Cli.run("compare", "--app", write("text.jar", "text").toString()).assertRefused("not a jar");
    Cli.run("compare", "--path", "/a").assertRefused("--path and --p99 are for --app");
  }

  private Result compare(String... options) throws IOException {
    Path out = folder.resolve("out");
    Cli cli = Cli.run(List.of("compare", "--profile", "smoke", "--out", out.toString()), options);
    assertThat(cli.exit()).as(cli.err()).isZero();
    return ResultFile.read(out.resolve("result.json"));
  }

  private String jar(String source) throws IOException, URISyntaxException {
    String core =
        Path.of(Application.class.getProtectionDomain().getCodeSource().getLocation().toURI())
            .toString();
    String classes = folder.resolve("classes").toString();
    String jar = folder.resolve("my shop.jar").toString();
    tool("javac", "-proc:none", "-cp", core, "-d", classes, write("Shop.java", source).toString());
    tool("jar", "--create", "--file", jar, "-C", classes, ".");
    return jar;
  }

  private static void tool(String name, String... arguments) {
    assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, arguments))
        .isZero();
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }
}
