package io.triloop;

import io.triloop.spi.Errors;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Node's emitter, with typed events. Nothing about it is asynchronous: {@link #emit} calls the
 * listeners in the order they were added, on the caller's thread, before it returns. It needs no
 * runtime, and is safe from any thread.
 */
public class EventEmitter {
  /** The event that {@link #emit} throws when nobody listens to it. */
  public static final Event<Throwable> ERROR = new Event<>("error");

  /**
   * A kind of event, whose values have type {@code T}. Keep it in a constant: two events are the
   * same only if they are the same object.
   */
  @SuppressWarnings("UnusedTypeParameter") // It ties an event to its listeners and values.
  public static final class Event<T extends @Nullable Object> {
    private final String name;

    /** Makes an event. The name is only for people. */
    public Event(String name) {
      this.name = Objects.requireNonNull(name);
    }

    @Override
    public String toString() {
      return name;
    }
  }

  private final Map<Event<?>, Audience<?>> audiences = new ConcurrentHashMap<>();

  /** Makes an emitter with no listeners. */
  public EventEmitter() {}

  /** Adds a listener. One that is added twice is called twice. */
  public final <T extends @Nullable Object> Registration on(
      Event<T> event, Consumer<? super T> listener) {
    return audience(event).add(listener, false);
  }

  /** Adds a listener that is removed just before its first call. */
  public final <T extends @Nullable Object> Registration once(
      Event<T> event, Consumer<? super T> listener) {
    return audience(event).add(listener, true);
  }

  /**
   * Removes {@code listener} where it was added last. It must be the same object, which a second
   * method reference is not: cancelling the registration is often easier.
   */
  public final <T extends @Nullable Object> void off(Event<T> event, Consumer<? super T> listener) {
    audience(event).removeLast(listener);
  }

  /** Removes every listener of {@code event}. */
  public final void removeAllListeners(Event<?> event) {
    audiences.remove(event);
  }

  public final int listenerCount(Event<?> event) {
    Audience<?> audience = audiences.get(event);
    return audience == null ? 0 : audience.count();
  }

  /**
   * Calls the listeners that {@code event} has now, even one that an earlier one removes. What a
   * listener throws reaches the caller, and the rest are not called.
   *
   * @return whether there were listeners
   * @throws RuntimeException the value of an {@link #ERROR} that has none, as {@link Promise#await}
   *     would throw it
   */
  public final <T extends @Nullable Object> boolean emit(Event<T> event, T value) {
    boolean heard = audience(event).call(value);
    if (!heard && ERROR.equals(event)) {
      throw Errors.unchecked((Throwable) Objects.requireNonNull(value, "an error needs a cause"));
    }
    return heard;
  }

  @SuppressWarnings("unchecked") // An event's audience has the event's type.
  private <T extends @Nullable Object> Audience<T> audience(Event<T> event) {
    Audience<?> known = audiences.get(event);
    return (Audience<T>)
        (known != null ? known : audiences.computeIfAbsent(event, first -> new Audience<>()));
  }

  /** The listeners of one event. Adding and cancelling take constant time, and calling no lock. */
  private static final class Audience<T extends @Nullable Object> {
    private final SequencedSet<Entry> entries = new LinkedHashSet<>();

    /** Null after a change, until the next call. */
    private volatile @Nullable List<Entry> snapshot;

    synchronized Registration add(Consumer<? super T> listener, boolean once) {
      Entry entry = new Entry(Objects.requireNonNull(listener), once);
      entries.add(entry);
      snapshot = null;
      return entry;
    }

    synchronized void removeLast(Consumer<? super T> listener) {
      entries.reversed().stream()
          .filter(entry -> entry.listener.equals(listener))
          .findFirst()
          .ifPresent(Entry::cancel);
    }

    synchronized int count() {
      return entries.size();
    }

    boolean call(T value) {
      List<Entry> due = snapshot;
      if (due == null) {
        due = takeSnapshot();
      }
      boolean heard = false;
      for (Entry entry : due) {
        if (entry.claim()) {
          heard = true;
          entry.listener.accept(value);
        }
      }
      return heard;
    }

    private synchronized List<Entry> takeSnapshot() {
      List<Entry> copy = List.copyOf(entries);
      snapshot = copy;
      return copy;
    }

    private final class Entry implements Registration {
      final Consumer<? super T> listener;

      /** Null unless the listener is for one call, which nested or parallel emits may race for. */
      private final @Nullable AtomicBoolean spent;

      Entry(Consumer<? super T> listener, boolean once) {
        this.listener = listener;
        spent = once ? new AtomicBoolean() : null;
      }

      boolean claim() {
        if (spent == null) {
          return true;
        }
        cancel();
        return !spent.getAndSet(true);
      }

      @Override
      public void cancel() {
        synchronized (Audience.this) {
          entries.remove(this);
          snapshot = null;
        }
      }
    }
  }
}
