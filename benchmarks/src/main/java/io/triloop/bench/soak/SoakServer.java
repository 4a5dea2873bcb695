package io.triloop.bench.soak;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.HotSpotDiagnosticMXBean.ThreadDumpFormat;
import com.sun.management.UnixOperatingSystemMXBean;
import io.triloop.AsyncRuntime;
import io.triloop.Promise;
import io.triloop.bench.process.ServerControl;
import io.triloop.bench.server.Echo;
import io.triloop.bench.server.NettySettings;
import io.triloop.bench.server.Setup;
import io.triloop.bench.soak.Holdings.Resource;
import io.triloop.http.ServerOptions;
import io.triloop.net.ListenOptions;
import io.triloop.net.Server;
import io.triloop.net.TlsOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The process that a soak watches: HTTP, HTTPS and TCP echo, each in both handler styles. */
public final class SoakServer {
  /** The same small pool everywhere, so that a pool that fills cannot pass for a leak. */
  static final int POOL_SIZE = 4;

  /** Short, so that a client that stalls is timed out within the run. */
  static final Duration HEADERS_TIMEOUT = Duration.ofSeconds(3);

  private final ServerControl control = new ServerControl().watchParent();
  private final List<Server> servers = new ArrayList<>();

  private SoakServer() {}

  /** Takes the runtime, a folder with the file to serve, a certificate and its key. */
  public static void main(String[] args) {
    new SoakServer()
        .serve(
            Setup.named(args[0]),
            Path.of(args[1]),
            TlsOptions.pem(Path.of(args[2]), Path.of(args[3])));
  }

  private void serve(Setup setup, Path folder, TlsOptions tls) {
    if (setup.runtime().equals("reactor")) {
      NettySettings.apply(control);
    }
    AsyncRuntime runtime = setup.create(POOL_SIZE);
    SoakRoutes routes = new SoakRoutes(runtime, folder);
    ListenOptions plain = ListenOptions.port(0);
    for (ListenOptions listen : List.of(plain, plain.withTls(tls))) {
      String protocol = listen == plain ? Ports.HTTP : Ports.HTTPS;
      ServerOptions options = ServerOptions.of(listen).withHeadersTimeout(HEADERS_TIMEOUT);
      announce(protocol + " promise", runtime.http().listen(options, routes::handle));
      announce(
          protocol + " blocking", runtime.http().listenBlocking(options, routes::handleBlocking));
    }
    announce(Ports.TCP + " promise", runtime.net().listen(plain, Echo::withPromises));
    announce(Ports.TCP + " blocking", runtime.net().listenBlocking(plain, Echo::blocking));
    control
        .counter(
            Resource.CONNECTIONS.name(), () -> servers.stream().mapToInt(Server::connections).sum())
        .counter(
            Resource.PENDING.name(),
            () -> runtime.activeResources().await().size() - servers.size())
        .counter(Resource.DESCRIPTORS.name(), SoakServer::descriptors)
        .counter(Resource.THREADS.name(), () -> threads(folder.resolve("threads.txt")))
        .ready(servers.getFirst().port());
    servers.getFirst().closed().await();
  }

  private void announce(String name, Promise<Server> listening) {
    Server server = listening.await();
    servers.add(server);
    control.own(Ports.PREFIX + name, server.port());
  }

  private static long descriptors() {
    return ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean unix
        ? unix.getOpenFileDescriptorCount()
        : 0;
  }

  /** Only a dump shows virtual threads. Their carriers are the JDK's, and come and go. */
  private static long threads(Path dump) {
    try {
      ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
          .dumpThreads(dump.toString(), ThreadDumpFormat.TEXT_PLAIN);
      try (Stream<String> lines = Files.lines(dump)) {
        return lines.filter(line -> line.startsWith("#") && !line.contains("ForkJoinPool")).count();
      } finally {
        Files.delete(dump);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
