package io.triloop.spi;

import io.triloop.Bytes;
import java.net.InetSocketAddress;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/**
 * A runtime's bare connection, on which sockets, TLS and HTTP are built once for all.
 *
 * <p>Every method is called in its {@link #context}, and none throws. Every event is delivered
 * there as a callback of its own, with a drain after it, never from inside one of these methods.
 * There is at most one read and one write outstanding.
 */
public interface Transport {
  /** Hears a transport's events. After {@link Transport#close}, only {@link #onClose} comes. */
  interface Listener {
    /** Answers {@link #requestRead} with at least one byte. */
    void onData(Bytes data);

    /** Answers {@link #requestRead}: the peer has ended its side. Writing still works. */
    void onEnd();

    /** The write that returned false has been taken whole. */
    void onDrain();

    /** Part of the outstanding write has been taken, so the peer is not idle. */
    void onProgress();

    /** The last event: the transport has closed, on request or because of {@code error}. */
    void onClose(@Nullable Throwable error);
  }

  SerialContext context();

  InetSocketAddress localAddress();

  InetSocketAddress remoteAddress();

  /** Returns what the TLS handshake agreed, or null without TLS. */
  default @Nullable SSLSession tlsSession() {
    return null;
  }

  /** Sends later events to {@code listener}, in place of any earlier one. */
  void listen(Listener listener);

  /** Asks for one chunk. Without a request, nothing is taken from the kernel. */
  void requestRead();

  /**
   * Writes the chunks, together where it can, and takes over the array.
   *
   * @return true if all was taken at once; otherwise {@code onDrain} or {@code onClose} follows
   */
  boolean write(Bytes... chunks);

  /** Half-closes. It counts as a write, and returns as one does. */
  boolean shutdownOutput();

  /** Closes now. What the kernel has taken is still sent. Calling it again does nothing. */
  void close();
}
