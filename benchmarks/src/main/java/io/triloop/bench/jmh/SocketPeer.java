package io.triloop.bench.jmh;

import io.triloop.net.TlsOptions;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import javax.net.ServerSocketFactory;
import javax.net.SocketFactory;
import org.jspecify.annotations.Nullable;

/**
 * A server on the JDK's blocking sockets, which answers each request with a fixed number of bytes.
 */
final class SocketPeer implements AutoCloseable {
  static final String HOST = "127.0.0.1";
  static final int PIECE = 64 * 1024;

  private final ServerSocket listener;
  private final @Nullable TlsOptions tls;
  private final int requestBytes;
  private final int replyBytes;

  SocketPeer(@Nullable TlsOptions tls, int requestBytes, int replyBytes) throws IOException {
    this.tls = tls;
    this.requestBytes = requestBytes;
    this.replyBytes = replyBytes;
    ServerSocketFactory factory =
        tls == null ? ServerSocketFactory.getDefault() : tls.context().getServerSocketFactory();
    listener = factory.createServerSocket(0, 128, InetAddress.getLoopbackAddress());
    Thread.ofPlatform().daemon().start(this::acceptAll);
  }

  int port() {
    return listener.getLocalPort();
  }

  /** Connects as the baseline does. */
  Socket connect() throws IOException {
    SocketFactory factory =
        tls == null ? SocketFactory.getDefault() : tls.context().getSocketFactory();
    Socket socket = factory.createSocket(HOST, port());
    socket.setTcpNoDelay(true);
    return socket;
  }

  /** Makes one request as the baseline does, and returns how many bytes moved. */
  long ask(Socket socket, byte[] buffer) throws IOException {
    write(socket.getOutputStream(), buffer, requestBytes);
    return requestBytes + read(socket.getInputStream(), buffer, replyBytes);
  }

  private void acceptAll() {
    try {
      while (true) {
        Socket accepted = listener.accept();
        Thread.ofPlatform().daemon().start(() -> serve(accepted));
      }
    } catch (IOException closed) {
      // The trial is over.
    }
  }

  private void serve(Socket socket) {
    byte[] buffer = new byte[Math.min(PIECE, Math.max(requestBytes, replyBytes))];
    try (socket) {
      socket.setTcpNoDelay(true);
      while (true) {
        read(socket.getInputStream(), buffer, requestBytes);
        write(socket.getOutputStream(), buffer, replyBytes);
      }
    } catch (IOException gone) {
      // The client has closed. Had it not meant to, its own check would fail.
    }
  }

  private static void write(OutputStream out, byte[] buffer, int count) throws IOException {
    for (int left = count; left > 0; left -= buffer.length) {
      out.write(buffer, 0, Math.min(left, buffer.length));
    }
  }

  private static long read(InputStream in, byte[] buffer, int count) throws IOException {
    long total = 0;
    while (total < count) {
      int read = in.read(buffer);
      if (read < 0) {
        throw new EOFException();
      }
      total += read;
    }
    return total;
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
