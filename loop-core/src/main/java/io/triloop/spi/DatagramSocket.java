package io.triloop.spi;

import io.triloop.AbortSignal;
import io.triloop.AsyncException;
import io.triloop.Bytes;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.Registration;
import io.triloop.net.Datagram;
import io.triloop.net.UdpSocket;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** The UDP socket that users hold, on any runtime's transport. */
public final class DatagramSocket extends Handle implements UdpSocket {
  private record Send(Datagram datagram, Deferred<@Nullable Void> done) {}

  private final DatagramTransport transport;
  private final Deferred<@Nullable Void> closed;

  /** The first is with the transport. */
  private final Queue<Send> sends = new ArrayDeque<>(2);

  private int lookups;
  private boolean receiving;
  private @Nullable Deferred<Datagram> receiver;
  private Registration receiverSignal = Registration.NONE;

  /** What arrived for a receive that had been aborted. */
  private @Nullable Datagram unclaimed;

  private boolean closing;

  private DatagramSocket(DatagramTransport transport) {
    super(transport.context());
    this.transport = transport;
    closed = new Deferred<>(context);
  }

  /** Binds a socket to the first address of {@code host}. */
  public static Promise<UdpSocket> bind(AbstractRuntime runtime, String host, int port) {
    return Hosts.resolve(runtime, host, AbortSignal.NEVER)
        .thenCompose(hosts -> bind(runtime, new InetSocketAddress(hosts.getFirst(), port)));
  }

  private static Promise<UdpSocket> bind(AbstractRuntime runtime, InetSocketAddress address) {
    if (runtime.isClosed()) {
      throw Errors.runtimeClosed();
    }
    return Promise.attempt(() -> runtime.network().bindDatagram(address))
        .catchCompose(error -> Promise.reject(Errors.translate(error, "bind", address)))
        .thenCompose(
            transport ->
                transport
                    .context()
                    .<UdpSocket>call(
                        () -> {
                          DatagramSocket socket = new DatagramSocket(transport);
                          socket.open();
                          return Promise.resolve(socket);
                        }));
  }

  @Override
  public Promise<Datagram> receive(AbortSignal signal) {
    if (!context.isCurrent()) {
      return context.call(() -> receive(signal));
    }
    if (closing) {
      return Promise.reject(notRunning());
    }
    if (receiver != null) {
      return Promise.reject(new AsyncException("ERR_READ_PENDING", "a receive is outstanding"));
    }
    Deferred<Datagram> next = new Deferred<>(context);
    receiver = next;
    if (signal != AbortSignal.NEVER) {
      receiverSignal =
          signal.onAbort(
              reason -> {
                if (receiver == next) {
                  deliver(null, reason);
                }
              });
    }
    if (unclaimed != null) {
      deliver(unclaimed, null);
    } else if (!receiving) {
      receiving = true;
      transport.receive().whenSettled(this::onReceived);
    }
    return next.promise();
  }

  private void onReceived(@Nullable Datagram datagram, @Nullable Throwable error) {
    receiving = false;
    deliver(datagram, error == null ? null : Errors.translate(error, "receive", localAddress()));
  }

  private void deliver(@Nullable Datagram datagram, @Nullable Throwable error) {
    Deferred<Datagram> waiting = receiver;
    receiver = null;
    receiverSignal.cancel();
    if (datagram != null) {
      unclaimed = waiting == null ? datagram : null;
    }
    if (waiting != null) {
      waiting.settle(datagram, error);
    }
  }

  @Override
  public Promise<@Nullable Void> send(Bytes data, InetSocketAddress peer) {
    if (peer.isUnresolved()) {
      return send(data, peer.getHostString(), peer.getPort());
    }
    return context.<@Nullable Void>call(
        () -> closing ? Promise.<@Nullable Void>reject(notRunning()) : queue(data, peer));
  }

  @Override
  public Promise<@Nullable Void> send(Bytes data, String host, int port) {
    return context.<@Nullable Void>call(
        () -> {
          if (closing) {
            throw notRunning();
          }
          lookups++;
          return Hosts.resolve(context.runtime(), host, AbortSignal.NEVER)
              .<@Nullable Void>thenCompose(
                  hosts -> queue(data, new InetSocketAddress(bestOf(hosts), port)))
              .finallyDo(
                  () -> {
                    lookups--;
                    closeIfAllSent();
                  });
        });
  }

  private InetAddress bestOf(List<InetAddress> hosts) {
    Class<?> family = localAddress().getAddress().getClass();
    return hosts.stream().filter(family::isInstance).findFirst().orElse(hosts.getFirst());
  }

  private Promise<@Nullable Void> queue(Bytes data, InetSocketAddress peer) {
    if (!isOpen()) {
      throw notRunning();
    }
    boolean fromIpv4 = localAddress().getAddress() instanceof Inet4Address;
    if (peer.getPort() == 0 || (fromIpv4 && !(peer.getAddress() instanceof Inet4Address))) {
      throw new AsyncException("EINVAL", describe() + " cannot send to " + Errors.name(peer));
    }
    Send send = new Send(new Datagram(data, peer), new Deferred<>(context));
    sends.add(send);
    if (sends.size() == 1) {
      transmit(send);
    }
    return send.done.promise();
  }

  private void transmit(Send send) {
    transport
        .send(send.datagram)
        .whenSettled(
            (unused, error) -> {
              InetSocketAddress peer = send.datagram.peer();
              send.done.settle(null, error == null ? null : Errors.translate(error, "send", peer));
              sends.poll();
              Send next = sends.peek();
              if (next != null) {
                transmit(next);
              } else {
                closeIfAllSent();
              }
            });
  }

  @Override
  public Promise<@Nullable Void> close() {
    return context.<@Nullable Void>call(
        () -> {
          closing = true;
          if (receiver != null) {
            deliver(null, notRunning());
          }
          closeIfAllSent();
          return closed.promise();
        });
  }

  private void closeIfAllSent() {
    if (closing && sends.isEmpty() && lookups == 0) {
      closeTransport();
    }
  }

  private void closeTransport() {
    if (finish()) {
      // The run must not end before whoever waits for the port has heard.
      context.addReferences(1);
      transport
          .close()
          .whenSettled(
              (unused, error) -> {
                context.addReferences(-1);
                closed.settle(null, error);
              });
    }
  }

  @Override
  protected void abort(Throwable reason) {
    closing = true;
    deliver(null, reason);
    sends.forEach(send -> send.done.reject(reason));
    sends.clear();
    closeTransport();
  }

  private AsyncException notRunning() {
    return new AsyncException("ERR_SOCKET_DGRAM_NOT_RUNNING", describe() + " was closed");
  }

  @Override
  public InetSocketAddress localAddress() {
    return transport.localAddress();
  }

  @Override
  public UdpSocket ref() {
    setReferenced(true);
    return this;
  }

  @Override
  public UdpSocket unref() {
    setReferenced(false);
    return this;
  }

  @Override
  protected String describe() {
    return "UDP socket " + Errors.name(localAddress());
  }
}
