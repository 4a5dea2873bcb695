package io.triloop.bench.scenario;

import static io.triloop.reports.result.Contender.Role.NATIVE_CONTROL;
import static io.triloop.reports.result.Contender.Role.REFERENCE;
import static io.triloop.reports.result.Contender.Role.RUNTIME;
import static io.triloop.reports.result.Contender.Role.VARIANT;

import io.triloop.bench.compare.Contender;
import io.triloop.bench.compare.Scenario;
import io.triloop.bench.database.DatabaseOptions;
import io.triloop.bench.peer.NodePeer;
import io.triloop.bench.peer.Peer;
import io.triloop.bench.process.Launch;
import io.triloop.bench.server.Setup;
import io.triloop.reports.result.Contender.Role;
import java.util.List;
import java.util.stream.Stream;

/** Every scenario and contender, in the order of the report's rows and columns. */
public final class Catalog {

  private Catalog() {}

  /** The scenarios, with a database from Testcontainers. */
  public static List<Scenario> scenarios() {
    return scenarios(new DatabaseOptions());
  }

  public static List<Scenario> scenarios(DatabaseOptions database) {
    return List.of(
        new Plaintext(),
        new TcpEcho(),
        new Tls(),
        new Wait(),
        new FileServing(),
        new CpuMix(),
        new FanOut(),
        new Database(database),
        new BlockingCall(),
        new Pool(),
        new Overload(),
        new Idle(),
        new SlowReaders(),
        new ManyTimers(),
        new ColdStart(),
        new Crossover());
  }

  public static List<Contender> contenders() {
    Stream<Contender> others =
        Stream.of(
            peer(
                    "reactor-native",
                    "reactor",
                    NATIVE_CONTROL,
                    "reactive",
                    "Reactor Netty without the shared API")
                .asControlOf("reactor"),
            peer(
                    "vthread-native",
                    "vthread",
                    NATIVE_CONTROL,
                    "blocking",
                    "Virtual threads on plain sockets with the shared codec, without the shared API")
                .asControlOf("vthread"),
            Contender.of(
                    "node",
                    "node",
                    REFERENCE,
                    "callback",
                    "Node.js and its http module",
                    (jdk, scratch) -> NodePeer.launch(scratch))
                .notJava()
                .needing("node on PATH", NodePeer::isInstalled),
            peer(
                "netty",
                "netty",
                REFERENCE,
                "callback",
                "Netty with its HTTP codec, and a loop per core"),
            peer(
                "helidon",
                "helidon",
                REFERENCE,
                "blocking",
                "Helidon's web server, on virtual threads"));
    return Stream.concat(Stream.of(Setup.values()).map(Catalog::onTheApi), others).toList();
  }

  private static Contender onTheApi(Setup setup) {
    Role role = setup.id().equals(setup.runtime()) ? RUNTIME : VARIANT;
    return Contender.serving(
        setup.id(),
        setup.runtime(),
        role,
        setup.style().id(),
        setup.description(),
        "--runtime",
        setup.id());
  }

  private static Contender peer(
      String id, String family, Role role, String style, String description) {
    return Contender.of(
        id,
        family,
        role,
        style,
        description,
        (jdk, scratch) ->
            Launch.java(jdk.java(), Peer.class.getName(), scratch)
                .plusArguments(List.of(id, "--port", "0")));
  }
}
