package io.triloop;

import io.triloop.spi.Errors;
import io.triloop.spi.SerialContext;
import io.triloop.spi.Tracer;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of work that has already started: a value or an error, written once.
 *
 * <p>Callbacks run as microtasks in the context that registered them, never inline, and take as
 * many hops as ECMAScript's. One that throws rejects the promise it was to settle. A rejection that
 * nobody handles is reported to the runtime. A promise is safe to share between threads.
 */
// Only the owner context changes a promise, so the common path has no atomics. Other threads read
// a settled promise directly, and post to the owner to wait on a pending one.
public sealed class Promise<T extends @Nullable Object> permits Reaction {
  private static final byte PENDING = 0;
  private static final byte FULFILLED = 1;
  private static final byte REJECTED = 2;
  private static final VarHandle STATE;

  static {
    try {
      STATE = MethodHandles.lookup().findVarHandle(Promise.class, "state", byte.class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Promise.state", e);
    }
  }

  /** Null only if this was made outside any runtime, and so born settled. */
  final @Nullable SerialContext owner;

  /** Made by a thread outside the owner, which races the rejection to attach its handler. */
  private final boolean madeOutside;

  private byte state;
  private boolean handled;
  private @Nullable Object result;

  /** Newest first. */
  private @Nullable Reaction<?> reactions;

  Promise(@Nullable SerialContext owner, boolean madeOutside) {
    this.owner = owner;
    this.madeOutside = madeOutside;
  }

  /** Returns a promise fulfilled with {@code value}. */
  public static <T extends @Nullable Object> Promise<T> resolve(T value) {
    Promise<T> promise = new Promise<>(SerialContext.current(), false);
    promise.result = value;
    promise.state = FULFILLED;
    return promise;
  }

  /** Returns a promise fulfilled with no value. */
  public static Promise<@Nullable Void> done() {
    return Promise.<@Nullable Void>resolve(null);
  }

  /** Returns a promise rejected with {@code error}. */
  public static <T extends @Nullable Object> Promise<T> reject(Throwable error) {
    Promise<T> promise = new Promise<>(SerialContext.current(), false);
    promise.settle(null, Objects.requireNonNull(error));
    return promise;
  }

  /** Calls {@code work} now, and turns what it throws into a rejection. */
  public static <T extends @Nullable Object> Promise<T> attempt(Callable<Promise<T>> work) {
    try {
      return Objects.requireNonNull(work.call(), "expected a promise, got null");
    } catch (Throwable e) {
      return reject(e);
    }
  }

  /** Makes a pending promise in the current context. Outside, use {@link AsyncRuntime#deferred}. */
  public static <T extends @Nullable Object> Deferred<T> withResolvers() {
    return new Deferred<>(SerialContext.require("Promise.withResolvers()"));
  }

  /** Fulfils with every value, in order, or rejects with the first error. */
  public static <T extends @Nullable Object> Promise<List<T>> all(
      List<? extends Promise<? extends T>> inputs) {
    return Combinators.all(inputs);
  }

  /** Fulfils with every outcome, in order. */
  public static <T extends @Nullable Object> Promise<List<Outcome<T>>> allSettled(
      List<? extends Promise<? extends T>> inputs) {
    return Combinators.allSettled(inputs);
  }

  /** Settles as the first input does. */
  public static <T extends @Nullable Object> Promise<T> race(
      List<? extends Promise<? extends T>> inputs) {
    return Combinators.race(inputs);
  }

  /** Fulfils with the first value, or rejects with {@code ERR_ALL_REJECTED}, errors suppressed. */
  public static <T extends @Nullable Object> Promise<T> any(
      List<? extends Promise<? extends T>> inputs) {
    return Combinators.any(inputs);
  }

  /**
   * Calls {@code step} again each time it fulfils with true. Unlike recursion through {@link
   * #thenCompose}, this runs in constant memory.
   */
  public static Promise<@Nullable Void> repeatWhile(Callable<Promise<Boolean>> step) {
    return Combinators.repeatWhile(step);
  }

  /** Transforms the value. */
  public final <R extends @Nullable Object> Promise<R> then(Fn<? super T, ? extends R> callback) {
    return react(Reaction.THEN, callback);
  }

  /** Continues with more asynchronous work. */
  public final <R extends @Nullable Object> Promise<R> thenCompose(
      Fn<? super T, ? extends Promise<? extends R>> callback) {
    return react(Reaction.COMPOSE, callback);
  }

  /** Consumes the value. */
  public final Promise<@Nullable Void> thenAccept(Handler<? super T> callback) {
    return this.<@Nullable Void>react(Reaction.ACCEPT, callback);
  }

  /** Runs {@code callback} if this fulfils. */
  public final Promise<@Nullable Void> thenRun(Task callback) {
    return this.<@Nullable Void>react(Reaction.RUN, callback);
  }

  /** Turns an error into a value: JavaScript's {@code catch}. */
  public final Promise<T> catchError(Fn<Throwable, ? extends T> callback) {
    return react(Reaction.CATCH, callback);
  }

  /** Answers an error with more asynchronous work. */
  public final Promise<T> catchCompose(Fn<Throwable, ? extends Promise<? extends T>> callback) {
    return react(Reaction.CATCH_COMPOSE, callback);
  }

  /** Runs {@code callback} either way, and passes the outcome on: JavaScript's {@code finally}. */
  public final Promise<T> finallyDo(Task callback) {
    return react(Reaction.FINALLY, callback);
  }

  /**
   * Ends a chain: {@code callback} gets the value, or an error that is not null. This handles a
   * rejection. What the callback throws is an uncaught exception.
   */
  public final void whenSettled(BiConsumer<? super T, @Nullable Throwable> callback) {
    react(Reaction.OBSERVE, callback);
  }

  /**
   * Rejects with {@code ETIMEDOUT} unless this settles in time. The work itself goes on: to stop
   * it, give it {@link Timers#abortAfter}'s signal instead.
   */
  public final Promise<T> timeout(Duration limit) {
    return Combinators.timeout(this, limit);
  }

  /**
   * Parks this thread until the promise settles. Meanwhile other callbacks of the caller's context
   * may run. A checked error is thrown inside a {@link CompletionException}, any other as it is.
   *
   * @throws IllegalStateException on a loop or Netty thread, which must never wait
   * @throws AsyncException with {@code ABORT_ERR} if the thread is interrupted
   */
  public final T await() {
    SerialContext current = SerialContext.current();
    if (current != null) {
      current.checkMayWait();
    }
    handled = true;
    if (!isSettled()) {
      subscribe(new Reaction<>(null, false, Reaction.WAKE, Thread.currentThread()), current);
      SerialContext.parkUntil(this::isSettled, Long.MAX_VALUE);
    }
    Throwable error = error();
    if (error != null) {
      throw Errors.unchecked(error);
    }
    return value();
  }

  /** Tells whether this has a value or an error yet. */
  public final boolean isSettled() {
    return (byte) STATE.getAcquire(this) != PENDING;
  }

  /** Tells whether this has a value yet. */
  public final boolean isFulfilled() {
    return (byte) STATE.getAcquire(this) == FULFILLED;
  }

  /** Returns the value if this has fulfilled, and otherwise {@code fallback}. */
  public final @Nullable T getNow(@Nullable T fallback) {
    return isFulfilled() ? value() : fallback;
  }

  /** Returns a stage with this outcome. For the other way, see {@link AsyncRuntime#from}. */
  public final CompletionStage<T> toCompletionStage() {
    CompletableFuture<T> stage = new CompletableFuture<>();
    observeAnywhere(
        (value, error) -> {
          if (error == null) {
            stage.complete(value);
          } else {
            stage.completeExceptionally(error);
          }
        });
    return stage;
  }

  /** As {@link #whenSettled}, but inline where there is no runtime to defer to. */
  final void observeAnywhere(BiConsumer<? super T, @Nullable Throwable> callback) {
    if (owner == null && SerialContext.current() == null) {
      callback.accept(value(), error());
    } else {
      whenSettled(callback);
    }
  }

  private <R extends @Nullable Object> Promise<R> react(byte kind, Object callback) {
    SerialContext current = SerialContext.current();
    SerialContext home = current != null ? current : rootContext();
    Reaction<R> reaction =
        new Reaction<>(home, current == null, kind, Objects.requireNonNull(callback));
    Tracer tracer = home.tracer();
    if (tracer != null) {
      tracer.waiting(reaction);
    }
    subscribe(reaction, current);
    return reaction;
  }

  final SerialContext rootContext() {
    return (owner != null ? owner : SerialContext.require("a promise's callback")).runtime().root();
  }

  final void subscribe(Reaction<?> reaction, @Nullable SerialContext current) {
    handled = true;
    reaction.source = this;
    SerialContext home = owner;
    if (home != null && home == current) {
      attach(reaction);
    } else if (home == null || isSettled()) {
      reaction.schedule(current);
    } else {
      home.execute(() -> attach(reaction));
    }
  }

  private void attach(Reaction<?> reaction) {
    if (state == PENDING) {
      reaction.next = reactions;
      reactions = reaction;
    } else {
      reaction.schedule(owner);
    }
  }

  /** Must run in the owner. */
  final void settle(@Nullable Object value, @Nullable Throwable error) {
    if (state == PENDING) {
      Reaction<?> newest = conclude(value, error);
      if (newest != null) {
        Reaction.scheduleAll(newest, owner);
      }
    }
  }

  /** Settles a pending promise, and returns its reactions for the caller to schedule. */
  final @Nullable Reaction<?> conclude(@Nullable Object value, @Nullable Throwable error) {
    result = error == null ? value : error;
    STATE.setRelease(this, error == null ? FULFILLED : REJECTED);
    Reaction<?> newest = reactions;
    if (newest != null) {
      reactions = null;
    } else if (error != null && owner != null) {
      owner.watchRejection(error, () -> handled, madeOutside);
    }
    return newest;
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // Null where T allows it, or beside an error.
  final T value() {
    return state == FULFILLED ? (T) result : null;
  }

  final @Nullable Throwable error() {
    return state == REJECTED ? (Throwable) result : null;
  }

  @Override
  public final String toString() {
    if (!isSettled()) {
      return "Promise[pending]";
    }
    return (state == FULFILLED ? "Promise[" : "Promise[rejected: ") + result + "]";
  }
}
