package io.triloop.bench.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.triloop.bench.input.RunFailedException;
import io.triloop.bench.input.SizeConverter;
import io.triloop.bench.input.UsageException;
import io.triloop.bench.load.LoadGenerator;
import io.triloop.bench.load.LoadResult;
import io.triloop.bench.load.LoadSummary;
import io.triloop.bench.load.Rehearsal;
import io.triloop.bench.load.Request;
import io.triloop.bench.load.Schedule;
import io.triloop.bench.load.Traffic;
import io.triloop.bench.load.Trust;
import java.io.IOException;
import java.io.PrintWriter;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "load",
    description = {
      "Loads one server, and prints its throughput and latency.",
      "With --rate, requests follow a schedule and latency counts from their scheduled time. Without it the loop is closed, which finds peak throughput but hides queueing."
    },
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nExamples:%n",
    footer = {
      "  triloop load http://127.0.0.1:8080/plaintext --rate 20000 --duration 10s",
      "  triloop load http://127.0.0.1:8080/plaintext --pipeline 16 --json",
      "  triloop load http://127.0.0.1:8080/echo --body-size 4KiB --rate 1000",
      "  triloop load tcp://127.0.0.1:7000 --body-size 128B"
    })
final class LoadCommand implements Callable<Integer> {
  private static final List<String> SCHEMES = List.of("http", "https", "tcp", "tls");
  private static final long ECHO_BYTES = 128;
  private static final Duration WORTH_REHEARSING = Duration.ofSeconds(1);

  @Spec CommandSpec spec;

  @Parameters(
      paramLabel = "URL",
      description = "http:// or https://; or tcp:// or tls:// for an echo server.")
  String url;

  @Option(names = "--rate", paramLabel = "N", description = "Requests a second.")
  @Nullable Double rate;

  @Option(
      names = "--duration",
      paramLabel = "TIME",
      description = "How long to send (default: 10s).")
  Duration duration = Duration.ofSeconds(10);

  @Option(
      names = "--connections",
      paramLabel = "N",
      description = "Connections to hold (default: 128).")
  int connections = 128;

  @Option(
      names = "--warm-up",
      paramLabel = "TIME",
      description = "Send the same load for this long first, uncounted.")
  Duration warmUp = Duration.ZERO;

  @Option(
      names = "--timeout",
      paramLabel = "TIME",
      description =
          "How long a request may wait for a connection, and then for its response (default: 5s).")
  Duration timeout = Duration.ofSeconds(5);

  @Option(
      names = "--pipeline",
      paramLabel = "N",
      description = "Requests sent together on a connection (default: 1).")
  int pipeline = 1;

  @Option(
      names = "--method",
      paramLabel = "NAME",
      description = "Default: GET, or POST with a body.")
  @Nullable String method;

  @Option(
      names = {"-H", "--header"},
      paramLabel = "LINE",
      description = "A header, as 'Name: value'. May be repeated.")
  List<String> headers = new ArrayList<>();

  @Option(names = "--body", paramLabel = "TEXT", description = "The request's body.")
  @Nullable String body;

  @Option(
      names = "--body-size",
      paramLabel = "SIZE",
      converter = SizeConverter.class,
      description = "A generated body, or echo message, of this size.")
  @Nullable Long bodySize;

  @Option(
      names = "--expect-status",
      paramLabel = "N",
      description = "The right status (default: any from 200 to 399).")
  int status;

  @Option(
      names = "--expect-body",
      paramLabel = "TEXT",
      description = "The right body (default: any).")
  @Nullable String expected;

  @Option(
      names = "--cacert",
      paramLabel = "FILE",
      description = "Trust the certificates in this PEM file, instead of the JDK's.")
  @Nullable Path certificates;

  @Option(names = "--threads", paramLabel = "N", description = "Generator threads (default: 1).")
  int threads = 1;

  @Option(names = "--json", description = "Print JSON, with a time series.")
  boolean json;

  @Mixin Main.Help help;

  @Override
  public Integer call() throws IOException {
    URI target = target();
    String scheme = target.getScheme().toLowerCase(Locale.ROOT);
    boolean secure = scheme.equals("https") || scheme.equals("tls");
    Traffic traffic =
        (scheme.startsWith("http") ? Traffic.http(request(target)) : echo(target))
            .withConnections(connections)
            .withPipeline(pipeline)
            .withTimeout(timeout);
    if (secure) {
      traffic = traffic.withTls(certificates == null ? Trust.jdk() : Trust.only(certificates));
    }
    if (threads < 1 || threads > 256) {
      throw new UsageException("--threads must be from 1 to 256");
    }
    int port = target.getPort() >= 0 ? target.getPort() : secure ? 443 : 80;
    LoadResult result = run(new InetSocketAddress(target.getHost(), port), traffic);
    PrintWriter out = spec.commandLine().getOut();
    out.println(json ? LoadSummary.json(result, traffic) : LoadSummary.text(result, traffic));
    out.flush();
    return result.completed() > 0 ? ExitCode.OK : ExitCode.SOFTWARE;
  }

  private LoadResult run(InetSocketAddress server, Traffic traffic) throws IOException {
    Schedule measured = schedule(duration);
    Schedule uncounted = warmUp.isZero() ? null : schedule(warmUp);
    var options = new LoadGenerator.Options(threads, false, 0);
    if (measured.isOpen() && duration.compareTo(WORTH_REHEARSING) >= 0) {
      Rehearsal.run(options);
    }
    try (LoadGenerator generator = connect(server, traffic, options)) {
      if (uncounted != null) {
        generator.run(uncounted);
      }
      return generator.run(measured);
    }
  }

  private static LoadGenerator connect(
      InetSocketAddress server, Traffic traffic, LoadGenerator.Options options) {
    String place = server.getHostString() + ":" + server.getPort();
    if (server.isUnresolved()) {
      throw new RunFailedException("cannot connect to " + place + ": unknown host");
    }
    try {
      return LoadGenerator.connect(server, traffic, options);
    } catch (IOException e) {
      throw new RunFailedException("cannot connect to " + place + ": " + e.getMessage(), e);
    }
  }

  private Schedule schedule(Duration length) {
    return rate == null ? Schedule.closed(length) : Schedule.open(rate, length);
  }

  private URI target() {
    String advice = "'" + url + "' is not a URL such as http://127.0.0.1:8080/plaintext";
    try {
      URI target = new URI(new URI(url).toASCIIString());
      if (target.getScheme() == null || target.getHost() == null || target.getPort() > 65535) {
        throw new UsageException(advice);
      }
      if (!SCHEMES.contains(target.getScheme().toLowerCase(Locale.ROOT))) {
        throw UsageException.unknown("scheme", target.getScheme(), SCHEMES);
      }
      if (target.getRawUserInfo() != null) {
        throw new UsageException(
            "give credentials with --header 'Authorization: ...', not in the URL");
      }
      return target;
    } catch (URISyntaxException e) {
      throw new UsageException(advice + ": " + e.getReason(), e);
    }
  }

  private Request request(URI target) {
    if (body != null && bodySize != null) {
      throw new UsageException("give either --body or --body-size");
    }
    byte[] content =
        bodySize != null
            ? Traffic.filler(bodySize)
            : body == null ? new byte[0] : body.getBytes(UTF_8);
    String path =
        (target.getRawPath().isEmpty() ? "/" : target.getRawPath())
            + (target.getRawQuery() == null ? "" : "?" + target.getRawQuery());
    String verb =
        method != null
            ? method.toUpperCase(Locale.ROOT)
            : body == null && bodySize == null ? "GET" : "POST";
    Request request = new Request(path, 1, verb, path, headers, content, status, -1, null);
    return expected == null ? request : request.expecting(expected);
  }

  private Traffic echo(URI target) {
    if (target.getPort() < 0) {
      throw new UsageException("'" + url + "' needs a port");
    }
    if (method != null || body != null || expected != null || status != 0 || !headers.isEmpty()) {
      throw new UsageException(
          "an echo server takes no HTTP options; --body-size sets the message");
    }
    return Traffic.echo(bodySize == null ? ECHO_BYTES : bodySize);
  }
}
