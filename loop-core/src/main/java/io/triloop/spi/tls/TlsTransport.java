package io.triloop.spi.tls;

import io.triloop.Bytes;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.spi.BlockingTransport;
import io.triloop.spi.SerialContext;
import io.triloop.spi.Transport;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.channels.ClosedChannelException;
import java.util.Objects;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * Moves records between a {@link TlsMachine} and a plain transport. Half-closing sends {@code
 * close_notify}. Closing does not, so that the peer can tell a stream that was cut from a whole
 * one.
 */
public sealed class TlsTransport implements Transport, Transport.Listener
    permits BlockingTlsTransport {
  final TlsMachine machine;
  private final Transport plain;
  private @Nullable Deferred<Transport> handshake;
  private @Nullable Listener listener;
  private @Nullable IOException failure;

  /** The plain transport has a write outstanding, which may be the engine's own. */
  boolean writing;

  boolean closed;
  private boolean drainOwed;
  private boolean shutdownDue;

  TlsTransport(Transport plain, SSLEngine engine) {
    this.plain = plain;
    machine = new TlsMachine(engine);
  }

  /** Does what {@link io.triloop.spi.Network#secure} says. */
  public static Promise<Transport> handshake(Transport plain, SSLEngine engine) {
    TlsTransport secure =
        plain instanceof BlockingTransport blocking
            ? new BlockingTlsTransport(blocking, engine)
            : new TlsTransport(plain, engine);
    Deferred<Transport> result = new Deferred<>(plain.context());
    secure.handshake = result;
    plain.listen(secure);
    secure.continueHandshake(result);
    return result.promise();
  }

  // Reads and writes take turns, so none is outstanding when the transport is handed over.
  private void continueHandshake(Deferred<Transport> result) {
    if (!flush()) {
      return;
    }
    if (machine.isEstablished()) {
      handshake = null;
      result.resolve(this);
    } else if (machine.needsRecords()) {
      plain.requestRead();
    } else {
      fail(Objects.requireNonNullElseGet(machine.failure(), TlsErrors::truncated));
    }
  }

  @Override
  public void requestRead() {
    if (machine.needsRecords()) {
      plain.requestRead();
    } else {
      context().execute(this::answerRead);
    }
  }

  @Override
  public void onData(Bytes records) {
    receive(records);
  }

  @Override
  public void onEnd() {
    receive(null);
  }

  private void receive(@Nullable Bytes records) {
    machine.receive(records);
    if (handshake != null) {
      continueHandshake(handshake);
    } else {
      flush();
      answerRead();
    }
  }

  private void answerRead() {
    if (closed) {
      return;
    }
    Bytes data = machine.takeInput();
    IOException broken = machine.failure();
    if (!data.isEmpty()) {
      listener().onData(data);
    } else if (broken != null) {
      fail(broken);
    } else if (machine.isInputEnded()) {
      listener().onEnd();
    } else {
      plain.requestRead();
    }
  }

  @Override
  public boolean write(Bytes... chunks) {
    machine.send(chunks);
    drainOwed = !flush();
    return !drainOwed;
  }

  @Override
  public boolean shutdownOutput() {
    try {
      machine.endOutput();
    } catch (IOException e) {
      fail(e);
    }
    shutdownDue = true;
    drainOwed = !flush();
    return !drainOwed;
  }

  /** Writes until the machine has no more, which returns true, or the plain transport is full. */
  final boolean flush() {
    try {
      while (!writing && !closed) {
        Bytes records = machine.takeOutput();
        if (records != null) {
          writing = !plain.write(records);
        } else if (shutdownDue) {
          shutdownDue = false;
          writing = !plain.shutdownOutput();
        } else {
          return true;
        }
      }
    } catch (IOException e) {
      fail(e);
    }
    return false;
  }

  @Override
  public void onDrain() {
    writing = false;
    if (handshake != null) {
      continueHandshake(handshake);
    } else if (!flush()) {
      onProgress();
    } else if (drainOwed) {
      drainOwed = false;
      listener().onDrain();
    }
  }

  @Override
  public void onProgress() {
    if (listener != null && !closed) {
      listener.onProgress();
    }
  }

  private void fail(IOException error) {
    if (!closed) {
      failure = error;
      close();
    }
  }

  @Override
  public void close() {
    closed = true;
    plain.close();
  }

  @Override
  public void onClose(@Nullable Throwable error) {
    closed = true;
    Throwable reason = failure != null ? failure : error;
    if (handshake != null) {
      // A peer that has gone cannot be sent our alert, but what we had to say is the real cause.
      Throwable cause = machine.failure() != null ? machine.failure() : reason;
      handshake.reject(cause != null ? cause : new ClosedChannelException());
    } else if (listener != null) {
      listener.onClose(reason);
    }
  }

  private Listener listener() {
    return Objects.requireNonNull(listener);
  }

  @Override
  public void listen(Listener next) {
    listener = next;
  }

  @Override
  public SSLSession tlsSession() {
    return machine.session();
  }

  @Override
  public SerialContext context() {
    return plain.context();
  }

  @Override
  public InetSocketAddress localAddress() {
    return plain.localAddress();
  }

  @Override
  public InetSocketAddress remoteAddress() {
    return plain.remoteAddress();
  }
}
