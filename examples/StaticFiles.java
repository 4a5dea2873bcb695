// A static file server that cannot leave its root.
//
// It does not try to spot bad paths, which have too many spellings. It asks the file system where
// a path really leads, past dot segments and symbolic links, and serves it only if that is inside
// the root. Whoever can write inside the root is trusted not to swap in a link meanwhile.
//
// With a directory and a port as arguments it serves that until you stop it. With none it shows
// itself on a site of its own.
import io.triloop.AsyncException;
import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.fs.Fs;
import io.triloop.http.Request;
import io.triloop.http.Response;
import io.triloop.net.Server;
import io.triloop.net.Socket;
import io.triloop.stream.ReadStream;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;

public class StaticFiles {
  static final Response NOT_FOUND = Response.text(404, "not found");
  static final Set<String> MEANS_NOT_FOUND =
      Set.of("ENOENT", "ENOTDIR", "EACCES", "ELOOP", "ENAMETOOLONG");

  static Promise<Server> listen(AsyncRuntime runtime, Path directory, int port) {
    Path root = runtime.fs().realpathSync(directory);
    return runtime.http().listen(port, request -> serve(runtime.fs(), root, request));
  }

  static Promise<Response> serve(Fs fs, Path root, Request request) {
    if (!request.method().equals("GET") && !request.method().equals("HEAD")) {
      return Promise.resolve(Response.of(405).withHeader("Allow", "GET, HEAD"));
    }
    // Decoded once, by the server. Decoding again here would turn %252e into a dot.
    String name = String.join("/", request.pathSegments());
    String index = request.path().endsWith("/") ? "index.html" : "";
    return Promise.attempt(() -> fs.realpath(beneath(root, Path.of(name, index))))
        .thenCompose(real -> real.startsWith(root) ? send(fs, real) : Promise.resolve(NOT_FOUND))
        .catchCompose(
            error -> isMissing(error) ? Promise.resolve(NOT_FOUND) : Promise.reject(error));
  }

  // As in a URL, dot segments stop at the top, so nothing outside is even looked at.
  static Path beneath(Path root, Path wanted) {
    Path top = root.getRoot();
    return root.resolve(top.relativize(top.resolve(wanted).normalize()));
  }

  static Promise<Response> send(Fs fs, Path file) {
    return fs.stat(file)
        .thenCompose(
            found -> {
              if (!found.isRegularFile()) {
                return Promise.resolve(NOT_FOUND); // Opening a pipe, for one, would wait for ever.
              }
              ReadStream<Bytes> body = fs.createReadStream(file);
              Response ok = Response.of(200).withHeader("Content-Type", typeOf(file));
              return body.length()
                  .then(n -> n.isPresent() ? ok.withBody(body, n.getAsLong()) : ok.withBody(body));
            });
  }

  static String typeOf(Path file) {
    String known = URLConnection.guessContentTypeFromName(file.getFileName().toString());
    return Objects.requireNonNullElse(known, "application/octet-stream");
  }

  static boolean isMissing(Throwable error) {
    return error instanceof InvalidPathException
        || (error instanceof AsyncException failure && MEANS_NOT_FOUND.contains(failure.code()));
  }

  public static void main(String[] args) throws Exception {
    try (AsyncRuntime runtime = AsyncRuntime.create()) {
      if (args.length == 2) {
        Server server = listen(runtime, Path.of(args[0]), Integer.parseInt(args[1])).await();
        runtime.run(() -> System.out.println("http://127.0.0.1:" + server.port() + "/"));
        return;
      }
      Path home = Files.createTempDirectory("static");
      try {
        demonstrate(runtime, home);
      } finally {
        runtime.fs().rmRecursiveSync(home);
      }
    }
  }

  static void demonstrate(AsyncRuntime runtime, Path home) throws Exception {
    Path site = Files.createDirectory(home.resolve("site"));
    Path secret = Files.writeString(home.resolve("site-secret.txt"), "secret");
    Files.writeString(site.resolve("index.html"), "welcome");
    Files.createSymbolicLink(site.resolve("home.html"), Path.of("index.html"));
    Files.createSymbolicLink(site.resolve("link.txt"), secret);
    Files.createSymbolicLink(site.resolve("up"), home);
    Server server = listen(runtime, site, 0).await();

    for (String target :
        List.of(
            "/",
            "/home.html",
            "/../site-secret.txt",
            "/%2e%2e/site-secret.txt",
            "/..%2fsite-secret.txt",
            "/%252e%252e/site-secret.txt",
            "/../site/index.html",
            "/link.txt",
            "/up/site-secret.txt",
            "/index.html%00.txt")) {
      // A bare socket, so that no client tidies the path first.
      Socket socket = runtime.net().connect("127.0.0.1", server.port()).await();
      socket.writeSync(Bytes.of("GET " + target + " HTTP/1.0\r\n\r\n"));
      String reply = runtime.streams().collect(socket, 4096).await().text();
      socket.close();
      System.out.println(target + " " + reply.split(" ")[1] + " " + reply.split("\r\n\r\n")[1]);
    }
  }
}

// Prints: / 200 welcome
// Prints: /home.html 200 welcome
// Prints: /../site-secret.txt 404
// Prints: /%2e%2e/site-secret.txt 404
// Prints: /..%2fsite-secret.txt 404
// Prints: /%252e%252e/site-secret.txt 404
// Prints: /../site/index.html 404
// Prints: /link.txt 404
// Prints: /up/site-secret.txt 404
// Prints: /index.html%00.txt 404
