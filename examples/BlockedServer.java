// A /block route that freezes the server.
//
// While one request blocks its thread, four more ask for /ping. On loop, all of them wait. On
// reactor, those wait that share the blocked request's event loop. On vthread, none does.
import io.triloop.AsyncRuntime;
import io.triloop.Promise;
import io.triloop.http.Response;
import io.triloop.net.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

public class BlockedServer {
  static final CountDownLatch blocking = new CountDownLatch(1);
  static final AtomicInteger pings = new AtomicInteger();

  public static void main(String[] args) throws Exception {
    try (AsyncRuntime runtime = AsyncRuntime.create()) {
      Server server =
          runtime
              .http()
              .listen(
                  0,
                  request -> {
                    if (request.path().equals("/block")) {
                      blocking.countDown();
                      runtime
                          .timers()
                          .sleepSync(Duration.ofMillis(400)); // Stands for JDBC, or a Sync call.
                      System.out.println(pings + " of 4 pings were served while /block blocked");
                    } else {
                      pings.incrementAndGet();
                    }
                    return Promise.resolve(Response.text("ok"));
                  })
              .await();

      Socket[] clients = new Socket[5];
      clients[0] = get(server, "/block");
      blocking.await();
      for (int i = 1; i < clients.length; i++) {
        clients[i] = get(server, "/ping");
      }
      for (Socket client : clients) {
        try (client) {
          client.getInputStream().readAllBytes();
        }
      }
      System.out.println(pings + " were served in the end");
    }
  }

  // A plain socket, so that the server's troubles are not the client's.
  static Socket get(Server server, String path) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), server.port());
    String request = "GET " + path + " HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n";
    socket.getOutputStream().write(request.getBytes());
    return socket;
  }
}

// Prints on loop: 0 of 4 pings were served while /block blocked
// Prints: 4 were served in the end
