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
  @SuppressWarnings("unchecked")
  public void run() {
    Promise<?> from = Objects.requireNonNull(source);
    Object action = callback;
    // A promise that is kept must not keep the chain behind it.
    source = null;
    callback = null;
    if (kind == ADOPT) {
      kind = FORWARD;
      from.subscribe(this, owner);
    } else if (action == null) {
      settle(from.value(), from.error());
    } else if (kind == OBSERVE) {
      ((BiConsumer<@Nullable Object, @Nullable Throwable>) action)
          .accept(from.value(), from.error());
    } else {
      try {
        apply(action, from);
      } catch (Throwable e) {
        settle(null, e);
      }
    }
  }

  @SuppressWarnings("unchecked")
  private void apply(Object action, Promise<?> from) throws Exception {
    Throwable error = from.error();
    if (kind == FINALLY) {
      ((Task) action).run();
      adopt(from);
      return;
    }
    if ((error != null) != (kind == CATCH || kind == CATCH_COMPOSE)) {
      settle(from.value(), error);
      return;
    }
    Object input = error != null ? error : from.value();
    switch (kind) {
      case THEN, CATCH -> settle(((Fn<@Nullable Object, ?>) action).apply(input), null);
      case ACCEPT -> {
        ((Handler<@Nullable Object>) action).handle(input);
        settle(null, null);
      }
      case RUN -> {
        ((Task) action).run();
        settle(null, null);
      }
      default -> adopt(((Fn<@Nullable Object, Promise<?>>) action).apply(input));
    }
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
