package io.triloop.contract;

import static io.triloop.contract.ProcessResources.descriptors;
import static io.triloop.contract.ProcessResources.liveHeap;
import static io.triloop.contract.ProcessResources.runtimeThreads;
import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.RuntimeOptions;
import io.triloop.net.Server;
import io.triloop.net.Socket;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Closing a runtime settles what was pending, and gives back all that the runtime took. */
class NothingLeftContractTest extends Contract {
  private static final Duration HOUR = Duration.ofHours(1);
  private static final Bytes MORE_THAN_THE_KERNEL_TAKES = Bytes.copyOf(new byte[32 << 20]);

  @TempDir Path scratch;

  @ParameterizedTest
  @EnumSource(RuntimeOptions.Threads.class)
  void closeSettlesAllPendingWorkAndLeavesNoThreadOrDescriptor(RuntimeOptions.Threads threads)
      throws IOException {
    // The far ends are the JDK's, so that no result comes from the peer closing first.
    try (var silent = new ServerSocket(0, 50, InetAddress.getLoopbackAddress())) {
      closeWithWorkPending(threads, silent.getLocalPort());
    }
  }

  private void closeWithWorkPending(RuntimeOptions.Threads threads, int silentPort) {
    // The JDK opens its own pollers on first use, and keeps them.
    leaveWorkPending(runtime, silentPort);
    runtime.close();
    List<String> threadsBefore = runtimeThreads(scratch);
    long descriptorsBefore = descriptors();

    recreate(RuntimeOptions.DEFAULTS.withThreads(threads));
    List<Promise<?>> pending = leaveWorkPending(runtime, silentPort);
    assertThat(pending).noneMatch(Promise::isSettled);
    assertThat(runtimeThreads(scratch)).hasSizeGreaterThan(threadsBefore.size());
    runtime.close();

    assertThat(descriptors()).isLessThanOrEqualTo(descriptorsBefore);
    assertThat(pending).allMatch(Promise::isSettled);
    pending.forEach(promise -> assertRejects(promise, "ERR_RUNTIME_CLOSED"));
    eventually("its threads end", () -> threadsBefore.containsAll(runtimeThreads(scratch)));
  }

  private List<Promise<?>> leaveWorkPending(AsyncRuntime target, int silentPort) {
    target.fs().writeFile(scratch.resolve("file"), Bytes.of("x")).await();
    target.compute(() -> 1).await();
    target.timers().setInterval(() -> {}, HOUR);
    Server reading = target.net().listenBlocking(0, Socket::readSync).await();
    target.net().connect("localhost", reading.port()).await();
    eventually("a handler is reading", () -> reading.connections() == 1);
    Socket socket = target.net().connect("127.0.0.1", silentPort).await();
    List<Promise<?>> pending =
        List.of(
            socket.read(),
            socket.write(MORE_THAN_THE_KERNEL_TAKES),
            socket.write(Bytes.of("queued")),
            socket.end(),
            target.timers().sleep(HOUR),
            target.from(new CompletableFuture<>()),
            target.spawn(() -> target.timers().sleep(HOUR).await()),
            target.spawn(
                () -> {
                  target.timers().sleepSync(HOUR);
                  return "woke";
                }));
    // Calls from outside are queued: once this is answered, all of them have begun.
    target.activeResources().await();
    return pending;
  }

  @Test
  @Tag("slow")
  void aThousandCyclesOfCreateAndCloseLeakNothing() {
    runtime.close();
    for (int i = 0; i < 50; i++) {
      useAndClose();
    }
    List<String> threadsBefore = runtimeThreads(scratch);
    long descriptorsBefore = descriptors();
    long heapBefore = liveHeap();

    List<WeakReference<AsyncRuntime>> closed = new ArrayList<>();
    for (int i = 0; i < 1000; i++) {
      closed.add(useAndClose());
    }

    assertThat(descriptors()).isLessThanOrEqualTo(descriptorsBefore);
    eventually("their threads end", () -> threadsBefore.containsAll(runtimeThreads(scratch)));
    eventually(
        "they are collected, and the heap is back within a kilobyte a cycle",
        () ->
            liveHeap() - heapBefore < 1 << 20
                && closed.stream().allMatch(reference -> reference.refersTo(null)));
  }

  private static WeakReference<AsyncRuntime> useAndClose() {
    try (AsyncRuntime cycle = AsyncRuntime.create(RUNTIME)) {
      cycle.timers().setTimeout(() -> {}, HOUR);
      Server server = cycle.net().listen(0, TcpContractTest::echo).await();
      Socket socket = cycle.net().connect("127.0.0.1", server.port()).await();
      socket.writeSync(cycle.offload(() -> Bytes.of("x")).await());
      assertThat(socket.readSync().text()).isEqualTo("x");
      return new WeakReference<>(cycle);
    }
  }
}
