package io.triloop.spi;

import io.triloop.net.ListenOptions;
import io.triloop.net.SocketOptions;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetSocketAddress;
import java.net.ProtocolFamily;
import java.net.StandardProtocolFamily;
import java.net.StandardSocketOptions;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;

/** Sets the JDK's channels up as the options say. */
public final class Channels {
  private Channels() {}

  /** Returns the address's own family: the JDK's default would carry IPv4 on an IPv6 socket. */
  public static ProtocolFamily family(InetSocketAddress address) {
    return address.getAddress() instanceof Inet4Address
        ? StandardProtocolFamily.INET
        : StandardProtocolFamily.INET6;
  }

  /** Returns a bound channel, in blocking mode. */
  public static ServerSocketChannel bind(InetSocketAddress address, ListenOptions options)
      throws IOException {
    ServerSocketChannel channel = ServerSocketChannel.open(family(address));
    try {
      if (options.socket().bufferSize() > 0) {
        // The window is agreed before accept() returns.
        channel.setOption(StandardSocketOptions.SO_RCVBUF, options.socket().bufferSize());
      }
      return channel.bind(address, options.backlog());
    } catch (IOException | RuntimeException e) {
      Errors.closeQuietly(channel);
      throw e;
    }
  }

  /** Applies {@code options} to a channel that was just accepted, or is about to connect. */
  public static void configure(SocketChannel channel, SocketOptions options) throws IOException {
    channel.setOption(StandardSocketOptions.TCP_NODELAY, options.noDelay());
    if (options.bufferSize() > 0) {
      channel.setOption(StandardSocketOptions.SO_SNDBUF, options.bufferSize());
      channel.setOption(StandardSocketOptions.SO_RCVBUF, options.bufferSize());
    }
  }
}
