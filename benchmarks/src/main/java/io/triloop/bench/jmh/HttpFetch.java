package io.triloop.bench.jmh;

import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.http.ClientOptions;
import io.triloop.http.ClientRequest;
import io.triloop.http.HttpClient;
import io.triloop.http.Response;
import io.triloop.http.ServerOptions;
import io.triloop.net.ListenOptions;
import io.triloop.net.TlsOptions;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.Warmup;

/**
 * Fetches a whole body, 16 at a time over keep-alive connections, from a server on its own loop.
 */
@Warmup(iterations = 12, time = 1)
public class HttpFetch extends NetworkSuite {
  private static final int CONNECTIONS = 16;
  private static final int REQUESTS = 320;

  @Param({"http", "https"})
  public String scheme;

  @Param("13")
  public int bytes;

  private Callable<Long> batch;

  @Setup
  public void setUp() throws IOException {
    TlsOptions tls = tlsIf(scheme.equals("https"));
    String url = scheme + "://127.0.0.1:" + serve(tls) + "/";
    batch = runtime.equals("jdk") ? withJdk(url, tls) : withRuntime(url, tls);
  }

  private int serve(@Nullable TlsOptions tls) {
    Response response = Response.of(200).withBody(Bytes.copyOf(new byte[bytes]));
    ListenOptions listen = tls == null ? ListenOptions.port(0) : ListenOptions.port(0).withTls(tls);
    return start("loop")
        .http()
        .listen(ServerOptions.of(listen), request -> Promise.resolve(response))
        .await()
        .port();
  }

  private Callable<Long> withRuntime(String url, @Nullable TlsOptions tls) {
    AsyncRuntime started = start(runtime);
    ClientOptions options =
        tls == null ? ClientOptions.DEFAULTS : ClientOptions.DEFAULTS.withTls(tls);
    Lane lane = new Fetcher(started.http().client(options), ClientRequest.get(url));
    return batchOf(started, lanes(CONNECTIONS, lane), REQUESTS / CONNECTIONS);
  }

  private Callable<Long> withJdk(String url, @Nullable TlsOptions tls) {
    var builder =
        java.net.http.HttpClient.newBuilder().version(java.net.http.HttpClient.Version.HTTP_1_1);
    var client = keep((tls == null ? builder : builder.sslContext(tls.context())).build());
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url)).timeout(ClientOptions.DEFAULTS.timeout()).build();
    Callable<Long> lane =
        () -> (long) client.send(request, BodyHandlers.ofByteArray()).body().length;
    return jdkBatchOf(lanes(CONNECTIONS, lane), REQUESTS / CONNECTIONS);
  }

  @Benchmark
  @OperationsPerInvocation(REQUESTS)
  public long fetch() throws Exception {
    return check(batch.call(), (long) REQUESTS * bytes);
  }

  private record Fetcher(HttpClient client, ClientRequest request) implements Lane {
    @Override
    public Promise<Long> run() {
      return client.fetch(request).then(response -> (long) response.body().length());
    }

    @Override
    public long runSync() {
      return client.fetchSync(request).body().length();
    }
  }
}
