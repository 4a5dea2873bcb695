package io.triloop;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A view of several signals. Listeners go straight to them, so a long-lived one leaks nothing. */
final class AnySignal extends AbortSignal {
  private final List<AbortSignal> sources;
  private final AtomicReference<@Nullable Throwable> firstSeen = new AtomicReference<>();

  AnySignal(List<AbortSignal> sources) {
    this.sources = sources;
  }

  @Override
  public @Nullable Throwable reason() {
    for (int i = 0; i < sources.size() && firstSeen.get() == null; i++) {
      Throwable reason = sources.get(i).reason();
      if (reason != null) {
        firstSeen.compareAndSet(null, reason);
      }
    }
    return firstSeen.get();
  }

  @Override
  Registration listen(Consumer<Throwable> listener) {
    AtomicBoolean fired = new AtomicBoolean();
    AtomicReference<Registration> whole = new AtomicReference<>(Registration.NONE);
    List<Registration> parts = new ArrayList<>();
    for (AbortSignal source : sources) {
      parts.add(
          source.listen(
              unused -> {
                if (!fired.getAndSet(true)) {
                  Objects.requireNonNull(whole.get()).cancel();
                  listener.accept(Objects.requireNonNull(reason()));
                }
              }));
    }
    Registration all = () -> parts.forEach(Registration::cancel);
    whole.set(all);
    if (fired.get()) {
      all.cancel();
    }
    return all;
  }
}
