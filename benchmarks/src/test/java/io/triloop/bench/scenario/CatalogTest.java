package io.triloop.bench.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import io.triloop.bench.compare.Contender;
import io.triloop.bench.compare.Prepared;
import io.triloop.bench.compare.Scenario;
import io.triloop.bench.compare.Variant;
import io.triloop.bench.load.LoadGenerator;
import io.triloop.bench.load.LoadResult;
import io.triloop.bench.load.Request;
import io.triloop.bench.load.Schedule;
import io.triloop.bench.load.Traffic;
import io.triloop.bench.peer.Peer;
import io.triloop.bench.process.ChildProcess;
import io.triloop.bench.process.Launch;
import io.triloop.bench.process.Launcher;
import io.triloop.bench.process.ServerControl;
import io.triloop.bench.server.Host;
import io.triloop.bench.server.Running;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import picocli.CommandLine;

class CatalogTest {
  /** A cold server on a busy machine can miss the deadline of {@code fan-out}. */
  private static final int ATTEMPTS = 20;

  @Test
  void variantsNameEveryContenderAndNoOther() {
    List<String> named =
        Catalog.scenarios().stream()
            .flatMap(scenario -> scenario.variants().stream())
            .flatMap(variant -> variant.contenders().stream())
            .toList();
    assertThat(Catalog.contenders())
        .extracting(Contender::id)
        .doesNotHaveDuplicates()
        .hasSameElementsAs(named);
  }

  @Test
  void quickHasOneVariantOfEachOfFiveScenarios() {
    Stream<String> quick =
        Catalog.scenarios().stream()
            .flatMap(
                scenario ->
                    scenario.variants().stream()
                        .filter(Variant::isInQuick)
                        .map(variant -> scenario.name()));
    assertThat(quick).containsExactly("plaintext", "tcp-echo", "wait", "file", "cpu-mix");
  }

  @TestFactory
  Stream<DynamicTest> everyJavaContenderGivesTheAnswersThatItsScenariosExpect() {
    return forEachVariant(true);
  }

  @TestFactory
  Stream<DynamicTest> nodeGivesTheAnswersThatItsScenariosExpect() {
    return forEachVariant(false);
  }

  private static Stream<DynamicTest> forEachVariant(boolean java) {
    return Catalog.scenarios().stream()
        .filter(scenario -> scenario.needs().isEmpty())
        .flatMap(
            scenario ->
                scenario.variants().stream()
                    .filter(variant -> !contenders(variant, java).isEmpty())
                    .map(
                        variant ->
                            dynamicTest(
                                scenario.name() + "/" + variant.name(),
                                () -> check(scenario, variant, java))));
  }

  private static List<Contender> contenders(Variant variant, boolean java) {
    return Catalog.contenders().stream()
        .filter(
            contender ->
                contender.isJava() == java && variant.contenders().contains(contender.id()))
        .toList();
  }

  private static void check(Scenario scenario, Variant variant, boolean java) throws IOException {
    try (var prepared = new Prepared(scenario, variant)) {
      for (Contender contender : contenders(variant, java)) {
        assumeTrue(contender.available().getAsBoolean(), "needs " + contender.needs());
        Launch launch = prepared.launch(contender);
        if (java) {
          try (Running server = inThisProcess(launch)) {
            ask(
                contender,
                new InetSocketAddress(InetAddress.getLoopbackAddress(), server.port()),
                prepared.traffic());
          }
        } else {
          try (var server = new ChildProcess(Launcher.LOCAL, launch)) {
            server.awaitReady();
            ask(contender, server.address(), prepared.traffic());
          }
        }
      }
    }
  }

  private static Running inThisProcess(Launch launch) throws IOException {
    List<String> arguments = launch.arguments();
    if (Peer.class.getName().equals(launch.mainClass())) {
      return Peer.start(new ServerControl(), arguments.toArray(String[]::new));
    }
    String[] options = arguments.stream().skip(1).toArray(String[]::new);
    return CommandLine.populateCommand(new Host(), options).start(new ServerControl());
  }

  private static void ask(Contender contender, InetSocketAddress server, Traffic all)
      throws IOException {
    for (Request request : all.requests()) {
      var one =
          new Traffic(
              all.echo(), List.of(request), 1, all.pipeline(), Duration.ofSeconds(20), all.tls());
      try (LoadGenerator load = LoadGenerator.connect(server, one)) {
        Schedule once = Schedule.open(1000, Duration.ofMillis(all.pipeline()));
        LoadResult result = load.run(once);
        for (int attempt = 1;
            attempt < ATTEMPTS && String.valueOf(result.firstFailure()).contains("504");
            attempt++) {
          result = load.run(once);
        }
        assertThat(result.firstFailure()).as("%s on %s", request.target(), contender.id()).isNull();
        assertThat(result.completed()).isEqualTo(all.pipeline());
      }
    }
  }
}
