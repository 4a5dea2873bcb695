package io.triloop.net;

/**
 * What is set on each TCP socket.
 *
 * @param noDelay whether small writes leave at once ({@code TCP_NODELAY}); true by default
 * @param bufferSize the kernel's send and receive buffers in bytes, or 0 to let it tune them
 */
public record SocketOptions(boolean noDelay, int bufferSize) {
  public static final SocketOptions DEFAULTS = new SocketOptions(true, 0);

  public SocketOptions {
    if (bufferSize < 0) {
      throw new IllegalArgumentException("bufferSize cannot be negative: " + bufferSize);
    }
  }

  public SocketOptions withNoDelay(boolean on) {
    return new SocketOptions(on, bufferSize);
  }

  public SocketOptions withBufferSize(int bytes) {
    return new SocketOptions(noDelay, bytes);
  }
}
