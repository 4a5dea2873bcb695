package io.triloop.spi;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;

/** Rejections that had no handler when they happened, and may still get one. */
final class Rejections {
  private static final long GRACE_NANOS = 5_000_000_000L;

  private record Suspect(Throwable error, BooleanSupplier handled) {}

  private final List<Suspect> suspects = new ArrayList<>();
  private int pruneAt = 64;

  void add(Throwable error, BooleanSupplier handled) {
    // Blocking code that runs for days puts the report off for as long.
    if (suspects.size() == pruneAt) {
      suspects.removeIf(suspect -> suspect.handled.getAsBoolean());
      pruneAt = Math.max(64, suspects.size() * 2);
    }
    suspects.add(new Suspect(error, handled));
  }

  void report(Lifecycle lifecycle) {
    for (Suspect suspect : suspects) {
      if (!suspect.handled.getAsBoolean()) {
        lifecycle.unhandled(suspect.error, true);
      }
    }
  }

  /**
   * Nothing marks the moment when an outside thread has finished attaching handlers. It gets a few
   * seconds, or until the runtime closes; and since that is a guess, the report ends no run.
   */
  static void reportLate(SerialContext context, Throwable error, BooleanSupplier handled) {
    if (handled.getAsBoolean() || context.runtime().isClosed()) {
      return;
    }
    new Handle(context) {
      void start() {
        setReferenced(false);
        if (open()) {
          context.timer(() -> abort(error), GRACE_NANOS, false).unref();
        }
      }

      @Override
      protected void abort(Throwable reason) {
        if (finish() && !handled.getAsBoolean()) {
          context.runtime().lifecycle().unhandled(error, false);
        }
      }

      @Override
      protected String describe() {
        return "rejection";
      }
    }.start();
  }
}
