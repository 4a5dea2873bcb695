package io.triloop.bench.compare;

import io.triloop.bench.process.Launch;
import io.triloop.bench.process.ServerControl;
import io.triloop.reports.result.Contender.Role;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** An echo server for one connection, which does what its argument says after a few messages. */
public final class Misbehaving {
  private Misbehaving() {}

  static Contender contender(String behaviour) {
    return Contender.of(
        behaviour,
        behaviour,
        Role.RUNTIME,
        "blocking",
        behaviour,
        (jdk, scratch) ->
            Launch.java(jdk.java(), Misbehaving.class.getName(), scratch)
                .plusArguments(List.of(behaviour)));
  }

  public static void main(String[] args) throws IOException, InterruptedException {
    try (var listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      new ServerControl().ready(listener.getLocalPort());
      Socket socket = listener.accept();
      for (int next, count = 0; (next = socket.getInputStream().read()) >= 0; ) {
        socket.getOutputStream().write(next);
        if (++count == 3) {
          misbehave(args[0]);
        }
      }
      Thread.currentThread().join();
    }
  }

  private static void misbehave(String behaviour) throws InterruptedException {
    switch (behaviour) {
      case "crashes" -> {
        System.err.println("last words, with hunter2 in them");
        Runtime.getRuntime().halt(7);
      }
      case "hangs" -> Thread.currentThread().join();
      case "leaks" -> {
        List<byte[]> held = new ArrayList<>();
        while (held.size() < Integer.MAX_VALUE) {
          held.add(new byte[1 << 20]);
        }
      }
      default -> {}
    }
  }
}
