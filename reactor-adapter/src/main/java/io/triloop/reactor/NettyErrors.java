package io.triloop.reactor;

import io.netty.channel.ChannelException;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.ssl.SslClosedEngineException;
import java.net.NoRouteToHostException;
import java.net.SocketException;
import java.nio.channels.NotYetConnectedException;
import reactor.netty.ChannelBindException;

/** Turns Netty's and Reactor Netty's failures into what the JDK would have thrown. */
final class NettyErrors {
  private NettyErrors() {}

  static Throwable unwrap(Throwable error) {
    Throwable cause = error.getCause();
    if (cause != null
        && (error instanceof ChannelBindException
            || error instanceof ChannelException
            || error instanceof DecoderException)) {
      return unwrap(cause);
    }
    // The epoll transport throws these two without the system's text, which the code goes by.
    return switch (error) {
      case NoRouteToHostException e -> new NoRouteToHostException("No route to host");
      case NotYetConnectedException e -> new SocketException("Socket is not connected");
      // Before TLS 1.3, the peer's close_notify ends both directions.
      case SslClosedEngineException e -> new SocketException("Broken pipe");
      default -> error;
    };
  }
}
