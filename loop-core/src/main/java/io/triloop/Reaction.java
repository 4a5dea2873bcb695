package io.triloop;

import io.triloop.spi.SerialContext;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One link of a chain. It is the derived promise, its source's listener and the microtask all at
 * once, so a link costs one allocation. One class with a kind keeps the call sites monomorphic.
 */
final class Reaction<R extends @Nullable Object> extends Promise<R> implements Runnable {
  static final byte THEN = 0;
  static final byte COMPOSE = 1;
  static final byte ACCEPT = 2;
  static final byte RUN = 3;
  static final byte CATCH = 4;
  static final byte CATCH_COMPOSE = 5;
  static final byte FINALLY = 6;
  static final byte OBSERVE = 7;
  static final byte WAKE = 8;

  // The two further hops that ECMAScript takes to adopt a returned promise.
  private static final byte ADOPT = 9;
  private static final byte FORWARD = 10;

  private byte kind;
  private @Nullable Object callback;
  @Nullable Promise<?> source;
  @Nullable Reaction<?> next;

  Reaction(@Nullable SerialContext owner, boolean madeOutside, byte kind, Object callback) {
    super(owner, madeOutside);
    this.kind = kind;
    this.callback = callback;
  }

  /** Schedules a newest-first list in the order in which it was registered. */
  static void scheduleAll(Reaction<?> newest, @Nullable SerialContext current) {
    if (newest.next == null) {
      newest.schedule(current);
      return;
    }
    Reaction<?> oldest = null;
    for (Reaction<?> link = newest; link != null; ) {
      Reaction<?> older = link.next;
      link.next = oldest;
      oldest = link;
      link = older;
    }
    while (oldest != null) {
      Reaction<?> newer = oldest.next;
      oldest.next = null;
      oldest.schedule(current);
      oldest = newer;
    }
  }

  void schedule(@Nullable SerialContext current) {
    SerialContext home = owner;
    if (home == null) {
      LockSupport.unpark((Thread) callback);
    } else if (home == current) {
      home.queueMicrotask(this);
    } else {
      home.execute(this);
    }
  }

  @Override
  public void run() {
    SerialContext home = Objects.requireNonNull(owner);
    for (Reaction<?> link = step(); link != null; link = link.step()) {
      // A lone successor with nothing queued ahead of it would run next anyway.
      if (link.next != null
          || link.owner != home
          || home.hasQueuedWork()
          || home.tracer() != null) {
        scheduleAll(link, home);
        return;
      }
    }
  }

  /** Takes one hop. If that settles this promise, returns its reactions, newest first. */
  @SuppressWarnings("unchecked")
  private @Nullable Reaction<?> step() {
    Promise<?> from = Objects.requireNonNull(source);
    Object action = callback;
    // A promise that is kept must not keep the chain behind it.
    source = null;
    callback = null;
    if (kind == ADOPT) {
      kind = FORWARD;
      from.subscribe(this, owner);
      return null;
    }
    Throwable error = from.error();
    if (kind == OBSERVE) {
      ((BiConsumer<@Nullable Object, @Nullable Throwable>) Objects.requireNonNull(action))
          .accept(from.value(), error);
      return null;
    }
    boolean catches = kind == CATCH || kind == CATCH_COMPOSE;
    if (action == null || (kind != FINALLY && catches != (error != null))) {
      return conclude(from.value(), error);
    }
    try {
      return apply(action, from, error != null ? error : from.value());
    } catch (Throwable e) {
      return conclude(null, e);
    }
  }

  @SuppressWarnings("unchecked")
  private @Nullable Reaction<?> apply(Object action, Promise<?> from, @Nullable Object input)
      throws Exception {
    switch (kind) {
      case THEN, CATCH -> {
        return conclude(((Fn<@Nullable Object, ?>) action).apply(input), null);
      }
      case ACCEPT -> ((Handler<@Nullable Object>) action).handle(input);
      case RUN -> ((Task) action).run();
      case FINALLY -> {
        ((Task) action).run();
        adopt(from);
        return null;
      }
      default -> {
        adopt(((Fn<@Nullable Object, Promise<?>>) action).apply(input));
        return null;
      }
    }
    return conclude(null, null);
  }

  private void adopt(Promise<?> inner) {
    if (inner == this) {
      throw new IllegalStateException("a promise cannot wait for itself");
    }
    source = Objects.requireNonNull(inner, "the callback returned null instead of a promise");
    kind = ADOPT;
    schedule(owner);
  }
}
