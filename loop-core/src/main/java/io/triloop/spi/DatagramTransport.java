package io.triloop.spi;

import io.triloop.Promise;
import io.triloop.net.Datagram;
import java.net.InetSocketAddress;
import org.jspecify.annotations.Nullable;

/**
 * A runtime's bare UDP socket. Methods are called in its {@link #context}, with at most one receive
 * and one send outstanding. Closing it rejects them.
 */
public interface DatagramTransport {
  /** A buffer of this size holds any datagram whole. */
  int LARGEST_DATAGRAM = 65_535;

  SerialContext context();

  InetSocketAddress localAddress();

  Promise<Datagram> receive();

  Promise<@Nullable Void> send(Datagram datagram);

  /** Fulfils once the port is free. */
  Promise<@Nullable Void> close();
}
