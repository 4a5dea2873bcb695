package io.triloop.bench.load;

import io.triloop.bench.input.RunFailedException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/**
 * Holds connections to one server, and runs one {@link Schedule} after another over them.
 *
 * {@snippet :
 * try (var load = LoadGenerator.connect(address, Traffic.http(Request.get("/plaintext")))) {
 *   LoadResult result = load.run(Schedule.open(20_000, Duration.ofSeconds(10)));
 * }
 * }
 */
public final class LoadGenerator implements Closeable {
  /**
   * How the generator uses its machine.
   *
   * @param ownCpus whether each thread has a CPU to itself, and so may poll without sleeping; if
   *     not, it naps, which adds up to about 0.1 ms to latencies
   * @param seed shifts the order of a mix
   */
  public record Options(int threads, boolean ownCpus, long seed) {
    /** One thread that leaves its CPU to others when it has nothing to do. */
    public static final Options MODEST = new Options(1, false, 0);
  }

  private static final int MOST_INTERVALS = 600;

  /** Time for the threads to wake before the first request is due. */
  private static final long HEAD_START_NANOS = 2_000_000;

  private final Traffic traffic;
  private final List<Worker> workers = new ArrayList<>();
  private final ExecutorService threads;

  private LoadGenerator(Traffic traffic, int threadCount) {
    this.traffic = traffic;
    threads =
        Executors.newFixedThreadPool(
            threadCount, Thread.ofPlatform().name("triloop-load-", 0).daemon().factory());
  }

  /** Opens the traffic's connections, with {@link Options#MODEST}. */
  public static LoadGenerator connect(InetSocketAddress server, Traffic traffic)
      throws IOException {
    return connect(server, traffic, Options.MODEST);
  }

  /**
   * Opens the traffic's connections, TLS handshakes included.
   *
   * @throws IOException if the server does not take them
   * @throws RunFailedException if this machine has too few descriptors or ports
   */
  public static LoadGenerator connect(InetSocketAddress server, Traffic traffic, Options options)
      throws IOException {
    Optional<String> shortage = SocketLimits.shortage(traffic.connections());
    if (shortage.isPresent()) {
      throw new RunFailedException(shortage.get());
    }
    int threadCount = Math.clamp(options.threads(), 1, traffic.connections());
    var fitted = new Options(threadCount, options.ownCpus(), options.seed());
    var mix = new Mix(traffic, authority(server), options.seed());
    var generator = new LoadGenerator(traffic, threadCount);
    try {
      for (int i = 0; i < threadCount; i++) {
        generator.workers.add(new Worker(server, traffic, mix, fitted, i));
        generator.workers.getLast().connect();
      }
      return generator;
    } catch (IOException | RuntimeException e) {
      generator.close();
      throw e;
    }
  }

  /** Runs a schedule, with a time series in seconds. */
  public LoadResult run(Schedule schedule) throws IOException {
    return run(schedule, Duration.ofSeconds(1));
  }

  /**
   * Runs a schedule, and returns when every request is answered or has failed.
   *
   * @param interval the step of the time series, widened if it would have over 600 points
   */
  public LoadResult run(Schedule schedule, Duration interval) throws IOException {
    Duration span = schedule.duration().plus(traffic.timeout());
    Duration step =
        interval.multipliedBy(Math.ceilDiv(span.dividedBy(interval) + 1, MOST_INTERVALS));
    List<Tally> tallies =
        workers.stream().map(worker -> new Tally(traffic, schedule, step)).toList();
    List<Callable<Tally>> tasks = new ArrayList<>();
    long start = System.nanoTime() + HEAD_START_NANOS;
    for (int i = 0; i < workers.size(); i++) {
      Worker worker = workers.get(i);
      Tally tally = tallies.get(i);
      tasks.add(() -> worker.run(schedule, tally, start));
    }
    try {
      for (Future<Tally> task : threads.invokeAll(tasks)) {
        task.get();
      }
      return Tally.sum(tallies);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("the load was interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof RuntimeException unchecked) {
        throw unchecked;
      }
      throw new IOException(e.getCause());
    }
  }

  private static String authority(InetSocketAddress server) {
    String host = server.getHostString();
    return (host.contains(":") ? "[" + host + "]" : host) + ":" + server.getPort();
  }

  @Override
  public void close() throws IOException {
    threads.shutdownNow();
    threads.close();
    for (Worker worker : workers) {
      worker.close();
    }
  }
}
