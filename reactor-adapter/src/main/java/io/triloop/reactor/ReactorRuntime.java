package io.triloop.reactor;

import io.triloop.Registration;
import io.triloop.RuntimeOptions;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Lane;
import io.triloop.spi.Network;
import io.triloop.spi.SerialContext;
import java.util.List;
import java.util.Map;
import reactor.netty.resources.LoopResources;

/** Reactor's model: an event loop a core, and schedulers for what would block one. */
public final class ReactorRuntime extends AbstractRuntime {
  private static final int POOL_THREADS_PER_CORE = 10;

  private final Loops loops;
  private final WorkQueue blocking;
  private final WorkQueue computing;
  private final ReactorNetwork network;
  private final Map<String, String> settings;

  /** Makes a runtime, whose threads start as they are needed. */
  public ReactorRuntime(RuntimeOptions options) {
    super(Thread.ofVirtual().name("triloop-blocking").factory());
    int cores = Runtime.getRuntime().availableProcessors();
    boolean virtual = options.threads() == RuntimeOptions.Threads.VIRTUAL;
    int usualPoolSize = virtual ? Integer.MAX_VALUE : POOL_THREADS_PER_CORE * cores;
    int poolSize = options.poolSize() > 0 ? options.poolSize() : usualPoolSize;
    loops = new Loops(this, options.loops() > 0 ? options.loops() : cores);
    blocking = virtual ? WorkQueue.virtual(poolSize) : WorkQueue.boundedElastic(poolSize);
    computing = WorkQueue.parallel(cores);
    network = new ReactorNetwork(loops, options.sharedCodec());
    settings =
        Map.of(
            "loops",
            "" + loops.contexts().size(),
            "pool",
            poolSize == Integer.MAX_VALUE ? "unbounded" : "" + poolSize,
            "poolThreads",
            virtual ? "virtual" : "boundedElastic",
            "computeThreads",
            "" + cores,
            "httpCodec",
            options.sharedCodec() ? "shared" : "reactor-netty",
            "transport",
            loops.transportName());
  }

  /**
   * Returns this runtime's event loops, for a library on Reactor Netty, such as an R2DBC driver, to
   * share. They end when the runtime closes.
   */
  public LoopResources loopResources() {
    return useNative -> loops.group();
  }

  @Override
  public String name() {
    return "reactor";
  }

  @Override
  public Map<String, String> settings() {
    return settings;
  }

  @Override
  public SerialContext root() {
    return loops.contexts().getFirst();
  }

  @Override
  protected List<? extends SerialContext> loopContexts() {
    return loops.contexts();
  }

  @Override
  public Network network() {
    return network;
  }

  @Override
  protected Registration submit(Lane lane, Runnable job) {
    return (lane == Lane.COMPUTE ? computing : blocking).submit(job, lane == Lane.SLOW);
  }

  @Override
  protected Registration schedule(SerialContext context, long delayNanos, Runnable task) {
    NettyContext loop = loops.serving(context);
    return loop.schedule(delayNanos, loop == context ? task : () -> context.post(task));
  }

  @Override
  protected boolean isWorkerThread() {
    return blocking.ownsCurrentThread() || computing.ownsCurrentThread();
  }

  @Override
  protected void stopThreads() throws InterruptedException {
    blocking.stop();
    computing.stop();
    loops.stop();
  }
}
