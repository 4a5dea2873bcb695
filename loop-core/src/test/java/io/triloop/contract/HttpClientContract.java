package io.triloop.contract;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.AbortSignal;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.contract.HttpServerContract.Source;
import io.triloop.http.ClientOptions;
import io.triloop.http.ClientRequest;
import io.triloop.http.ClientResponse;
import io.triloop.http.HttpClient;
import io.triloop.http.HttpHandler;
import io.triloop.stream.ReadStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/** The base of the HTTP client's tests. Each runs in both styles, and plays the server by hand. */
@ParameterizedClass(name = "blocking={0}")
@ValueSource(booleans = {false, true})
abstract class HttpClientContract extends Contract {
  static final ClientOptions PATIENT = ClientOptions.DEFAULTS.withIdleTimeout(Duration.ofHours(1));
  static final String OK = "HTTP/1.1 200 OK\r\nContent-Length: 2\r\n\r\nok";

  @Parameter boolean blocking;

  HttpClient client;
  ServerSocket listener;
  String url;
  private final List<Socket> accepted = new ArrayList<>();

  @BeforeEach
  final void listen() throws IOException {
    listener = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    listener.setSoTimeout(20_000);
    url = "http://127.0.0.1:" + listener.getLocalPort() + "/";
    use(PATIENT);
  }

  @AfterEach
  final void stopListening() throws IOException {
    listener.close();
    for (Socket socket : accepted) {
      socket.close();
    }
  }

  final void use(ClientOptions options) {
    client = runtime.http().client(options);
  }

  /** Starts a real server, and returns its URL. */
  final String serve(HttpHandler handler) {
    return "http://127.0.0.1:" + runtime.http().listen(0, handler).await().port();
  }

  /** Returns a body that gives one byte and then stalls. */
  final Source stalling() {
    return new Source(
        index -> index == 0 ? Promise.resolve(Bytes.of("o")) : runtime.<Bytes>deferred().promise());
  }

  final Promise<ClientResponse<Bytes>> get() {
    return fetch(ClientRequest.get(url));
  }

  final Promise<ClientResponse<Bytes>> fetch(ClientRequest request) {
    return fetch(request, AbortSignal.NEVER);
  }

  final Promise<ClientResponse<Bytes>> fetch(ClientRequest request, AbortSignal signal) {
    return blocking
        ? runtime.spawn(() -> client.fetchSync(request, signal))
        : client.fetch(request, signal);
  }

  final Promise<ClientResponse<ReadStream<Bytes>>> stream(
      ClientRequest request, AbortSignal signal) {
    return blocking
        ? runtime.spawn(() -> client.streamSync(request, signal))
        : client.stream(request, signal);
  }

  final Promise<Bytes> read(ReadStream<Bytes> body) {
    return blocking ? runtime.spawn(body::readSync) : body.read();
  }

  /** Marks a rejection as handled, since the test looks at it only later. */
  static <T> Promise<T> doomed(Promise<T> promise) {
    promise.whenSettled((value, error) -> {});
    return promise;
  }

  static void assertOk(Promise<ClientResponse<Bytes>> response) {
    assertThat(response.await().body().text()).isEqualTo("ok");
  }

  final Peer accept() throws IOException {
    Socket socket = listener.accept();
    accepted.add(socket);
    socket.setSoTimeout(20_000);
    socket.setTcpNoDelay(true);
    return new Peer(socket);
  }

  /** Leaves one idle connection in the pool, and returns its other end. */
  final Peer pooled() throws IOException {
    var response = get();
    Peer peer = accept().answer(OK);
    assertOk(response);
    return peer;
  }

  /** Shows that the pool is sound, and that no connection but the next request's has been made. */
  final void assertNextRequestOpensAConnection() throws IOException {
    var response = fetch(ClientRequest.get(url + "next"));
    Peer peer = accept();
    assertThat(peer.head()).startsWith("GET /next ");
    peer.send(OK);
    assertOk(response);
  }

  /** The server's end of a connection. */
  record Peer(Socket socket) {
    String head() throws IOException {
      return readThrough("\r\n\r\n");
    }

    String readThrough(String end) throws IOException {
      StringBuilder text = new StringBuilder();
      while (text.indexOf(end, Math.max(0, text.length() - end.length())) < 0) {
        int next = socket.getInputStream().read();
        if (next < 0) {
          throw new EOFException(text.toString());
        }
        text.append((char) next);
      }
      return text.toString();
    }

    Peer send(String text) throws IOException {
      socket.getOutputStream().write(text.getBytes(ISO_8859_1));
      return this;
    }

    Peer answer(String text) throws IOException {
      head();
      return send(text);
    }

    void close() throws IOException {
      socket.close();
    }

    /** Waits for the client to close. */
    void awaitEnd() throws IOException {
      try {
        socket.getInputStream().transferTo(OutputStream.nullOutputStream());
      } catch (SocketException reset) {
        assertThat(reset).hasMessageContaining("reset");
      }
    }
  }
}
