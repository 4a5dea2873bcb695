package io.triloop.dns;

import io.triloop.AbortController;
import io.triloop.AbortSignal;
import io.triloop.AsyncException;
import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.Timeout;
import io.triloop.net.ConnectOptions;
import io.triloop.net.Datagram;
import io.triloop.net.Socket;
import io.triloop.net.UdpSocket;
import io.triloop.spi.Errors;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.xbill.DNS.Flags;
import org.xbill.DNS.Message;

/**
 * One try at one server. Each has a port and a random id of its own, and waits on past any datagram
 * that is not from the server or not the answer, so a forger must guess both.
 */
final class Exchange<T> {
  private static final int LENGTH_BYTES = 2;

  private final AsyncRuntime runtime;
  private final Question<T> question;
  private final InetSocketAddress server;
  private final int id;
  private final AbortController late = new AbortController();
  private final AbortSignal signal;
  private @Nullable Message reply;
  private Bytes received = Bytes.EMPTY;

  Exchange(
      AsyncRuntime runtime, Question<T> question, InetSocketAddress server, AbortSignal signal) {
    this.runtime = runtime;
    this.question = question;
    this.server = server;
    this.signal = AbortSignal.any(signal, late.signal());
    id = unsignedShort(runtime.crypto().randomBytesSync(Short.BYTES));
  }

  Promise<List<T>> run(Duration limit) {
    Timeout timer =
        runtime
            .timers()
            .setTimeout(
                () -> late.abort(failure("ETIMEOUT", "no reply in " + limit.toMillis() + " ms")),
                limit);
    return overUdp()
        .thenCompose(
            first -> first.getHeader().getFlag(Flags.TC) ? overTcp() : Promise.resolve(first))
        .then(question::answers)
        .finallyDo(timer::cancel);
  }

  private Promise<Message> overUdp() {
    InetAddress host = server.getAddress();
    String wildcard = host instanceof Inet4Address ? "0.0.0.0" : "::";
    return runtime
        .net()
        .bindUdp(host.isLoopbackAddress() ? loopback(host) : wildcard, 0)
        .thenCompose(socket -> ask(socket).finallyDo(socket::close));
  }

  private static String loopback(InetAddress host) {
    return host instanceof Inet4Address ? "127.0.0.1" : "::1";
  }

  private Promise<Message> ask(UdpSocket socket) {
    return socket
        .send(question.encode(id), server)
        .<@Nullable Void>thenCompose(
            sent -> Promise.repeatWhile(() -> socket.receive(signal).then(this::isStray)))
        .then(answered -> validReply());
  }

  private boolean isStray(Datagram datagram) {
    reply = datagram.peer().equals(server) ? question.replyIn(datagram.data(), id) : null;
    return reply == null;
  }

  private Promise<Message> overTcp() {
    Bytes query = question.encode(id);
    Bytes length =
        Bytes.copyOf(ByteBuffer.allocate(LENGTH_BYTES).putShort(0, (short) query.length()));
    return runtime
        .net()
        .connect(ConnectOptions.to(server.getAddress().getHostAddress(), server.getPort()), signal)
        .thenCompose(socket -> ask(socket, Bytes.concat(length, query)).finallyDo(socket::close));
  }

  private Promise<Message> ask(Socket socket, Bytes framedQuery) {
    reply = null;
    return socket
        .write(framedQuery, signal)
        .<@Nullable Void>thenCompose(
            sent -> Promise.repeatWhile(() -> socket.read(signal).then(this::needsMore)))
        .then(answered -> validReply());
  }

  private boolean needsMore(@Nullable Bytes data) {
    if (data == null) {
      return false;
    }
    received = Bytes.concat(received, data);
    int end = LENGTH_BYTES + (received.length() < LENGTH_BYTES ? 0 : unsignedShort(received));
    if (received.length() < end) {
      return true;
    }
    reply = question.replyIn(received.slice(LENGTH_BYTES, end), id);
    return false;
  }

  private Message validReply() {
    if (reply == null) {
      throw failure("EBADRESP", "a broken reply");
    }
    return reply;
  }

  private AsyncException failure(String code, String what) {
    return question.failure(code, what + " from " + Errors.name(server));
  }

  private static int unsignedShort(Bytes data) {
    return Short.toUnsignedInt(data.asByteBuffer().getShort());
  }
}
