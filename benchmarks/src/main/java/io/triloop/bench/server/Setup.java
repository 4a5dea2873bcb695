package io.triloop.bench.server;

import io.triloop.AsyncRuntime;
import io.triloop.RuntimeOptions;
import io.triloop.RuntimeOptions.Threads;
import io.triloop.bench.input.UsageException;
import java.util.Arrays;
import java.util.Locale;

/** Each way to run the application on the API: a runtime, its options, and a handler style. */
public enum Setup {
  LOOP("loop", Style.PROMISE, "One event-loop thread and a worker pool of 4, as in Node"),
  REACTOR("reactor", Style.PROMISE, "Reactor Netty with a loop per core, and Reactor's schedulers"),
  VTHREAD("vthread", Style.BLOCKING, "A virtual thread per connection, with blocking I/O"),
  LOOP_CLUSTER("loop", Style.PROMISE, "An event loop per core, on one port"),
  REACTOR_VT("reactor", Style.PROMISE, "Reactor with blocking work on virtual threads"),
  REACTOR_CODEC("reactor", Style.PROMISE, "The shared HTTP codec over Reactor Netty's TCP server"),
  VTHREAD_PROMISE("vthread", Style.PROMISE, "Virtual threads running the promise handlers"),
  THREADS("vthread", Style.BLOCKING, "A platform thread per connection");

  /** How handlers are written. */
  public enum Style {
    PROMISE,
    BLOCKING;

    public String id() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final String runtime;
  private final Style style;
  private final String description;

  Setup(String runtime, Style style, String description) {
    this.runtime = runtime;
    this.style = style;
    this.description = description;
  }

  public static Setup named(String id) {
    return Arrays.stream(values())
        .filter(setup -> setup.id().equalsIgnoreCase(id.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                UsageException.unknown(
                    "runtime", id, Arrays.stream(values()).map(Setup::id).toList()));
  }

  /** What {@code --runtime} calls it. */
  public String id() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  public String runtime() {
    return runtime;
  }

  public Style style() {
    return style;
  }

  public String description() {
    return description;
  }

  /** Makes the runtime. A pool size of 0 leaves it the model's own. */
  public AsyncRuntime create(int poolSize) {
    RuntimeOptions options = RuntimeOptions.DEFAULTS.withPoolSize(poolSize);
    return AsyncRuntime.create(
        runtime,
        switch (this) {
          case LOOP_CLUSTER -> options.withLoops(Runtime.getRuntime().availableProcessors());
          case REACTOR_VT -> options.withThreads(Threads.VIRTUAL);
          case REACTOR_CODEC -> options.withSharedCodec(true);
          case THREADS -> options.withThreads(Threads.PLATFORM);
          case LOOP, REACTOR, VTHREAD, VTHREAD_PROMISE -> options;
        });
  }
}
