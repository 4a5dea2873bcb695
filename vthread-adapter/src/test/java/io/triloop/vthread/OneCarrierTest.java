package io.triloop.vthread;

import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.contract.ChildJvm;
import io.triloop.net.Server;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;

/** Nothing preempts a virtual thread, so on one core, busy work has to give way by itself. */
class OneCarrierTest {
  @Test
  void busyContextsLetTimersRun() throws Exception {
    String oneCarrier = "-Djdk.virtualThreadScheduler.parallelism=1";
    try (ChildJvm child = ChildJvm.start(Busy.class, oneCarrier, "-XX:TieredStopAtLevel=1")) {
      assertThat(child.ask("slices")).isEqualTo("a timer fired");
      assertThat(child.ask("immediates")).isEqualTo("a timer fired");
      assertThat(child.ask("writes")).isEqualTo("a timer fired");
    }
  }

  static final class Busy {
    private final AsyncRuntime runtime = AsyncRuntime.create();
    private final CountDownLatch busy = new CountDownLatch(10_000);

    public static void main(String[] args) {
      ChildJvm.answerQuestions(work -> new Busy().sleepBeside(work));
    }

    private String sleepBeside(String work) {
      try (runtime) {
        for (int i = 0; i < 2; i++) {
          switch (work) {
            case "slices" ->
                runtime.spawn(() -> runtime.timers().inSlices(Duration.ofMillis(1), this::step));
            case "immediates" -> runtime.spawn(this::chain);
            default -> writeToAFastReader();
          }
        }
        busy.await();
        runtime.timers().sleep(Duration.ofMillis(1)).await();
        return "a timer fired";
      } catch (InterruptedException e) {
        throw new IllegalStateException(e);
      }
    }

    private boolean step() {
      busy.countDown();
      return true;
    }

    private boolean chain() {
      runtime.timers().setImmediate(this::chain);
      return step();
    }

    private void writeToAFastReader() {
      Server server =
          runtime
              .net()
              .listenBlocking(
                  0,
                  socket -> {
                    while (step()) {
                      socket.writeSync(Bytes.of("x"));
                    }
                  })
              .await();
      Thread.ofPlatform().daemon().start(() -> discardAll(server.port()));
    }

    private static void discardAll(int port) {
      try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
        socket.getInputStream().transferTo(OutputStream.nullOutputStream());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }
}
