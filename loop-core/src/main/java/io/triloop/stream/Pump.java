package io.triloop.stream;

import io.triloop.AbortSignal;
import io.triloop.AsyncException;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.Registration;
import io.triloop.spi.Handle;
import io.triloop.spi.SerialContext;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** A running pipe. It keeps nothing alive by itself: its ends do, if they wait for I/O. */
final class Pump<T> extends Handle {
  /** Streams in memory never wait, and would otherwise starve timers, and the abort they bring. */
  private static final int ITEMS_PER_TURN = 1024;

  private final ReadStream<T> source;
  private final WriteStream<? super T> sink;
  private final boolean endsSink;
  private final Deferred<@Nullable Void> result;
  private final BiConsumer<@Nullable T, @Nullable Throwable> onRead = this::onRead;
  private final BiConsumer<@Nullable Void, @Nullable Throwable> onWritten = this::onWritten;
  private Registration signalListener = Registration.NONE;
  private Promise<@Nullable Void> lastWrite = Promise.done();
  private boolean sourceEnded;
  private int items;

  private Pump(ReadStream<T> source, WriteStream<? super T> sink, boolean endsSink) {
    super(SerialContext.require("pipe()"));
    this.source = source;
    this.sink = sink;
    this.endsSink = endsSink;
    result = new Deferred<>(context);
  }

  static <T> Promise<@Nullable Void> start(
      ReadStream<T> source, WriteStream<? super T> sink, boolean endsSink, AbortSignal signal) {
    if (SerialContext.current() != null) {
      return new Pump<>(source, sink, endsSink).run(signal, null);
    }
    // Outside a runtime, only the source's own promise can lead into one.
    Promise<@Nullable T> first = source.read(signal);
    return first
        .then(item -> true)
        .catchError(error -> false)
        .<@Nullable Void>thenCompose(
            unused -> new Pump<>(source, sink, endsSink).run(signal, first));
  }

  private Promise<@Nullable Void> run(AbortSignal signal, @Nullable Promise<@Nullable T> first) {
    setReferenced(false);
    if (open()) {
      signalListener = signal.onAbort(this::abort);
    }
    if (isOpen()) {
      sink.closed().whenSettled((unused, error) -> onSinkClosed());
      if (first != null) {
        first.whenSettled(onRead);
      } else {
        read();
      }
    }
    return result.promise();
  }

  /** Moves items for as long as neither end makes it wait. */
  private void read() {
    try {
      while (isOpen()) {
        if (++items % ITEMS_PER_TURN == 0) {
          context.immediate(this::read);
          return;
        }
        Promise<@Nullable T> next = source.read();
        T ready = next.getNow(null);
        if (ready == null) {
          next.whenSettled(onRead);
          return;
        }
        if (!isOpen() || !write(ready)) {
          return;
        }
      }
    } catch (Throwable e) {
      abort(e);
    }
  }

  private void onRead(@Nullable T item, @Nullable Throwable error) {
    if (!isOpen()) {
      return;
    }
    try {
      if (error != null) {
        abort(error);
      } else if (item == null) {
        sourceEnded = true;
        (endsSink ? sink.end() : lastWrite).whenSettled(onWritten);
      } else if (write(item)) {
        read();
      }
    } catch (Throwable e) {
      abort(e);
    }
  }

  /** Returns whether to read on now. If not, the end of the write does. */
  private boolean write(T item) {
    Promise<@Nullable Void> previous = lastWrite;
    lastWrite = sink.write(item);
    if (lastWrite.isFulfilled()) {
      return true;
    }
    if (!sink.hasRoom()) {
      lastWrite.whenSettled(onWritten);
      return false;
    }
    if (lastWrite != previous) {
      lastWrite.whenSettled(this::abortOnError);
    }
    return true;
  }

  private void abortOnError(@Nullable Void unused, @Nullable Throwable error) {
    if (error != null) {
      abort(error);
    }
  }

  private void onWritten(@Nullable Void unused, @Nullable Throwable error) {
    if (error != null) {
      abort(error);
    } else if (sourceEnded) {
      settle(null);
    } else {
      read();
    }
  }

  private void onSinkClosed() {
    if (isOpen() && !sourceEnded) {
      // Ending a closed sink is harmless, and brings out why it closed.
      sink.end().whenSettled((unused, error) -> abort(error != null ? error : closedEarly()));
    }
  }

  private static AsyncException closedEarly() {
    return new AsyncException(
        "ERR_STREAM_PREMATURE_CLOSE", "the destination of a pipe closed before its source ended");
  }

  private boolean settle(@Nullable Throwable error) {
    signalListener.cancel();
    result.settle(null, error);
    return finish();
  }

  @Override
  protected void abort(Throwable reason) {
    if (settle(reason)) {
      context.invoke(() -> source.destroy(reason));
      context.invoke(() -> sink.destroy(reason));
    }
  }

  @Override
  protected String describe() {
    return "pipe";
  }
}
