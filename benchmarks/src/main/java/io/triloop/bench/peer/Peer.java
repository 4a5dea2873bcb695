package io.triloop.bench.peer;

import io.triloop.bench.process.ServerControl;
import io.triloop.bench.server.Running;
import io.triloop.bench.server.ServerArguments;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The process of a Java contender that does not use the API. Its first argument says which. */
public final class Peer {
  @Parameters String name = "";
  @Mixin ServerArguments arguments = new ServerArguments();

  private Peer() {}

  public static void main(String[] args) throws IOException {
    ServerControl control = new ServerControl();
    control.ready(start(control, args).port());
    new CompletableFuture<Void>().join();
  }

  /** Starts the server that the arguments describe, and states its settings. */
  public static Running start(ServerControl control, String... args) throws IOException {
    Peer peer = CommandLine.populateCommand(new Peer(), args);
    peer.arguments.stateTerms(control);
    return switch (peer.name) {
      case "netty" -> NettyPeer.start(peer.arguments, control);
      case "helidon" -> HelidonPeer.start(peer.arguments);
      case "reactor-native" -> ReactorPeer.start(peer.arguments, control);
      case "vthread-native" -> VirtualPeer.start(peer.arguments, control);
      default -> throw new IllegalArgumentException("no such peer: " + peer.name);
    };
  }
}
