package io.triloop.bench.peer;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import io.triloop.Bytes;
import io.triloop.bench.process.ServerControl;
import io.triloop.bench.server.Parameter;
import io.triloop.bench.server.RouteException;
import io.triloop.bench.server.Routes;
import io.triloop.bench.server.Running;
import io.triloop.bench.server.ServerArguments;
import io.triloop.http.Response;
import io.triloop.http.ServerOptions;
import io.triloop.spi.Channels;
import io.triloop.spi.Errors;
import io.triloop.spi.PacedReads;
import io.triloop.spi.http.Framing;
import io.triloop.spi.http.Input;
import io.triloop.spi.http.Output;
import io.triloop.spi.http.Refusal;
import io.triloop.spi.http.RequestHead;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * The control for {@code vthread}: a virtual thread on each blocking socket, and the shared codec.
 */
final class VirtualPeer {
  private static final int ECHO_BUFFER = 1024;

  private final ServerArguments arguments;
  private final ServerOptions options;
  private final Set<Wire> open = ConcurrentHashMap.newKeySet();
  private final ExecutorService forks = Executors.newVirtualThreadPerTaskExecutor();
  private final BlockingClient client = new BlockingClient();

  private VirtualPeer(ServerArguments arguments) {
    this.arguments = arguments;
    options = arguments.options();
  }

  static Running start(ServerArguments arguments, ServerControl control) throws IOException {
    VirtualPeer peer = new VirtualPeer(arguments);
    ServerSocketChannel listener = Channels.bind(arguments.address(), peer.options.listen());
    control.own("threads", "virtual").own("transport", "blocking");
    Thread acceptor = Thread.startVirtualThread(() -> peer.accept(listener));
    Thread reaper = Thread.startVirtualThread(peer::closeIdle);
    return new Running(
        listener.socket().getLocalPort(),
        () -> {
          acceptor.interrupt();
          reaper.interrupt();
          peer.open.forEach(Errors::closeQuietly);
          peer.forks.shutdownNow();
          peer.client.close();
        });
  }

  private void accept(ServerSocketChannel listener) {
    try (listener) {
      while (true) {
        SocketChannel channel = listener.accept();
        Thread.startVirtualThread(() -> serve(channel));
      }
    } catch (IOException e) {
      if (!Thread.currentThread().isInterrupted()) {
        System.err.println("cannot accept: " + e);
      }
    }
  }

  /** One thread for all time-outs, since a timed read would set a timer for every request. */
  private void closeIdle() {
    try {
      while (true) {
        Thread.sleep(options.keepAliveTimeout());
        open.stream().filter(Wire::wasIdleSinceLastAsked).forEach(Errors::closeQuietly);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void serve(SocketChannel channel) {
    try (channel) {
      Channels.configure(channel, options.listen().socket());
      if (arguments.isEcho()) {
        echo(channel);
      } else {
        answerRequests(new Wire(channel));
      }
    } catch (IOException | InterruptedException e) {
      // The client has gone, or the server is stopping.
    }
  }

  private static void echo(SocketChannel channel) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(ECHO_BUFFER);
    PacedReads reads = new PacedReads();
    while (reads.read(channel, buffer.clear()) >= 0) {
      channel.write(buffer.flip());
    }
  }

  private void answerRequests(Wire wire) throws IOException, InterruptedException {
    Input input = new Input();
    Output output = new Output();
    open.add(wire);
    try {
      for (boolean more = true; more; ) {
        RequestHead head = RequestHead.parse(input, options.maxHeaderBytes());
        if (head != null) {
          more = head.keepsAlive() && head.body(0) == null;
          Response response = answer(head.target());
          encode(
              response,
              Framing.of(response, head.isHeadMethod(), head.isHttp10(), more),
              head.isHttp10(),
              output);
          continue;
        }
        flush(output, wire);
        Bytes data = wire.read();
        if (data == null) {
          return;
        }
        input.append(data);
      }
    } catch (Refusal refusal) {
      encode(
          refusal.response(), Framing.of(refusal.response(), false, false, false), false, output);
    } finally {
      open.remove(wire);
    }
    flush(output, wire);
  }

  private static void encode(Response response, Framing framing, boolean http10, Output output) {
    framing.writeHead(response, http10, output);
    if (framing.sendsBody()) {
      output.put(response.bytes());
    }
  }

  private static void flush(Output output, Wire wire) throws IOException {
    if (!output.isEmpty()) {
      wire.write(output.take());
    }
  }

  private Response answer(String target) throws InterruptedException {
    try {
      if (target.equals("/plaintext")) {
        return Routes.hello();
      } else if (target.startsWith("/delay?")) {
        Parking.sleep(Parameter.WAIT.inTarget(target));
        return Routes.hello();
      } else if (target.startsWith("/fan-out?")) {
        return fanOut(target);
      }
      throw new RouteException(404, "no such route");
    } catch (RouteException e) {
      return e.response();
    }
  }

  /** At the deadline the executor interrupts what is left, which closes those sockets. */
  private Response fanOut(String target) throws InterruptedException {
    Callable<Bytes> prompt = call(Parameter.WAIT.inTarget(target));
    List<Callable<Bytes>> calls = List.of(prompt, prompt, call(Parameter.SLOWEST.inTarget(target)));
    List<Bytes> parts = new ArrayList<>();
    for (Future<Bytes> part :
        forks.invokeAll(calls, Parameter.DEADLINE.inTarget(target), MILLISECONDS)) {
      if (part.state() != Future.State.SUCCESS) {
        throw Routes.backendFailure(part.isCancelled());
      }
      parts.add(part.resultNow());
    }
    return Routes.text(Bytes.concat(parts));
  }

  private Callable<Bytes> call(long millis) {
    InetSocketAddress backend = arguments.backend();
    return () -> client.get(backend, "/delay?ms=" + millis);
  }
}
