package io.triloop.bench.load;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.net.ProtocolException;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * One client, with at most one burst of pipelined requests in flight. When its socket is lost it
 * makes another for the next burst, whose latency includes that, as a real client's would.
 */
final class Connection implements Wire.Receiver {
  /** What the connections of one worker have in common. */
  record Shared(
      InetSocketAddress server, Traffic traffic, Mix mix, Selector selector, Buffers buffers) {}

  /** Hears the fate of every request exactly once. */
  interface Listener {
    void completed(int requestClass, long dueAt);

    void failed(int requestClass, long dueAt, Failure failure, String detail);

    void burstEnded(Connection connection);
  }

  // The worker's bookkeeping: its list of busy connections, and when this one last changed lists.
  @Nullable Connection older;
  @Nullable Connection newer;
  long since;

  private final Shared shared;
  private final Listener listener;
  private final ResponseReader reader;
  private @Nullable Wire wire;
  private @Nullable IOException connectError;
  private boolean established;
  private long dueAt;
  private long nextResponse;
  private int awaited;

  Connection(Shared shared, Listener listener) {
    this.shared = shared;
    this.listener = listener;
    reader = new ResponseReader(shared.traffic().echo(), shared.mix().request(0));
  }

  /** Starts to connect ahead of any request. */
  void open() {
    try {
      connect();
    } catch (IOException e) {
      broken(e);
    }
  }

  boolean isConnecting() {
    return wire != null && !established;
  }

  @Nullable IOException connectError() {
    return connectError;
  }

  /** Sends the burst that starts with the given request number. */
  void send(long firstRequest, long dueAt) {
    this.dueAt = dueAt;
    nextResponse = firstRequest;
    awaited = shared.traffic().pipeline();
    expectNext();
    try {
      if (wire == null) {
        connect();
      } else if (established) {
        write(wire);
      }
    } catch (IOException e) {
      broken(e);
    }
  }

  void ready(int operations) {
    Wire current = wire;
    if (current == null) {
      return;
    }
    try {
      if ((operations & SelectionKey.OP_CONNECT) != 0 && current.channel.finishConnect()) {
        current.connected();
      }
      if ((operations & SelectionKey.OP_WRITE) != 0) {
        current.flush();
      }
      if ((operations & SelectionKey.OP_READ) != 0 && !current.receive(this)) {
        closedByServer();
      } else if (isConnecting()) {
        writeOnceEstablished(current);
      }
    } catch (IOException e) {
      broken(e);
    }
  }

  @Override
  public void received(byte[] bytes, int length) throws IOException {
    int at = 0;
    while (at < length && awaited > 0) {
      at = reader.read(bytes, at, length);
      if (reader.isDone()) {
        if (awaited == 1 && at < length) {
          throw new ProtocolException("more bytes than the response should have");
        }
        responseEnded();
      }
    }
    if (at < length) {
      close(); // Unasked for, such as a 408 before an idle connection is closed.
    }
  }

  /** Closes the socket, and fails every request that still waits on it. */
  void abandon(Failure failure, String detail) {
    close();
    if (awaited > 0) {
      for (; awaited > 0; awaited--) {
        listener.failed(shared.mix().classOf(nextResponse++), dueAt, failure, detail);
      }
      listener.burstEnded(this);
    }
  }

  void close() {
    Wire closing = wire;
    wire = null;
    established = false;
    if (closing != null) {
      try {
        closing.channel.close();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private void connect() throws IOException {
    SocketChannel channel = SocketChannel.open();
    channel.configureBlocking(false);
    SelectionKey key = channel.register(shared.selector(), SelectionKey.OP_CONNECT, this);
    SSLContext tls = shared.traffic().tls();
    Wire opened =
        tls == null
            ? new Wire(key, shared.buffers())
            : new TlsWire(key, shared.buffers(), tls, shared.server());
    wire = opened;
    channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    if (channel.connect(shared.server())) {
      opened.connected();
      writeOnceEstablished(opened);
    }
  }

  private void writeOnceEstablished(Wire current) throws IOException {
    established = current.isEstablished();
    if (established && awaited > 0) {
      write(current);
    }
  }

  private void write(Wire current) throws IOException {
    Mix mix = shared.mix();
    ByteBuffer burst = shared.buffers().requests.clear();
    for (int i = 0; i < awaited; i++) {
      burst.put(mix.encoded(mix.classOf(nextResponse + i)));
    }
    current.send(burst.flip());
  }

  private void expectNext() {
    reader.expect(shared.mix().request(shared.mix().classOf(nextResponse)));
  }

  private void responseEnded() {
    int requestClass = shared.mix().classOf(nextResponse++);
    String fault = reader.fault();
    if (fault == null) {
      listener.completed(requestClass, dueAt);
    } else {
      listener.failed(requestClass, dueAt, Failure.WRONG, fault);
    }
    if (--awaited == 0) {
      listener.burstEnded(this);
    }
    if (reader.closes()) {
      abandon(Failure.CLOSED, "the server closed the connection with pipelined requests waiting");
    } else if (awaited > 0) {
      expectNext();
    }
  }

  private void closedByServer() throws IOException {
    reader.endOfInput();
    if (awaited > 0 && reader.isDone()) {
      responseEnded();
    } else {
      throw new IOException("the server closed the connection");
    }
  }

  private void broken(IOException e) {
    SocketLimits.rethrowIfExhausted(e);
    Failure failure = e instanceof ProtocolException ? Failure.WRONG : Failure.CLOSED;
    if (!established) {
      failure = Failure.REFUSED;
      connectError = e;
    }
    abandon(failure, String.valueOf(e.getMessage()));
  }
}
