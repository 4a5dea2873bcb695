package io.triloop.bench.cli;

import io.triloop.bench.process.ServerControl;
import io.triloop.bench.server.Host;
import io.triloop.bench.server.Running;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
    name = "serve",
    description = "Runs the scenarios' application on one runtime, until Ctrl-C.",
    sortOptions = false,
    abbreviateSynopsis = true,
    footerHeading = "%nRoutes:%n",
    footer = {
      "  /plaintext                     Hello, World!",
      "  /echo, /                       the request's body, streamed, for any method",
      "  /delay?ms=                     waits, without holding up others",
      "  /block?ms=                     holds its thread, which stalls an event loop",
      "  /stream?bytes=                 so many bytes, as fast as the client takes them",
      "  /work?ms=&rounds=              waits, then burns CPU",
      "  /cpu?rounds=&mode=             burns CPU inline, sliced or offloaded",
      "  /file?name=, /pipe?name=       a file of --files, read whole or piped",
      "  /library[/synchronized]?ms=    calls a library that blocks",
      "  /pbkdf2?iterations=&keys=      derives several keys at once",
      "  /fan-out?ms=&slowest=&deadline=  three calls to the backend",
      "  /timers?count=&ms=             sets many timers, and tells how late they were",
      "",
      "Examples:",
      "  triloop serve --runtime vthread --port 8080",
      "  curl 'http://127.0.0.1:8080/delay?ms=20'"
    })
final class ServeCommand implements Runnable {
  @Spec CommandSpec spec;
  @Mixin Host host;
  @Mixin Main.Help help;

  @Override
  public void run() {
    ServerControl control = new ServerControl();
    Running server = host.start(control);
    Runtime.getRuntime().addShutdownHook(new Thread(server::close));
    spec.commandLine().getOut().println("Listening on " + host.describe(server));
    spec.commandLine().getOut().flush();
    control.ready(server.port());
    new CompletableFuture<Void>().join();
  }
}
