// An HTTPS reverse proxy that caches to disk and compresses. It starts an origin server of its own,
// makes a throwaway certificate, and sends itself a few requests.
//
// Prints: GET /report: 200 miss, gzip, version 1
// Prints: GET /report: 200 hit, gzip, version 1
// Prints: GET /report: 200 hit, identity, version 1
// Prints: GET /account: 200 miss, gzip, version 2
// Prints: GET /account: 200 miss, gzip, version 3
// Prints: POST /report: 200 miss, gzip, version 4
// Prints: GET /report: 200 miss, gzip, version 5
// Prints: GET /report: 502

import io.triloop.AsyncException;
import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.http.ClientOptions;
import io.triloop.http.ClientRequest;
import io.triloop.http.ClientResponse;
import io.triloop.http.Headers;
import io.triloop.http.HttpClient;
import io.triloop.http.HttpHandler;
import io.triloop.http.Request;
import io.triloop.http.Response;
import io.triloop.http.ServerOptions;
import io.triloop.net.ListenOptions;
import io.triloop.net.Server;
import io.triloop.net.TlsOptions;
import io.triloop.stream.ReadStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

public class CachingProxy implements HttpHandler {
  private static final long LARGEST_ENTRY = 16 << 20;
  private static final int MOST_ENTRIES = 100;

  private record Entry(Path file, Headers headers, Instant born, Instant expires) {}

  private final AsyncRuntime runtime;
  private final String origin;
  private final Path folder;

  // Connections may run in parallel, so these two are guarded by this object's lock.
  private final SequencedMap<String, Entry> index = new LinkedHashMap<>();
  private long changes;

  CachingProxy(AsyncRuntime runtime, String origin, Path folder) {
    this.runtime = runtime;
    this.origin = origin;
    this.folder = folder;
  }

  @Override
  public Promise<Response> handle(Request request) {
    if (!request.target().startsWith("/")) {
      return Promise.resolve(Response.text(400, "This proxy serves one origin.\n"));
    }
    Entry entry = mayShare(request) ? fresh(request.target()) : null;
    // An entry can be evicted before its file is open.
    Promise<Response> response =
        entry == null ? forward(request) : read(entry, "hit").catchCompose(e -> forward(request));
    return response
        .then(found -> compress(request, found))
        .catchError(e -> Response.of(AsyncException.hasCode(e, "ETIMEDOUT") ? 504 : 502));
  }

  private Promise<Response> forward(Request request) {
    // With no Accept-Encoding passed on, one stored copy serves every client.
    Headers headers =
        request.headers().withoutHopByHop().without("Host").without("Accept-Encoding");
    ClientRequest onward =
        ClientRequest.of(request.method(), origin + request.target())
            .withHeaders(headers.add("Via", "1.1 triloop"));
    if (hasAny(request.headers(), "Content-Length", "Transfer-Encoding")) {
      onward = onward.withBody(request.body());
    }
    boolean writes = !List.of("GET", "HEAD", "OPTIONS", "TRACE").contains(request.method());
    long changesBefore = changes();
    Instant asked = Instant.now();
    return runtime.http().client().stream(onward)
        .finallyDo(
            () -> {
              if (writes) {
                invalidate(request.target());
              }
            })
        .thenCompose(
            answer -> {
              Entry entry = mayShare(request) ? entryFor(answer, asked) : null;
              return entry == null
                  ? Promise.resolve(reply(answer.status(), answer.headers(), answer.body(), "miss"))
                  : store(request.target(), entry, answer.body(), changesBefore);
            });
  }

  /** Anything personal, partial or conditional goes to the origin, and is not kept. */
  private static boolean mayShare(Request request) {
    Headers headers = request.headers();
    return request.method().equals("GET")
        && !hasAny(headers, "Authorization", "Cookie", "Cache-Control", "Pragma", "Range")
        && !hasAny(
            headers, "If-Match", "If-Unmodified-Since", "Content-Length", "Transfer-Encoding");
  }

  /** Only what the origin says outright may be shared, and is the same for everyone, is kept. */
  private Entry entryFor(ClientResponse<?> answer, Instant asked) {
    Headers headers = answer.headers();
    List<String> rules = lowerCase(headers.items("Cache-Control"));
    String lifetime = valueOf(rules, "s-maxage=", valueOf(rules, "max-age=", "0"));
    String age = headers.contains("Age") ? headers.get("Age") : "0";
    String length = headers.contains("Content-Length") ? headers.get("Content-Length") : "";
    if (answer.status() != 200
        || rules.stream().anyMatch(rule -> rule.matches("(private|no-store|no-cache)(=.*)?"))
        || hasAny(headers, "Set-Cookie", "Content-Encoding")
        || !lowerCase(headers.items("Vary")).stream().allMatch("accept-encoding"::equals)
        || !Stream.of(lifetime, age, length).allMatch(number -> number.matches("\\d{1,10}"))
        || Long.parseLong(lifetime) <= Long.parseLong(age)
        || Long.parseLong(length) > LARGEST_ENTRY) {
      return null;
    }
    Instant born = asked.minusSeconds(Long.parseLong(age));
    Path file = folder.resolve(UUID.randomUUID().toString());
    return new Entry(file, headers, born, born.plusSeconds(Long.parseLong(lifetime)));
  }

  /** An entry is listed only once its file is whole, so nobody is served half a download. */
  private Promise<Response> store(String key, Entry entry, ReadStream<Bytes> body, long before) {
    return body.pipe(runtime.fs().createWriteStream(entry.file()))
        .thenCompose(written -> read(entry, "miss"))
        .then(
            response -> {
              list(key, entry, before);
              return response;
            })
        .catchCompose(
            error -> {
              delete(entry);
              return Promise.reject(error);
            });
  }

  private Promise<Response> read(Entry entry, String outcome) {
    ReadStream<Bytes> file = runtime.fs().createReadStream(entry.file());
    long age = Duration.between(entry.born(), Instant.now()).toSeconds();
    Headers headers = entry.headers().with("Age", Long.toString(age));
    return file.length().then(opened -> reply(200, headers, file, outcome));
  }

  private static Response reply(
      int status, Headers headers, ReadStream<Bytes> body, String outcome) {
    Headers passed = headers.withoutHopByHop().with("X-Cache", outcome);
    return Response.of(status <= 599 ? status : 502).withHeaders(passed).withBody(body);
  }

  private Response compress(Request request, Response response) {
    Headers headers = response.headers();
    String type = String.valueOf(headers.get("Content-Type")).toLowerCase(Locale.ROOT);
    // An event stream would sit in the compressor. A secret beside text that an attacker chooses
    // shows in the compressed length, so what needed credentials is left alone too.
    if (response.status() != 200
        || !type.matches("(text/(?!event-stream)|application/(json|javascript|xml)).*")
        || headers.contains("Content-Encoding")
        || hasAny(request.headers(), "Authorization", "Cookie")
        || Stream.of(headers, request.headers())
            .anyMatch(each -> lowerCase(each.items("Cache-Control")).contains("no-transform"))) {
      return response;
    }
    headers = headers.add("Vary", "Accept-Encoding");
    if (lowerCase(request.headers().items("Accept-Encoding")).stream()
        .noneMatch(coding -> coding.matches("gzip(?!\\s*;\\s*q=0(\\.0*)?$)(\\s*;.*)?"))) {
      return response.withHeaders(headers);
    }
    String tag = headers.get("ETag");
    if (tag != null && !tag.startsWith("W/")) {
      headers = headers.with("ETag", "W/" + tag); // These are no longer the bytes that it names.
    }
    return response
        .withHeaders(
            headers
                .without("Content-Length")
                .without("Accept-Ranges")
                .add("Content-Encoding", "gzip"))
        .withBody(response.stream().through(runtime.zlib().createGzip()));
  }

  private synchronized Entry fresh(String key) {
    Entry entry = index.get(key);
    return entry != null && Instant.now().isBefore(entry.expires()) ? entry : null;
  }

  private synchronized long changes() {
    return changes;
  }

  private synchronized void invalidate(String key) {
    changes++;
    delete(index.remove(key));
  }

  /** A download that overlapped a write may hold what that write replaced, and is not kept. */
  private synchronized void list(String key, Entry entry, long changesBefore) {
    delete(changes == changesBefore ? index.put(key, entry) : entry);
    if (index.size() > MOST_ENTRIES) {
      delete(index.pollFirstEntry().getValue());
    }
  }

  private void delete(Entry entry) {
    if (entry != null) {
      runtime.fs().rm(entry.file()).catchError(neverMade -> null);
    }
  }

  private static boolean hasAny(Headers headers, String... names) {
    return Stream.of(names).anyMatch(headers::contains);
  }

  private static List<String> lowerCase(List<String> items) {
    return items.stream().map(item -> item.toLowerCase(Locale.ROOT)).toList();
  }

  private static String valueOf(List<String> rules, String prefix, String otherwise) {
    return rules.stream()
        .filter(rule -> rule.startsWith(prefix))
        .map(rule -> rule.substring(prefix.length()))
        .findFirst()
        .orElse(otherwise);
  }

  public static void main(String[] args) throws Exception {
    try (AsyncRuntime runtime = AsyncRuntime.create()) {
      Path folder = Files.createTempDirectory("proxy");
      try {
        demonstrate(runtime, folder);
      } finally {
        runtime.fs().rmRecursiveSync(folder);
      }
    }
  }

  private static void demonstrate(AsyncRuntime runtime, Path folder) {
    Server origin = startOrigin(runtime);
    TlsOptions tls = throwawayCertificate(runtime, folder.resolve("proxy.p12"));
    HttpHandler handler = new CachingProxy(runtime, "http://127.0.0.1:" + origin.port(), folder);
    ServerOptions options = ServerOptions.of(ListenOptions.port(0).withTls(tls));
    String proxy = "https://127.0.0.1:" + runtime.http().listen(options, handler).await().port();

    HttpClient client = runtime.http().client(ClientOptions.DEFAULTS.withTls(tls));
    ClientRequest report = ClientRequest.get(proxy + "/report");
    ClientRequest account = ClientRequest.get(proxy + "/account");
    show(runtime, client, report, "gzip");
    show(runtime, client, report, "gzip");
    show(runtime, client, report, "gzip;q=0");
    show(runtime, client, account, "gzip");
    show(runtime, client, account, "gzip");
    show(runtime, client, ClientRequest.post(proxy + "/report", Bytes.of("a change")), "gzip");
    show(runtime, client, report, "gzip");
    origin.shutdown(Duration.ZERO).await();
    show(runtime, client, report.withHeader("Cache-Control", "no-cache"), "gzip");
  }

  /** Numbers its answers, so that a cached one shows. Only /report may be shared. */
  private static Server startOrigin(AsyncRuntime runtime) {
    AtomicInteger version = new AtomicInteger();
    HttpHandler handler =
        request ->
            Promise.resolve(
                Response.text(("version " + version.incrementAndGet() + "\n").repeat(1000))
                    .withHeader(
                        "Cache-Control",
                        request.path().equals("/report") ? "max-age=600" : "private, max-age=600"));
    return runtime.http().listen(0, handler).await();
  }

  private static TlsOptions throwawayCertificate(AsyncRuntime runtime, Path store) {
    String keytool = Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
    String password = UUID.randomUUID().toString();
    List<String> command = new ArrayList<>(List.of(keytool, "-genkeypair", "-keyalg", "EC"));
    command.addAll(List.of("-dname", "CN=proxy", "-ext", "san=ip:127.0.0.1"));
    command.addAll(List.of("-keystore", store.toString(), "-storepass", password));
    runtime.processes().runSync(command.toArray(String[]::new));
    return TlsOptions.pkcs12(store, password.toCharArray())
        .withTrust(store, password.toCharArray());
  }

  private static void show(
      AsyncRuntime runtime, HttpClient client, ClientRequest request, String coding) {
    ClientResponse<Bytes> response =
        client.fetchSync(request.withHeader("Accept-Encoding", coding));
    String line = request.method() + " " + request.url().path() + ": " + response.status();
    if (response.ok()) {
      boolean zipped = response.headers().contains("Content-Encoding");
      Bytes body = zipped ? runtime.zlib().gunzipSync(response.body()) : response.body();
      line +=
          " %s, %s, %s"
              .formatted(
                  response.header("X-Cache"),
                  zipped ? "gzip" : "identity",
                  body.text().lines().findFirst().orElseThrow());
    }
    System.out.println(line);
  }
}
