package io.triloop.bench.server;

import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.http.Request;
import io.triloop.http.Response;
import io.triloop.net.Socket;
import io.triloop.stream.ReadStream;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** Sends back what arrives, over raw TCP or as a response's body. */
public final class Echo {
  private Echo() {}

  public static Promise<?> withPromises(Socket socket) {
    return Promise.repeatWhile(
        () ->
            socket
                .read()
                .thenCompose(
                    data ->
                        data == null
                            ? Promise.resolve(false)
                            : socket.write(data).then(sent -> true)));
  }

  public static void blocking(Socket socket) {
    for (Bytes data; (data = socket.readSync()) != null; ) {
      socket.writeSync(data);
    }
  }

  /** Answers a request whose body began with {@code first}. One that came whole goes back whole. */
  static Response response(Request request, @Nullable Bytes first) {
    String declared = request.header("Content-Length");
    long length = declared == null ? -1 : Long.parseLong(declared);
    if (first == null || first.length() == length) {
      return Routes.binary(first == null ? Bytes.EMPTY : first);
    }
    Promise<@Nullable Bytes> second = request.body().read();
    if (second.getNow(Bytes.EMPTY) == null) {
      return Routes.binary(first);
    }
    ReadStream<Bytes> body = new Resumed(first, second, request.body());
    return Routes.piped(body, length < 0 ? OptionalLong.empty() : OptionalLong.of(length));
  }

  /** A stream from which two reads have been made already. */
  private static final class Resumed implements ReadStream<Bytes> {
    private final ReadStream<Bytes> rest;
    private @Nullable Promise<@Nullable Bytes> next;
    private @Nullable Promise<@Nullable Bytes> afterNext;

    Resumed(Bytes first, Promise<@Nullable Bytes> second, ReadStream<Bytes> rest) {
      this.rest = rest;
      next = Promise.<@Nullable Bytes>resolve(first);
      afterNext = second;
      second.whenSettled((data, error) -> {}); // A response to HEAD never reads it.
    }

    @Override
    public Promise<@Nullable Bytes> read() {
      Promise<@Nullable Bytes> made = next;
      next = afterNext;
      afterNext = null;
      return made != null ? made : rest.read();
    }

    @Override
    public @Nullable Bytes readSync() {
      return next != null ? read().await() : rest.readSync();
    }

    @Override
    public void destroy(@Nullable Throwable reason) {
      rest.destroy(reason);
    }
  }
}
