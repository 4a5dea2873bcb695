package io.triloop.spi;

import io.triloop.AsyncException;
import io.triloop.Bytes;
import io.triloop.Deferred;
import io.triloop.Fn;
import io.triloop.Promise;
import io.triloop.net.Socket;
import java.io.IOException;
import java.lang.System.Logger.Level;
import java.net.InetSocketAddress;
import java.net.SocketTimeoutException;
import java.time.Duration;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** The socket that users hold, on any runtime's transport. */
public final class TransportSocket extends Connection implements Socket, Transport.Listener {
  private final Transport transport;
  private final WriteQueue writes;
  private @Nullable Deferred<@Nullable Bytes> pendingRead;
  private @Nullable Deferred<@Nullable Void> whenClosed;
  private @Nullable IdleTimeout idleTimeout;
  private boolean reading;
  private boolean inputEnded;
  private boolean destroyed;

  /** Made on demand after a plain close, since an exception is dear and most go unseen. */
  private @Nullable Throwable failure;

  /** Wraps an accepted transport, in its context. Follow with {@link #serve}. */
  public TransportSocket(Transport transport, @Nullable ConnectionServer server) {
    super(transport.context(), server);
    this.transport = transport;
    writes = new WriteQueue(transport);
  }

  /** Wraps a connected transport, in its context. */
  public static Socket client(Transport transport) {
    TransportSocket socket = new TransportSocket(transport, null);
    transport.listen(socket);
    socket.start();
    return socket;
  }

  /** Gives this to a server's handler, and closes it when that is done. */
  public void serve(Fn<Socket, Promise<?>> handler) {
    transport.listen(this);
    if (!start()) {
      return;
    }
    try {
      handler.apply(this).whenSettled((unused, error) -> onHandlerDone(error));
    } catch (Throwable e) {
      onHandlerDone(e);
    }
  }

  private void onHandlerDone(@Nullable Throwable error) {
    if (error == null) {
      if (!destroyed) {
        end().whenSettled((unused, ignored) -> linger());
      }
      return;
    }
    if (error != failure && !context.runtime().isClosed()) {
      Errors.LOG.log(Level.ERROR, "The handler of " + describe() + " failed", error);
    }
    destroy(error);
  }

  private void linger() {
    if (!destroyed) {
      destroyed = true;
      var input = reading ? LingeringClose.Input.READ_OUTSTANDING : LingeringClose.Input.IDLE;
      LingeringClose.begin(transport, this, input, true);
    }
  }

  @Override
  public Promise<@Nullable Bytes> read() {
    if (!context.isCurrent()) {
      return context.<@Nullable Bytes>call(this::read);
    }
    Throwable refusal = readRefusal();
    if (refusal != null) {
      return Promise.<@Nullable Bytes>reject(refusal);
    }
    if (inputEnded) {
      return Promise.<@Nullable Bytes>resolve(null);
    }
    Deferred<@Nullable Bytes> read = new Deferred<>(context);
    pendingRead = read;
    reading = true;
    transport.requestRead();
    return read.promise();
  }

  private @Nullable Throwable readRefusal() {
    if (destroyed && !inputEnded) {
      return failure();
    }
    return reading ? new AsyncException("ERR_READ_PENDING", "a read is outstanding") : null;
  }

  @Override
  public @Nullable Bytes readSync() {
    if (!(transport instanceof BlockingTransport direct)) {
      return Socket.super.readSync();
    }
    return direct.context().<@Nullable Bytes, RuntimeException>within(() -> readDirect(direct));
  }

  private @Nullable Bytes readDirect(BlockingTransport direct) {
    Throwable refusal = readRefusal();
    if (refusal != null) {
      throw Errors.unchecked(refusal);
    }
    if (inputEnded) {
      return null;
    }
    reading = true;
    try {
      Bytes data = direct.context().<@Nullable Bytes, IOException>beneathUser(direct::readDirect);
      deliver(data);
      return data;
    } catch (IOException e) {
      throw failDirect(e, "read");
    }
  }

  @Override
  public Promise<@Nullable Void> write(Bytes data) {
    if (!context.isCurrent()) {
      return context.<@Nullable Void>call(() -> write(data));
    }
    Throwable refusal = writeRefusal();
    if (refusal != null) {
      return Promise.<@Nullable Void>reject(refusal);
    }
    if (!writes.isBusy()) {
      onProgress();
    }
    return writes.write(data);
  }

  private @Nullable Throwable writeRefusal() {
    if (writes.isEnding() && failure == null) {
      return new AsyncException("ERR_STREAM_WRITE_AFTER_END", describe() + " has been ended");
    }
    return destroyed ? failure() : null;
  }

  @Override
  public void writeSync(Bytes data) {
    if (!(transport instanceof BlockingTransport direct)
        || !direct.context().within(() -> writeDirect(direct, data))) {
      Socket.super.writeSync(data);
    }
  }

  /** Returns false if the write must take its place in the queue, or be refused there. */
  private boolean writeDirect(BlockingTransport direct, Bytes data) {
    if (writeRefusal() != null || !writes.claim()) {
      return false;
    }
    try {
      direct
          .context()
          .beneathUser(
              () -> {
                direct.writeDirect(data);
                return true;
              });
    } catch (IOException e) {
      throw failDirect(e, "write");
    }
    onDrain();
    return true;
  }

  private RuntimeException failDirect(IOException error, String action) {
    reading = false;
    destroy(Errors.translate(error, action, remoteAddress()));
    return Errors.unchecked(failure());
  }

  @Override
  public Promise<@Nullable Void> end() {
    if (!context.isCurrent()) {
      return context.<@Nullable Void>call(this::end);
    }
    if (destroyed && !writes.isShut()) {
      return Promise.<@Nullable Void>reject(failure());
    }
    Promise<@Nullable Void> ended = writes.end();
    closeIfBothEnded();
    return ended;
  }

  @Override
  public void onData(Bytes data) {
    deliver(data);
  }

  @Override
  public void onEnd() {
    deliver(null);
  }

  private void deliver(@Nullable Bytes data) {
    Deferred<@Nullable Bytes> read = pendingRead;
    pendingRead = null;
    reading = false;
    inputEnded = data == null;
    onProgress();
    if (read != null) {
      read.resolve(data);
    }
    closeIfBothEnded();
  }

  @Override
  public void onDrain() {
    if (!destroyed) {
      onProgress();
      writes.advance();
      closeIfBothEnded();
    }
  }

  @Override
  public void onProgress() {
    if (idleTimeout != null && !destroyed) {
      idleTimeout.set(idleTimeout.limit);
    }
  }

  private void closeIfBothEnded() {
    if (inputEnded && writes.isShut()) {
      destroy(null);
    }
  }

  @Override
  public void destroy(@Nullable Throwable reason) {
    if (!context.isCurrent()) {
      context.execute(() -> destroy(reason));
      return;
    }
    if (!destroyed) {
      destroyed = true;
      failure = reason;
    }
    if (pendingRead != null) {
      pendingRead.reject(failure());
      pendingRead = null;
    }
    if (writes.isBusy()) {
      writes.fail(failure());
    }
    if (idleTimeout != null) {
      idleTimeout.cancel();
    }
    transport.close();
  }

  @Override
  public void onClose(@Nullable Throwable error) {
    String action = writes.isBusy() ? "write" : "read";
    destroy(error == null ? null : Errors.translate(error, action, remoteAddress()));
    finishConnection();
    if (whenClosed != null) {
      whenClosed.resolve(null);
    }
  }

  private Throwable failure() {
    if (failure == null) {
      failure = Errors.destroyed(describe());
    }
    return failure;
  }

  @Override
  public Promise<@Nullable Void> closed() {
    if (!context.isCurrent()) {
      return context.<@Nullable Void>call(this::closed);
    }
    if (!isOpen()) {
      return Promise.done();
    }
    if (whenClosed == null) {
      whenClosed = new Deferred<>(context);
    }
    return whenClosed.promise();
  }

  @Override
  public Socket setTimeout(Duration idle) {
    context.dispatch(
        () -> {
          if (idleTimeout != null) {
            idleTimeout.cancel();
          }
          idleTimeout = new IdleTimeout(idle);
          onProgress();
        });
    return this;
  }

  @Override
  public InetSocketAddress localAddress() {
    return transport.localAddress();
  }

  @Override
  public InetSocketAddress remoteAddress() {
    return transport.remoteAddress();
  }

  @Override
  public @Nullable SSLSession tlsSession() {
    return transport.tlsSession();
  }

  @Override
  public Socket ref() {
    setReferenced(true);
    return this;
  }

  @Override
  public Socket unref() {
    setReferenced(false);
    return this;
  }

  @Override
  protected void abort(Throwable reason) {
    destroy(reason);
  }

  @Override
  protected String describe() {
    return "TCP connection " + Errors.name(remoteAddress());
  }

  private final class IdleTimeout extends Deadline {
    final Duration limit;

    IdleTimeout(Duration limit) {
      this.limit = limit;
    }

    @Override
    protected SerialContext context() {
      return context;
    }

    @Override
    protected void expire() {
      destroy(Errors.translate(new SocketTimeoutException(), "idle", remoteAddress()));
    }
  }
}
