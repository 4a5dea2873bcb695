package io.triloop.contract;

import static io.triloop.contract.Contract.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.AsyncRuntime;
import io.triloop.net.Server;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class DescriptorLimitContractTest {
  private static final int LIMIT = 256;

  @Test
  void aServerOutOfDescriptorsKeepsServingDoesNotSpinAndRecovers() throws Exception {
    List<Socket> clients = new ArrayList<>();
    try (ChildJvm child = ChildJvm.withDescriptors(LIMIT, Echo.class, "-XX:TieredStopAtLevel=1")) {
      int port = Integer.parseInt(child.ask("port"));
      clients.add(connect(port));
      assertEchoes(clients.getFirst());
      for (int i = 0; i < LIMIT + 20; i++) {
        clients.add(connect(port));
      }
      eventually("the server rests", () -> restsForAWhile(child));
      assertThat(Integer.parseInt(child.ask("connections"))).isBetween(1, LIMIT);
      assertEchoes(clients.getFirst());

      for (Socket client : clients.subList(0, LIMIT)) {
        client.close();
      }
      assertEchoes(clients.getLast());
      try (Socket fresh = connect(port)) {
        assertEchoes(fresh);
      }
      eventually("the pause is logged", () -> child.output().contains("EMFILE"));
    } finally {
      for (Socket client : clients) {
        client.close();
      }
    }
  }

  private static boolean restsForAWhile(ChildJvm child) {
    Duration before = child.cpuTime();
    LockSupport.parkNanos(400_000_000);
    return child.cpuTime().minus(before).toMillis() <= 30;
  }

  private static Socket connect(int port) throws IOException {
    Socket socket = new Socket(InetAddress.getLoopbackAddress(), port);
    socket.setSoTimeout(20_000);
    return socket;
  }

  private static void assertEchoes(Socket socket) throws IOException {
    socket.getOutputStream().write(42);
    assertThat(socket.getInputStream().read()).isEqualTo(42);
  }

  static final class Echo {
    private Echo() {}

    public static void main(String[] args) throws Exception {
      for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, 0)) {
        if (entry.endsWith(File.separator + "classes")) {
          loadAll(Path.of(entry));
        }
      }
      Server server = AsyncRuntime.create().net().listen(0, TcpContractTest::echo).await();
      ChildJvm.answerQuestions(
          question ->
              String.valueOf(question.equals("port") ? server.port() : server.connections()));
    }

    /** A class takes a descriptor to load from a folder, as it would not from the product's jar. */
    private static void loadAll(Path folder) throws IOException, ClassNotFoundException {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.filter(path -> path.toString().endsWith(".class")).toList()) {
          String name = folder.relativize(file).toString().replace(File.separatorChar, '.');
          Class.forName(name.replaceAll("\\.class$", ""), false, Echo.class.getClassLoader());
        }
      }
    }
  }
}
