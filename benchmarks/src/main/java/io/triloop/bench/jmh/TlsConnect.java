package io.triloop.bench.jmh;

import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.bench.jmh.SocketSuite.Asker;
import io.triloop.net.ConnectOptions;
import io.triloop.net.Socket;
import io.triloop.net.TlsOptions;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.Callable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/** Connects, resumes a TLS 1.3 session, swaps a byte and closes, one connection at a time. */
@Warmup(iterations = 12, time = 1)
public class TlsConnect extends NetworkSuite {
  private static final int CONNECTIONS = 8;
  private static final Bytes ONE = Bytes.of("1");

  private Callable<Long> batch;

  @Setup
  public void setUp() throws IOException {
    TlsOptions tls = selfSigned();
    SocketPeer peer = keep(new SocketPeer(tls, 1, 1));
    if (runtime.equals("jdk")) {
      batch = jdkBatchOf(List.of(() -> visit(peer)), CONNECTIONS);
    } else {
      AsyncRuntime started = start(runtime);
      Lane lane = new Visitor(started, SocketSuite.addressOf(peer, tls));
      batch = batchOf(started, List.of(lane), CONNECTIONS);
    }
  }

  @Benchmark
  @OperationsPerInvocation(CONNECTIONS)
  public long connect() throws Exception {
    return check(batch.call(), 2L * CONNECTIONS);
  }

  private static long visit(SocketPeer peer) throws IOException {
    try (java.net.Socket socket = peer.connect()) {
      return peer.ask(socket, new byte[1]);
    }
  }

  // Each ends with a close_notify, as the baseline's close does.
  private record Visitor(AsyncRuntime runtime, ConnectOptions address) implements Lane {
    @Override
    public Promise<Long> run() {
      return runtime.net().connect(address).thenCompose(Visitor::visit);
    }

    private static Promise<Long> visit(Socket socket) {
      return new Asker(socket, ONE, 1)
          .run()
          .thenCompose(bytes -> socket.end().then(ended -> bytes))
          .finallyDo(socket::close);
    }

    @Override
    public long runSync() {
      try (Socket socket = runtime.net().connect(address).await()) {
        long bytes = new Asker(socket, ONE, 1).runSync();
        socket.end().await();
        return bytes;
      }
    }
  }
}
