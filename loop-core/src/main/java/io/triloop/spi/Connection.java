package io.triloop.spi;

import org.jspecify.annotations.Nullable;

/** An open connection, counted by the server that admitted it, if one did. */
public abstract class Connection extends Handle {
  final @Nullable ConnectionServer server;

  protected Connection(SerialContext context, @Nullable ConnectionServer server) {
    super(context);
    this.server = server;
  }

  /** Opens this. Returns false if it was aborted instead, its server or runtime having closed. */
  protected final boolean start() {
    if (!open()) {
      return false;
    }
    // Read after opening, so that either this sees the shutdown or the shutdown sees this.
    if (isServerClosing()) {
      abort(Errors.destroyed("the server"));
      return false;
    }
    return true;
  }

  /** Call this in place of {@link #finish}, once the descriptor has been closed. */
  protected final void finishConnection() {
    if (finish() && server != null) {
      server.connectionClosed();
    }
  }

  /** Tells whether the server has begun to shut down. */
  protected final boolean isServerClosing() {
    return server != null && server.isClosing();
  }

  /** The server is shutting down: close as soon as that loses nothing. */
  protected void onServerShutdown() {}
}
