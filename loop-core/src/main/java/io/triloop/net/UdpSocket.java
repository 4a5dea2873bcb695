package io.triloop.net;

import io.triloop.AbortSignal;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.Referenced;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * A bound UDP socket. Its methods may be called from any context. A failed send or an aborted
 * receive leaves it open; once it has closed, both reject with {@code
 * ERR_SOCKET_DGRAM_NOT_RUNNING}.
 */
public interface UdpSocket extends Referenced {
  InetSocketAddress localAddress();

  /**
   * Fulfils with the next datagram, whole. While nobody asks, datagrams wait in the system's buffer
   * and are dropped when that is full. A second call at once rejects with {@code ERR_READ_PENDING}.
   */
  default Promise<Datagram> receive() {
    return receive(AbortSignal.NEVER);
  }

  /** As {@link #receive()}. An abort loses no datagram: the next call gets it. */
  Promise<Datagram> receive(AbortSignal signal);

  /** As {@link #receive()}, in blocking style. */
  default Datagram receiveSync() {
    return receive().await();
  }

  /** Fulfils once the system has taken the datagram. Sends go out in order. */
  Promise<@Nullable Void> send(Bytes data, InetSocketAddress peer);

  /** As {@link #send(Bytes, InetSocketAddress)}, after looking {@code host} up off the loop. */
  Promise<@Nullable Void> send(Bytes data, String host, int port);

  /** As {@link #send(Bytes, InetSocketAddress)}, in blocking style. */
  default void sendSync(Bytes data, InetSocketAddress peer) {
    send(data, peer).await();
  }

  /** Lets earlier sends go out, and fulfils once the port is free. */
  Promise<@Nullable Void> close();

  @Override
  UdpSocket ref();

  @Override
  UdpSocket unref();
}
