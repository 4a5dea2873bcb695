package io.triloop.loop;

import io.triloop.Registration;
import io.triloop.RuntimeOptions;
import io.triloop.Timeout;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Errors;
import io.triloop.spi.Lane;
import io.triloop.spi.Network;
import io.triloop.spi.SerialContext;
import io.triloop.spi.Tracer;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Node's model: one thread runs every callback, and a small pool does what would block it. */
public final class LoopRuntime extends AbstractRuntime {
  private static final int DEFAULT_POOL_SIZE = 4;
  private static final ThreadLocal<Tracer.@Nullable Factory> TRACERS =
      new InheritableThreadLocal<>();

  private final List<EventLoop> loops;
  private final EventLoop root;
  private final WorkerPool pool;
  private final LoopNetwork network = new LoopNetwork(this);
  private final Set<Watchdog> watchdogs = ConcurrentHashMap.newKeySet();

  /** Starts a loop with the default options. */
  public LoopRuntime() {
    this(RuntimeOptions.DEFAULTS);
  }

  /** Starts the loop, or with {@code options.loops()} above one, a cluster of them. */
  public LoopRuntime(RuntimeOptions options) {
    this(options, null);
  }

  /** Starts a loop whose timers go by {@code clock}. */
  public LoopRuntime(ManualClock clock) {
    this(RuntimeOptions.DEFAULTS, clock);
  }

  /** Starts a loop whose timers go by {@code clock}, or by real time if that is null. */
  public LoopRuntime(RuntimeOptions options, @Nullable ManualClock clock) {
    super(Thread.ofVirtual().name("triloop-blocking").factory());
    int loopCount = Math.max(1, options.loops());
    int poolSize = options.poolSize() == 0 ? DEFAULT_POOL_SIZE : options.poolSize();
    if (clock != null) {
      if (loopCount > 1) {
        throw new IllegalArgumentException("a manual clock drives one loop, not a cluster");
      }
      clock.drive(this);
    }
    Tracer.Factory tracers = TRACERS.get();
    Tracer tracer = tracers == null ? null : tracers.create(this, loopCount, poolSize);
    loops =
        IntStream.range(0, loopCount)
            .mapToObj(n -> new EventLoop(this, "triloop-loop-" + n, clock, n == 0 ? tracer : null))
            .toList();
    root = loops.getFirst();
    // A manual clock waits for the pool, so the loop must hear when that is done.
    pool = new WorkerPool(poolSize, tracer, clock == null ? () -> {} : () -> root.post(() -> {}));
    loops.forEach(loop -> loop.thread.start());
  }

  /** Calls {@code program}, and traces the first loop and the pool of each runtime it makes. */
  public static <T> T traced(Tracer.Factory tracers, Callable<T> program) throws Exception {
    TRACERS.set(tracers);
    try {
      return program.call();
    } finally {
      TRACERS.remove();
    }
  }

  /** Runs {@code callback} on every turn of the caller's loop, which meanwhile never sleeps. */
  public PhaseHook onIdle(Runnable callback) {
    return loopFor(callerContext()).idle.add(callback);
  }

  /** Runs {@code callback} on every turn of the caller's loop, just before it polls for I/O. */
  public PhaseHook onPrepare(Runnable callback) {
    return loopFor(callerContext()).prepare.add(callback);
  }

  /** Starts to measure utilisation, and to sample the loops' delay every {@code resolution}. */
  public LoopMonitor monitor(Duration resolution) {
    return new LoopMonitor(loops, atLeastAMillisecond("resolution", resolution));
  }

  /** Logs a warning, with the loop's stack, for each callback that runs past {@code limit}. */
  public Registration watchdog(Duration limit) {
    Watchdog watchdog = new Watchdog(loops, atLeastAMillisecond("limit", limit));
    watchdogs.add(watchdog);
    if (isClosed()) {
      stop(watchdog);
      throw Errors.runtimeClosed();
    }
    return () -> stop(watchdog);
  }

  private void stop(Watchdog watchdog) {
    if (watchdogs.remove(watchdog)) {
      watchdog.stop();
    }
  }

  private static Duration atLeastAMillisecond(String name, Duration time) {
    if (time.toMillis() < 1) {
      throw new IllegalArgumentException("the " + name + " must be at least 1 ms, not " + time);
    }
    return time;
  }

  /** Returns how many jobs the worker pool is running, and how many wait. */
  public PoolStatus poolStatus() {
    return pool.status();
  }

  @Override
  public String name() {
    return "loop";
  }

  @Override
  public Map<String, String> settings() {
    return Map.of("loops", "" + loops.size(), "pool", "" + poolStatus().size(), "transport", "nio");
  }

  @Override
  public SerialContext root() {
    return root;
  }

  @Override
  protected List<? extends SerialContext> loopContexts() {
    return loops;
  }

  List<EventLoop> loops() {
    return loops;
  }

  /** Returns the loop that serves {@code context}: itself, or for blocking code, the first. */
  EventLoop loopFor(SerialContext context) {
    return context instanceof EventLoop loop ? loop : root;
  }

  @Override
  public Network network() {
    return network;
  }

  @Override
  protected Registration submit(Lane lane, Runnable job) {
    return pool.submit(job, lane == Lane.SLOW);
  }

  @Override
  protected Registration schedule(SerialContext context, long delayNanos, Runnable task) {
    Timeout timer = loopFor(context).timer(() -> context.post(task), delayNanos, false);
    return timer.unref();
  }

  @Override
  protected boolean isWorkerThread() {
    return pool.ownsCurrentThread();
  }

  @Override
  protected void stopThreads() throws InterruptedException {
    for (Watchdog watchdog : watchdogs) {
      stop(watchdog);
      watchdog.join();
    }
    pool.stop();
    for (EventLoop loop : loops) {
      loop.stop();
    }
  }
}
