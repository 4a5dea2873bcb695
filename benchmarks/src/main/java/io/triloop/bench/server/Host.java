package io.triloop.bench.server;

import io.triloop.AsyncException;
import io.triloop.AsyncRuntime;
import io.triloop.Promise;
import io.triloop.bench.input.UsageException;
import io.triloop.bench.process.ServerControl;
import io.triloop.bench.server.Setup.Style;
import io.triloop.http.Application;
import io.triloop.http.ServerOptions;
import io.triloop.net.Server;
import io.triloop.net.TlsOptions;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of {@code serve}, and the server on the API that they describe. */
public final class Host {
  private static final Duration GRACE = Duration.ofSeconds(1);
  private static final int LARGEST_POOL = 10_000;

  @Option(
      names = "--runtime",
      paramLabel = "NAME",
      description =
          "loop (the default), reactor or vthread; or loop-cluster, reactor-vt, reactor-codec, vthread-promise or threads.")
  String runtimeId = "loop";

  @Mixin ServerArguments arguments = new ServerArguments();

  @Option(
      names = "--style",
      paramLabel = "NAME",
      description = "promise or blocking handlers (default: the runtime's own).")
  @Nullable Style style;

  @Option(
      names = "--pool",
      paramLabel = "N",
      description = "Threads for blocking work (default: the runtime's own).")
  @Nullable Integer poolSize;

  @Option(
      names = "--files",
      paramLabel = "DIR",
      description = "The folder that /file and /pipe read from.")
  @Nullable Path files;

  @Option(
      names = "--cert",
      paramLabel = "FILE",
      description = "Use TLS, with this PEM certificate.")
  @Nullable Path certificate;

  @Option(
      names = "--key",
      paramLabel = "FILE",
      description = "Its private key (default: in the same file).")
  @Nullable Path key;

  @Mixin ItemSource items = new ItemSource();

  public ServerArguments arguments() {
    return arguments;
  }

  /** Starts the scenarios' application. */
  public Running start(ServerControl control) {
    return start(control, runtime -> new Routes(runtime, arguments, files, items));
  }

  /**
   * Starts a server for the application that is made on this thread, and states its settings.
   *
   * @throws UsageException if the options are wrong, or the address cannot be had
   */
  public Running start(ServerControl control, Function<AsyncRuntime, Application> application) {
    Setup setup = Setup.named(runtimeId);
    if (poolSize != null && (poolSize < 1 || poolSize > LARGEST_POOL)) {
      throw new UsageException("--pool must be from 1 to " + LARGEST_POOL + ", not " + poolSize);
    }
    if (files != null && !Files.isDirectory(files)) {
      throw new UsageException("--files needs a folder, and " + files + " is none");
    }
    if (key != null && certificate == null) {
      throw new UsageException("--key needs --cert");
    }
    arguments.stateTerms(control);
    if (setup.runtime().equals("reactor")) {
      NettySettings.apply(control);
    }
    AsyncRuntime runtime = setup.create(Objects.requireNonNullElse(poolSize, 0));
    runtime.settings().forEach(control::own);
    control.own("handlers", style().id());
    try {
      items.open(runtime, control);
      Server server = listen(runtime, application.apply(runtime)).await();
      control.counter("connections", server::connections);
      return new Running(
          server.port(),
          () -> {
            server.shutdown(GRACE).await();
            close(runtime);
          });
    } catch (RuntimeException e) {
      close(runtime);
      throw e instanceof AsyncException ? new UsageException(String.valueOf(e.getMessage()), e) : e;
    }
  }

  /** Says where a started server is, and what runs it. */
  public String describe(Running server) {
    String scheme =
        arguments.isEcho()
            ? (certificate == null ? "tcp" : "tls")
            : (certificate == null ? "http" : "https");
    String host =
        arguments.host.contains(":") && !arguments.host.startsWith("[")
            ? "[" + arguments.host + "]"
            : arguments.host;
    return "%s://%s:%s (%s, %s handlers)"
        .formatted(scheme, host, server.port(), Setup.named(runtimeId).id(), style().id());
  }

  private Style style() {
    return style != null ? style : Setup.named(runtimeId).style();
  }

  private Promise<Server> listen(AsyncRuntime runtime, Application application) {
    ServerOptions options = options();
    boolean blocking = style() == Style.BLOCKING;
    if (arguments.isEcho()) {
      return blocking
          ? runtime.net().listenBlocking(options.listen(), Echo::blocking)
          : runtime.net().listen(options.listen(), Echo::withPromises);
    }
    return blocking
        ? runtime.http().listenBlocking(options, application::handleBlocking)
        : runtime.http().listen(options, application::handle);
  }

  private ServerOptions options() {
    if (certificate == null) {
      return arguments.options();
    }
    TlsOptions tls = TlsOptions.pem(certificate, Objects.requireNonNullElse(key, certificate));
    return ServerOptions.of(arguments.options().listen().withTls(tls));
  }

  private void close(AsyncRuntime runtime) {
    items.close();
    runtime.close();
  }
}
