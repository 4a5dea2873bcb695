package io.triloop.contract;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.Bytes;
import io.triloop.Context;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.RuntimeOptions;
import io.triloop.net.Server;
import io.triloop.net.Socket;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Contexts as connections see them, and the wake-ups of a thread that waits on sockets. */
class ConnectionsContractTest extends Contract {
  private int confined;

  private Socket connect(Server server) {
    return runtime.net().connect("127.0.0.1", server.port()).await();
  }

  private List<Socket> connect(Server server, int count) {
    return Stream.generate(() -> connect(server)).limit(count).toList();
  }

  private static Promise<Void> greet(Socket socket) {
    return socket.write(Bytes.of("!"));
  }

  @Test
  void aClusterSpreadsOnePortsConnectionsEvenly() {
    recreate(RuntimeOptions.DEFAULTS.withLoops(3));
    List<Context> homes = new CopyOnWriteArrayList<>();
    Server server =
        runtime
            .net()
            .listen(
                0,
                socket -> {
                  homes.add(Context.current());
                  return runtime.timers().sleep(ms(1)).thenCompose(slept -> greet(socket));
                })
            .await();
    connect(server, 12).forEach(socket -> assertThat(socket.read().await().text()).isEqualTo("!"));
    Map<Context, Long> shares = homes.stream().collect(groupingBy(identity(), counting()));
    // Virtual threads have no loops to share: each connection is a context.
    assertThat(shares.values()).containsOnly(RUNTIME.equals("vthread") ? 1L : 4L);
    server.close();
    server.closed().await();
    assertThat(server.connections()).isZero();
  }

  @Test
  void aRunWaitsForEveryLoopOfACluster() {
    recreate(RuntimeOptions.DEFAULTS.withLoops(2));
    AtomicInteger late = new AtomicInteger();
    Server server =
        runtime
            .net()
            .listen(
                0,
                socket -> {
                  runtime.timers().setTimeout(late::incrementAndGet, ms(20));
                  return greet(socket);
                })
            .await();
    connect(server, 4).forEach(socket -> socket.read().thenRun(socket::close).await());
    runtime.run(server::close);
    assertThat(late).hasValue(4);
  }

  @Test
  void aSharedPromiseCallsEachConnectionInItsOwnContext() {
    recreate(RuntimeOptions.DEFAULTS.withLoops(2));
    Deferred<String> cached = runtime.deferred();
    AtomicInteger waiting = new AtomicInteger();
    Server server =
        runtime
            .net()
            .listen(
                0,
                socket -> {
                  Context own = Context.current();
                  Promise<String> answer = cached.promise().then(v -> own.isCurrent() ? v : "away");
                  if (waiting.incrementAndGet() == 8) {
                    cached.resolve("home");
                  }
                  return answer.thenCompose(text -> socket.write(Bytes.of(text)));
                })
            .await();
    assertThat(connect(server, 16)).allMatch(socket -> socket.read().await().text().equals("home"));
  }

  @Test
  void stateConfinedToOneContextIsSafeFromEveryConnection() {
    recreate(RuntimeOptions.DEFAULTS.withLoops(2));
    Server server =
        runtime
            .net()
            .listen(
                0,
                socket -> {
                  for (int i = 0; i < 1000; i++) {
                    runtime.root().execute(() -> confined++);
                  }
                  return greet(socket);
                })
            .await();
    connect(server, 8).forEach(socket -> socket.read().await());
    assertThat(inRoot(() -> Promise.resolve(confined))).isEqualTo(8000);
  }

  @Test
  void aTimerFiresAndWritesWhileItsConnectionIsBlockedInARead() {
    Server server =
        runtime
            .net()
            .listenBlocking(
                0,
                socket -> {
                  runtime.timers().setTimeout(() -> greet(socket), ms(2));
                  socket.writeSync(socket.readSync());
                })
            .await();
    Socket client = connect(server);
    assertThat(client.read().await().text()).isEqualTo("!");
    client.write(Bytes.of("echo")).await();
    assertThat(client.read().await().text()).isEqualTo("echo");
  }

  @Test
  void noWakeUpIsLostWithOrWithoutSockets() {
    pingJustAsItFallsAsleep();
    runtime.net().listen(0, socket -> Promise.done()).await();
    pingJustAsItFallsAsleep();
  }

  private void pingJustAsItFallsAsleep() {
    for (int round = 0; round < 2000; round++) {
      CompletableFuture<Boolean> ran = new CompletableFuture<>();
      runtime.root().execute(() -> ran.complete(true));
      // Spinning sends the next task within a microsecond of the last one's end.
      for (int spins = 0; spins < 20_000 && !ran.isDone(); spins++) {
        Thread.onSpinWait();
      }
      assertThat(ran).succeedsWithin(ms(20_000));
    }
  }

  @Test
  void aWaitOfUnderAMillisecondEndsThoughSocketsAreSilent() {
    runtime.net().listen(0, socket -> Promise.done()).await();
    AtomicInteger fired = new AtomicInteger();
    Promise<Void> all =
        runtime
            .root()
            .call(
                () ->
                    Promise.repeatWhile(
                        () -> {
                          Promise<Void> due = runtime.timers().sleep(ms(1));
                          long until = System.nanoTime() + 50_000L * fired.get();
                          while (System.nanoTime() - until < 0) {
                            Thread.onSpinWait();
                          }
                          return due.then(slept -> fired.incrementAndGet() < 20);
                        }));
    assertThat(all.toCompletionStage()).succeedsWithin(ms(20_000));
  }
}
