package io.triloop.vthread;

import io.triloop.Registration;
import io.triloop.RuntimeOptions;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Lane;
import io.triloop.spi.LockContext;
import io.triloop.spi.Network;
import io.triloop.spi.SerialContext;
import java.util.List;
import java.util.Map;

/** A thread for each connection, and for whatever else waits. Every context is a lock. */
public final class VirtualThreadRuntime extends AbstractRuntime {
  private final LockContext root = new LockContext(this);
  private final Network network = new BlockingNetwork(this);
  private final boolean virtual;
  private final Workers workers;
  private final Clock clock;
  private final PlatformThreads platformThreads = new PlatformThreads();

  /** Makes a runtime. It starts threads only as work needs them. */
  public VirtualThreadRuntime(RuntimeOptions options) {
    super(
        isVirtual(options)
            ? Thread.ofVirtual().name("triloop-vthread").factory()
            : Thread.ofPlatform().daemon().name("triloop-thread").factory());
    virtual = isVirtual(options);
    workers = new Workers(options.poolSize(), virtual, platformThreads);
    clock = new Clock(platformThreads.named("triloop-clock"));
  }

  private static boolean isVirtual(RuntimeOptions options) {
    return options.threads() != RuntimeOptions.Threads.PLATFORM;
  }

  @Override
  public String name() {
    return "vthread";
  }

  @Override
  public Map<String, String> settings() {
    return Map.of(
        "threads",
        virtual ? "virtual" : "platform",
        "pool",
        workers.describeLimit(),
        "transport",
        "blocking");
  }

  @Override
  public SerialContext root() {
    return root;
  }

  @Override
  protected List<? extends SerialContext> loopContexts() {
    return List.of();
  }

  @Override
  public Network network() {
    return network;
  }

  @Override
  protected Registration submit(Lane lane, Runnable job) {
    return workers.submit(lane, job);
  }

  @Override
  protected Registration schedule(SerialContext context, long delayNanos, Runnable task) {
    return clock.schedule(context, delayNanos, task);
  }

  @Override
  protected boolean isWorkerThread() {
    return workers.ownsCurrentThread();
  }

  @Override
  protected void stopThreads() throws InterruptedException {
    workers.stop();
    clock.stop();
    platformThreads.join();
  }
}
