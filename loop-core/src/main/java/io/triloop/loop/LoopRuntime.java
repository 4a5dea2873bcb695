package io.triloop.loop;

import io.triloop.Registration;
import io.triloop.RuntimeOptions;
import io.triloop.Timeout;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Lane;
import io.triloop.spi.Network;
import io.triloop.spi.SerialContext;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Node's model: one thread runs every callback, and a small pool does what would block it. */
public final class LoopRuntime extends AbstractRuntime {
  private static final int DEFAULT_POOL_SIZE = 4;

  private final List<EventLoop> loops;
  private final EventLoop root;
  private final WorkerPool pool;
  private final LoopNetwork network = new LoopNetwork(this);

  /** Starts the loop, or with {@code options.loops()} above one, a cluster of them. */
  public LoopRuntime(RuntimeOptions options) {
    super(Thread.ofVirtual().name("triloop-blocking").factory());
    pool = new WorkerPool(options.poolSize() == 0 ? DEFAULT_POOL_SIZE : options.poolSize());
    loops =
        IntStream.range(0, Math.max(1, options.loops()))
            .mapToObj(index -> new EventLoop(this, "triloop-loop-" + index))
            .toList();
    root = loops.getFirst();
    loops.forEach(EventLoop::start);
  }

  @Override
  public String name() {
    return "loop";
  }

  @Override
  public Map<String, String> settings() {
    return Map.of("loops", "" + loops.size(), "pool", "" + pool.size(), "transport", "nio");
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
    pool.stop();
    for (EventLoop loop : loops) {
      loop.stop();
    }
  }
}
