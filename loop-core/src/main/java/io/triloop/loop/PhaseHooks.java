package io.triloop.loop;

import io.triloop.spi.Handle;
import io.triloop.spi.Stage;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/** The idle phase or the prepare phase. */
final class PhaseHooks {
  private final EventLoop loop;
  private final Stage phase;
  private final Set<Hook> hooks = new LinkedHashSet<>();

  PhaseHooks(EventLoop loop, Stage phase) {
    this.loop = loop;
    this.phase = phase;
  }

  /** Safe from any thread. */
  PhaseHook add(Runnable callback) {
    Hook hook = new Hook(Objects.requireNonNull(callback));
    loop.dispatch(hook::start);
    return hook;
  }

  boolean isEmpty() {
    return hooks.isEmpty();
  }

  /** Runs those that were there when the phase began, and still are. */
  void runAll() {
    loop.enter(phase);
    if (hooks.isEmpty()) {
      return;
    }
    for (Hook hook : List.copyOf(hooks)) {
      if (hook.isOpen() && !loop.runtime().isClosed()) {
        loop.run(phase, hook, hook);
      }
    }
  }

  private final class Hook extends Handle implements PhaseHook, Runnable {
    private final Runnable callback;
    private boolean cancelled;

    Hook(Runnable callback) {
      super(loop);
      this.callback = callback;
    }

    void start() {
      if (!cancelled && open()) {
        hooks.add(this);
        loop.traceQueued(phase, this);
      }
    }

    @Override
    public void run() {
      loop.invoke(callback);
      if (isOpen()) {
        loop.traceQueued(phase, this);
      }
    }

    @Override
    public void cancel() {
      loop.dispatch(
          () -> {
            cancelled = true;
            finish();
            hooks.remove(this);
            loop.traceDropped(phase, this);
          });
    }

    @Override
    public PhaseHook ref() {
      setReferenced(true);
      return this;
    }

    @Override
    public PhaseHook unref() {
      setReferenced(false);
      return this;
    }

    @Override
    protected void abort(Throwable reason) {
      cancel();
    }

    @Override
    protected String describe() {
      return phase + " hook";
    }
  }
}
