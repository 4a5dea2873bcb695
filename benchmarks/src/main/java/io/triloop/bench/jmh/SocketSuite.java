package io.triloop.bench.jmh;

import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.net.ConnectOptions;
import io.triloop.net.Socket;
import io.triloop.net.TlsOptions;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Param;

/** The base of the suites that send a request and read its reply on connections that stay open. */
public abstract class SocketSuite extends NetworkSuite {
  @Param({"tcp", "tls"})
  public String protocol;

  /** Returns a batch in which each connection asks {@code times} times. */
  protected final Callable<Long> connect(
      int connections, int times, int requestBytes, int replyBytes) throws IOException {
    TlsOptions tls = tlsIf(protocol.equals("tls"));
    SocketPeer peer = keep(new SocketPeer(tls, requestBytes, replyBytes));
    if (runtime.equals("jdk")) {
      List<Callable<Long>> lanes = new ArrayList<>();
      for (int i = 0; i < connections; i++) {
        java.net.Socket socket = keep(peer.connect());
        byte[] buffer = new byte[SocketPeer.PIECE];
        lanes.add(() -> peer.ask(socket, buffer));
      }
      return jdkBatchOf(lanes, times);
    }
    AsyncRuntime started = start(runtime);
    Bytes request = Bytes.copyOf(new byte[requestBytes]);
    Callable<Promise<Socket>> connect = () -> started.net().connect(addressOf(peer, tls));
    List<Lane> lanes = new ArrayList<>();
    for (int i = 0; i < connections; i++) {
      // A socket belongs to the context that opens it, and blocking code has one for each task.
      Socket socket =
          runtime.equals("vthread")
              ? started.spawn(() -> connect.call().await()).await()
              : inRoot(started, connect);
      lanes.add(new Asker(socket, request, replyBytes));
    }
    return batchOf(started, lanes, times);
  }

  static ConnectOptions addressOf(SocketPeer peer, @Nullable TlsOptions tls) {
    ConnectOptions plain = ConnectOptions.to(SocketPeer.HOST, peer.port());
    return tls == null ? plain : plain.withTls(tls);
  }

  /** Sends the request, and reads until the reply is whole. */
  record Asker(Socket socket, Bytes request, int replyBytes) implements Lane {
    @Override
    public Promise<Long> run() {
      return socket.write(request).thenCompose(sent -> readFrom(0));
    }

    private Promise<Long> readFrom(long received) {
      return received >= replyBytes
          ? Promise.resolve(request.length() + received)
          : socket
              .read()
              .thenCompose(data -> readFrom(received + Objects.requireNonNull(data).length()));
    }

    @Override
    public long runSync() {
      socket.writeSync(request);
      long received = 0;
      while (received < replyBytes) {
        received += Objects.requireNonNull(socket.readSync()).length();
      }
      return request.length() + received;
    }
  }
}
