package io.triloop.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.AbortController;
import io.triloop.AsyncException;
import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Context;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.contract.SequentialModels.Closable;
import io.triloop.contract.SequentialModels.Counter;
import io.triloop.contract.SequentialModels.FirstWins;
import io.triloop.net.Server;
import io.triloop.net.Socket;
import io.triloop.spi.AbstractRuntime;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.jetbrains.lincheck.datastructures.Operation;
import org.jetbrains.lincheck.datastructures.StressOptions;
import org.jetbrains.lincheck.datastructures.Validate;
import org.jetbrains.lincheck.jvm.agent.InstrumentationMode;
import org.jetbrains.lincheck.jvm.agent.LincheckInstrumentation;

/**
 * Lincheck races the operations of each class below on real threads and sockets, and checks that
 * some order of them explains every outcome. A lost wake-up shows as a hang.
 */
public final class Races {
  // Lincheck makes the racing objects itself, so they find the runtime here.
  private static AsyncRuntime shared;
  private static Server echo;

  private Races() {}

  public static void main(String[] args) {
    // Left to attach itself, Lincheck rewrites every loaded class twice for each race, which takes
    // far longer than the race. This does it once, before the runtime's classes are loaded.
    LincheckInstrumentation.INSTANCE.attachJavaAgentStatically(ByteBuddyAgent.install());
    LincheckInstrumentation.INSTANCE.install(InstrumentationMode.STRESS);
    shared = AsyncRuntime.create();
    ChildJvm.answerQuestions(Races::run);
  }

  private static String run(String name) {
    switch (name) {
      case "wake-up" -> race(WakeUp.class, Counter.class, 100);
      case "wake-up in select" -> withServer(() -> race(WakeUp.class, Counter.class, 100));
      case "settling" -> race(Settling.class, FirstWins.class, 60);
      case "abort" -> race(AbortOrComplete.class, FirstWins.class, 60);
      case "hand-over" -> race(HandOver.class, Counter.class, 60);
      case "socket close" -> withServer(() -> race(SocketClose.class, Closable.class, 20));
      case "runtime close" -> withServer(() -> race(RuntimeClose.class, Closable.class, 12));
      default -> throw new IllegalArgumentException(name);
    }
    return "linearizable";
  }

  private static void withServer(Runnable race) {
    echo = shared.net().listen(0, TcpContractTest::echo).await();
    race.run();
    Contract.eventually("no socket is left open", () -> echo.connections() == 0);
    echo.close();
  }

  private static void race(Class<?> operations, Class<?> model, int invocations) {
    new StressOptions()
        .threads(2)
        .actorsBefore(0)
        .actorsPerThread(2)
        .actorsAfter(1)
        .iterations(8)
        .invocationsPerIteration(invocations)
        .sequentialSpecification(model)
        .minimizeFailedScenario(false)
        .check(operations);
  }

  private static String outcome(Promise<?> promise) {
    try {
      return String.valueOf(promise.await());
    } catch (AsyncException e) {
      return e.code();
    }
  }

  /** A plain counter, confined to the root context. */
  public static class WakeUp {
    private int count;

    @Operation
    public int increment() {
      return shared.root().call(() -> Promise.resolve(count++)).await();
    }
  }

  /** The first outcome wins, and callbacks hear that one. */
  public static class Settling {
    private final Deferred<Integer> deferred = shared.deferred();
    private final Queue<Promise<Integer>> derived = new ConcurrentLinkedQueue<>();
    private final AtomicInteger callbacks = new AtomicInteger();

    @Operation
    public String resolve(int value) {
      deferred.resolve(value);
      return outcome(deferred.promise());
    }

    @Operation
    public String reject() {
      deferred.reject(new AsyncException("EIO", "lost"));
      return outcome(deferred.promise());
    }

    @Operation
    public void listen() {
      derived.add(deferred.promise().finallyDo(callbacks::incrementAndGet));
    }

    @Validate
    public void everyCallbackRanOnce() {
      String first = resolve(Integer.MIN_VALUE);
      assertThat(derived).allSatisfy(promise -> assertThat(outcome(promise)).isEqualTo(first));
      assertThat(callbacks).hasValue(derived.size());
    }
  }

  /** One request, as every runtime's I/O is built. */
  public static class AbortOrComplete {
    private final AbortController controller = new AbortController();
    private final CompletableFuture<String> resource = new CompletableFuture<>();
    private final AtomicInteger released = new AtomicInteger();
    private final Promise<String> result;

    public AbortOrComplete() {
      CompletableFuture<Void> started = new CompletableFuture<>();
      result =
          io.triloop.spi.Operation.start(
              (AbstractRuntime) shared,
              "race",
              controller.signal(),
              request -> {
                request.onLateResult(late -> released.incrementAndGet());
                var unused = resource.thenAccept(request::resolve);
                started.complete(null);
              });
      started.join();
    }

    @Operation
    public String complete() {
      resource.complete("resource");
      return outcome(result);
    }

    @Operation
    public String abort() {
      controller.abort();
      return outcome(result);
    }

    @Validate
    public void theResourceHasOneOwner() {
      int expected = complete().equals("resource") ? 0 : 1;
      assertThat(shared.root().call(() -> Promise.resolve(released.get())).await())
          .isEqualTo(expected);
    }
  }

  /** A plain counter in a blocking context, whose users wait in the middle of their callbacks. */
  public static class HandOver {
    private final Context context = shared.spawn(Context::current).await();
    private final AtomicInteger inside = new AtomicInteger();
    private int count;

    private int incrementAlone() {
      assertThat(inside.incrementAndGet()).isEqualTo(1);
      int seen = count;
      assertThat(context.isCurrent()).isTrue();
      count = seen + 1;
      inside.decrementAndGet();
      return seen;
    }

    @Operation
    public int increment() {
      return context.call(() -> Promise.resolve(incrementAlone())).await();
    }

    @Operation
    public int incrementAfterAwaitingOtherWork() {
      return afterAwaiting(() -> shared.offload(() -> 0));
    }

    /** Hangs unless {@code await} lets go of the context. */
    @Operation
    public int incrementAfterAwaitingThisContext() {
      return afterAwaiting(() -> Promise.resolve(0).then(zero -> zero));
    }

    private int afterAwaiting(Supplier<Promise<Integer>> work) {
      return context.call(() -> Promise.resolve(work.get().await() + incrementAlone())).await();
    }

    @Validate
    public void callbacksNeverOverlapped() {
      assertThat(inside).hasValue(0);
    }
  }

  /** Nothing succeeds after the close, and nothing waits for ever. */
  public static class SocketClose {
    private static final Bytes DATA = Bytes.of("x");

    private final Socket socket = shared.net().connect("127.0.0.1", echo.port()).await();
    private final Queue<Promise<String>> reads = new ConcurrentLinkedQueue<>();

    @Operation
    public String write() {
      return outcome(socket.write(DATA));
    }

    @Operation
    public void startRead() {
      reads.add(socket.read().then(data -> "data").catchError(e -> ((AsyncException) e).code()));
    }

    @Operation
    public void close() {
      socket.close();
      socket.closed().await();
    }

    @Validate
    public void everyReadSettles() {
      close();
      assertThat(reads.stream().map(Promise::await))
          .isSubsetOf("data", "ERR_READ_PENDING", "ERR_STREAM_DESTROYED");
    }
  }

  /** Work that races the close either finishes or is refused. */
  public static class RuntimeClose {
    private final AsyncRuntime own = AsyncRuntime.create();
    private final Queue<Promise<?>> started = new ConcurrentLinkedQueue<>();

    @Operation
    public void connectAndRead() {
      started.add(own.net().connect("127.0.0.1", echo.port()).thenCompose(Socket::read));
    }

    @Operation
    public void listen() {
      started.add(own.net().listen(0, Socket::closed).thenCompose(Server::closed));
    }

    @Operation
    public void offload() {
      started.add(own.offload(() -> null));
    }

    @Operation
    public void close() {
      own.close();
    }

    @Validate
    public void everythingSettles() {
      own.close();
      assertThat(started.stream().map(Races::outcome))
          .isSubsetOf(List.of("null", "ERR_RUNTIME_CLOSED"));
    }
  }
}
