package io.triloop.reactor;

import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.Promise;
import io.triloop.RuntimeOptions;
import io.triloop.contract.Contract;
import io.triloop.net.Server;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.scheduler.Schedulers;

/** What is true of this runtime alone: its threads, and its options. */
class ReactorRuntimeTest extends Contract {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  @Test
  void hasALoopACoreAndTenPoolThreadsACore() {
    assertThat(runtime.settings())
        .containsEntry("loops", "" + CORES)
        .containsEntry("pool", "" + 10 * CORES)
        .containsEntry("poolThreads", "boundedElastic");
  }

  @Test
  void movesBlockingWorkToVirtualThreadsOnRequest() {
    recreate(RuntimeOptions.DEFAULTS.withThreads(RuntimeOptions.Threads.VIRTUAL));
    assertThat(runtime.settings()).containsEntry("pool", "unbounded");
    int jobs = 10 * CORES + 50;
    assertThat(threadsOfJobsThatMeet(jobs, jobs)).hasSize(jobs).allMatch(Thread::isVirtual);
    assertThat(runtime.compute(() -> Thread.currentThread().isVirtual()).await()).isFalse();
  }

  @Test
  void thePoolHasExactlyTheSizeAskedFor() {
    recreate(RuntimeOptions.DEFAULTS.withPoolSize(3));
    assertThat(threadsOfJobsThatMeet(12, 3)).hasSize(3);
  }

  private Set<Thread> threadsOfJobsThatMeet(int jobs, int atOnce) {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    CyclicBarrier meeting = new CyclicBarrier(atOnce);
    Promise.all(
            IntStream.range(0, jobs)
                .mapToObj(
                    job ->
                        runtime.offload(
                            () -> {
                              threads.add(Thread.currentThread());
                              return meeting.await();
                            }))
                .toList())
        .await();
    return threads;
  }

  @Test
  void waitingConnectionsAreAcceptedInOneTurn() throws IOException {
    recreate(RuntimeOptions.DEFAULTS.withLoops(1));
    int waiting = 40;
    AtomicInteger accepted = new AtomicInteger();
    int port =
        runtime
            .net()
            .listen(0, socket -> Promise.resolve(accepted.incrementAndGet()))
            .await()
            .port();
    List<Socket> clients = new ArrayList<>();
    AtomicInteger turns = new AtomicInteger();
    Callable<Boolean> countTurn =
        () -> {
          turns.incrementAndGet();
          return accepted.get() < waiting;
        };
    runtime
        .root()
        .call(
            () -> {
              // This holds the loop, so all are in the backlog before it looks.
              for (int i = 0; i < waiting; i++) {
                clients.add(new Socket(InetAddress.getLoopbackAddress(), port));
              }
              return runtime.timers().inSlices(Duration.ZERO, countTurn);
            })
        .await();
    for (Socket client : clients) {
      client.close();
    }
    assertThat(turns.get()).isLessThan(waiting / 4);
  }

  @Test
  void postedTasksShareTheLoopWithABacklogOfTimers() throws InterruptedException {
    int each = 300;
    StringBuilder order = new StringBuilder();
    CountDownLatch done = new CountDownLatch(2 * each);
    Consumer<Character> work =
        kind -> {
          LockSupport.parkNanos(50_000);
          order.append(kind);
          done.countDown();
        };
    runtime
        .root()
        .execute(
            () -> {
              for (int i = 0; i < each; i++) {
                runtime.timers().setTimeout(() -> work.accept('t'), ms(1));
                runtime.root().execute(() -> work.accept('p'));
              }
              runtime.timers().sleepSync(ms(5));
            });
    done.await();
    assertThat(order).containsPattern("tp+t");
  }

  @Test
  void connectionsSpreadOverTheLoopsAndKeepTheirTimersThere() {
    recreate(RuntimeOptions.DEFAULTS.withLoops(3));
    Set<Thread> loops = ConcurrentHashMap.newKeySet();
    Server server =
        runtime
            .net()
            .listen(
                0,
                socket -> {
                  Thread loop = Thread.currentThread();
                  assertThat(Schedulers.isInNonBlockingThread()).isTrue();
                  return runtime
                      .timers()
                      .sleep(ms(1))
                      .thenRun(() -> assertThat(Thread.currentThread()).isSameAs(loop))
                      .thenRun(() -> loops.add(loop));
                })
            .await();
    for (int i = 0; i < 3; i++) {
      assertThat(runtime.net().connect("127.0.0.1", server.port()).await().readSync()).isNull();
    }
    assertThat(loops).hasSize(3);
  }
}
