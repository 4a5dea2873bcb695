package io.triloop.bench.jmh;

import io.triloop.AsyncRuntime;
import io.triloop.Promise;
import io.triloop.bench.scenario.SelfSigned;
import io.triloop.net.TlsOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Param;

/**
 * The base of the suites that time a client against a server that is the same for all, on loopback
 * in this JVM. Each runtime is used in its own style: blocking on {@code vthread}, and promises
 * elsewhere. The baseline is the JDK's own client, with a platform thread for each connection.
 *
 * <p>Each suite warms up for as long as its slowest contender needs. The larger a stack, the longer
 * it takes to compile, so a short warm-up would favour the small ones several times over.
 */
public abstract class NetworkSuite extends Suite {
  @Param({"loop", "reactor", "vthread", "jdk"})
  public String runtime;

  /** One connection's operation, in both styles. Each returns how many bytes it moved. */
  protected interface Lane {
    Promise<Long> run();

    long runSync();
  }

  /** Returns a throwaway certificate for 127.0.0.1, which serves and is trusted. */
  protected static TlsOptions selfSigned() throws IOException {
    Path folder = Files.createTempDirectory("triloop");
    try (AsyncRuntime cleaner = AsyncRuntime.create("loop")) {
      SelfSigned files = SelfSigned.createIn(folder);
      TlsOptions tls =
          TlsOptions.pem(files.certificate(), files.key()).withTrust(files.certificate());
      cleaner.fs().rmRecursiveSync(folder);
      return tls;
    }
  }

  /** As {@link #selfSigned} if {@code secure}, and otherwise null. */
  protected static @Nullable TlsOptions tlsIf(boolean secure) throws IOException {
    return secure ? selfSigned() : null;
  }

  /** Returns a batch that runs all the lanes at once, each {@code times} times in turn. */
  protected final Callable<Long> batchOf(AsyncRuntime started, List<Lane> lanes, int times) {
    return () ->
        inRoot(
            started,
            () -> {
              List<Promise<Long>> totals = new ArrayList<>();
              for (Lane lane : lanes) {
                totals.add(
                    runtime.equals("vthread")
                        ? started.spawn(() -> inTurn(lane::runSync, times))
                        : new Repetition<Long>(times, lane::run, bytes -> bytes).start(1));
              }
              return Promise.all(totals).then(all -> all.stream().mapToLong(n -> n).sum());
            });
  }

  /** As {@link #batchOf}, for the baseline. */
  protected final Callable<Long> jdkBatchOf(List<Callable<Long>> lanes, int times) {
    ExecutorService threads = keep(Executors.newFixedThreadPool(lanes.size()));
    List<Callable<Long>> tasks = new ArrayList<>();
    lanes.forEach(lane -> tasks.add(() -> inTurn(lane, times)));
    return () -> {
      long sum = 0;
      for (Future<Long> total : threads.invokeAll(tasks)) {
        sum += total.get();
      }
      return sum;
    };
  }

  /** Returns {@code count} lanes that share one client. */
  protected static <T> List<T> lanes(int count, T lane) {
    return Collections.nCopies(count, lane);
  }

  private static long inTurn(Callable<Long> operation, int times) throws Exception {
    long sum = 0;
    for (int i = 0; i < times; i++) {
      sum += operation.call();
    }
    return sum;
  }
}
