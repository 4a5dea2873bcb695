package io.triloop.bench.peer;

import io.triloop.Bytes;
import io.triloop.bench.server.Routes;
import io.triloop.net.SocketOptions;
import io.triloop.spi.Channels;
import io.triloop.spi.Errors;
import io.triloop.spi.http.Refusal;
import io.triloop.spi.http.ResponseHead;
import io.triloop.spi.http.ResponseParser;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.SocketChannel;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.Semaphore;

/** A pool of blocking connections to one server. Interrupting a call closes its connection. */
final class BlockingClient implements AutoCloseable {
  private static final int HEAD_LIMIT = 64 << 10;

  private final Semaphore permits = new Semaphore(Routes.BACKEND_CONNECTIONS);
  private final Deque<Wire> idle = new ConcurrentLinkedDeque<>();

  /** Returns the body of a 200, and throws for anything else. */
  Bytes get(InetSocketAddress server, String target)
      throws IOException, InterruptedException, Refusal {
    permits.acquire();
    try {
      Wire pooled = idle.pollFirst();
      return exchange(pooled != null ? pooled : connect(server), server, target);
    } finally {
      permits.release();
    }
  }

  private static Wire connect(InetSocketAddress server) throws IOException {
    SocketChannel channel = SocketChannel.open(Channels.family(server));
    Channels.configure(channel, SocketOptions.DEFAULTS);
    channel.connect(server);
    return new Wire(channel);
  }

  private Bytes exchange(Wire wire, InetSocketAddress server, String target)
      throws IOException, Refusal {
    ResponseParser response = new ResponseParser(false, HEAD_LIMIT);
    try {
      wire.write(
          Bytes.of(
              "GET "
                  + target
                  + " HTTP/1.1\r\nHost: "
                  + server.getHostString()
                  + ":"
                  + server.getPort()
                  + "\r\n\r\n"));
      Bytes body = Bytes.EMPTY;
      while (!response.isDone()) {
        Bytes data = wire.read();
        if (data == null) {
          throw new EOFException("the backend hung up");
        }
        body = body.isEmpty() ? response.feed(data) : Bytes.concat(body, response.feed(data));
      }
      ResponseHead head = response.head();
      if (head == null || head.status() != 200) {
        throw Routes.backendFailure(false);
      }
      return body;
    } finally {
      if (response.isReusable()) {
        idle.addFirst(wire);
      } else {
        wire.close();
      }
    }
  }

  @Override
  public void close() {
    idle.forEach(Errors::closeQuietly);
  }
}
