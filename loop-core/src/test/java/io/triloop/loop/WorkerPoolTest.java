package io.triloop.loop;

import static io.triloop.contract.Contract.assertRejects;
import static io.triloop.contract.Contract.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.AbortController;
import io.triloop.AbortSignal;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.RuntimeOptions;
import io.triloop.spi.Lane;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class WorkerPoolTest {
  private final Semaphore gate = new Semaphore(0);
  private final List<Integer> started = new CopyOnWriteArrayList<>();
  private LoopRuntime runtime;

  private void start(int poolSize) {
    runtime = new LoopRuntime(RuntimeOptions.DEFAULTS.withPoolSize(poolSize));
  }

  @AfterEach
  void close() {
    gate.release(1000);
    runtime.close();
  }

  private Callable<Integer> gated(int id) {
    return () -> {
      started.add(id);
      gate.acquire();
      return id;
    };
  }

  private void awaitStatus(int size, int running, int queued) {
    PoolStatus expected = new PoolStatus(size, running, queued);
    eventually("the pool is " + expected, () -> runtime.poolStatus().equals(expected));
  }

  @Test
  void fourThreadsByDefault() {
    start(0);
    IntStream.range(0, 6).forEach(id -> runtime.offload(gated(id)));
    awaitStatus(4, 4, 2);
  }

  @Test
  void jobsStartInOrderEachOnlyWhenAThreadIsFree() {
    start(2);
    IntStream.range(0, 5).forEach(id -> runtime.compute(gated(id)));
    for (int ended = 0; ended < 3; ended++) {
      int count = 2 + ended;
      awaitStatus(2, 2, 5 - count);
      eventually(count + " have started", () -> started.size() == count);
      assertThat(started).hasSameElementsAs(IntStream.range(0, count).boxed().toList());
      gate.release();
    }
  }

  @Test
  void theThirdOfFivePbkdf2JobsWaitsForOneOfTwoThreads() {
    start(2);
    Bytes salt = Bytes.of("salt");
    runtime.offload(gated(0));
    runtime.offload(gated(1));
    List<Promise<Bytes>> keys = new ArrayList<>();
    for (int i = 0; i < 5; i++) {
      keys.add(runtime.crypto().pbkdf2("password", salt, 2000, 32, "sha256"));
    }
    awaitStatus(2, 2, 5);
    gate.release(2);
    while (!keys.getLast().isSettled()) {
      assertThat(runtime.poolStatus().running()).isLessThanOrEqualTo(2);
    }
    assertThat(Promise.all(keys).await()).hasSize(5);
  }

  @Test
  void anAbortTakesAQueuedJobOut() {
    start(1);
    AbortController controller = new AbortController();
    runtime.offload(gated(0));
    Promise<Integer> aborted = runtime.offload(gated(1), controller.signal());
    Promise<Integer> last = runtime.offload(gated(2));
    awaitStatus(1, 1, 2);
    controller.abort();
    assertRejects(aborted, "ABORT_ERR");
    awaitStatus(1, 1, 1);
    gate.release(2);
    last.await();
    assertThat(started).containsExactly(0, 2);
  }

  @Test
  void slowJobsTakeAtMostHalfOfThePool() {
    start(4);
    List<Promise<Integer>> slow =
        IntStream.range(0, 5)
            .mapToObj(id -> runtime.work(Lane.SLOW, "lookup", AbortSignal.NEVER, gated(id)))
            .toList();
    assertThat(runtime.offload(() -> "file").await()).isEqualTo("file");
    awaitStatus(4, 2, 3);
    gate.release(5);
    assertThat(Promise.all(slow).await()).containsExactly(0, 1, 2, 3, 4);
  }
}
