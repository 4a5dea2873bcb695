package io.triloop.stream;

import io.triloop.AbortSignal;
import io.triloop.Bytes;
import io.triloop.Fn;
import io.triloop.Promise;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.stream.ByteCollector;
import io.triloop.spi.stream.Sink;
import io.triloop.spi.stream.Source;
import io.triloop.spi.stream.TransformStream;
import java.util.Iterator;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.concurrent.Callable;
import java.util.concurrent.Flow;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Makes streams and joins them. A stream's callbacks run in the context that made it. */
public final class Streams {
  private final AbstractRuntime runtime;

  /** For runtimes. Applications get this from their {@code AsyncRuntime}. */
  public Streams(AbstractRuntime runtime) {
    this.runtime = runtime;
  }

  /** Returns a stream of {@code data}, which knows its length. */
  public ReadStream<Bytes> from(Bytes data) {
    return new Source<Bytes>(runtime.callerContext(), "the stream") {
      private boolean taken = data.isEmpty();

      @Override
      protected Promise<@Nullable Bytes> fetch() {
        Bytes next = taken ? null : data;
        taken = true;
        return Promise.<@Nullable Bytes>resolve(next);
      }

      @Override
      public Promise<OptionalLong> length() {
        return context.call(() -> Promise.resolve(OptionalLong.of(data.length())));
      }
    };
  }

  /** Returns a stream that takes one of {@code items} for each read. */
  public <T> ReadStream<T> from(Iterable<? extends T> items) {
    Iterator<? extends T> rest = items.iterator();
    return generate(
        () ->
            Promise.<@Nullable T>resolve(
                rest.hasNext()
                    ? Objects.requireNonNull(rest.next(), "a stream cannot carry null")
                    : null));
  }

  /**
   * Returns a stream that subscribes at its first read, and requests one item for each. Destroying
   * it cancels the subscription. A pending read keeps the runtime alive.
   */
  public <T> ReadStream<T> from(Flow.Publisher<? extends T> publisher) {
    return new PublisherSource<>(runtime.callerContext(), publisher);
  }

  /**
   * Returns a publisher for one subscriber, which reads {@code source} only as far as there is
   * demand. Cancelling destroys the source.
   */
  public <T> Flow.Publisher<T> toPublisher(ReadStream<T> source) {
    return new StreamPublisher<>(runtime.callerContext(), source);
  }

  /** Returns a stream that calls {@code next} for each read, until it fulfils with null. */
  public <T> ReadStream<T> generate(Callable<Promise<@Nullable T>> next) {
    return new Source<T>(runtime.callerContext(), "the stream") {
      @Override
      protected Promise<@Nullable T> fetch() throws Exception {
        return next.call();
      }
    };
  }

  /**
   * As {@link #generate(Callable)}. {@code release} is called once: with null at the end, and
   * otherwise with why the stream was destroyed.
   */
  public <T> ReadStream<T> generate(
      Callable<Promise<@Nullable T>> next, Consumer<@Nullable Throwable> release) {
    return new Source<T>(runtime.callerContext(), "the stream") {
      @Override
      protected Promise<@Nullable T> fetch() throws Exception {
        holdResource();
        return next.call();
      }

      @Override
      protected void release(@Nullable Throwable reason) {
        release.accept(reason);
      }
    };
  }

  /** Returns a sink that gives {@code write} one item at a time, and waits for its promise. */
  public <T> WriteStream<T> writable(Fn<? super T, Promise<?>> write) {
    return writable(write, Promise::done, reason -> {});
  }

  /**
   * As {@link #writable(Fn)}. {@code end} is called after the last write. {@code release} is called
   * once: with null after that, and otherwise with why the stream was destroyed.
   */
  public <T> WriteStream<T> writable(
      Fn<? super T, Promise<?>> write,
      Callable<Promise<?>> end,
      Consumer<@Nullable Throwable> release) {
    return new Sink<T>(runtime.callerContext(), "the stream", false) {
      @Override
      protected Promise<?> accept(T item) throws Exception {
        return write.apply(item);
      }

      @Override
      protected Promise<?> complete() throws Exception {
        return end.call();
      }

      @Override
      protected void release(@Nullable Throwable reason) {
        release.accept(reason);
      }
    };
  }

  /** Returns a stage that does what {@code transformer} says. */
  public <I, O> Transform<I, O> transform(Transformer<I, O> transformer) {
    return new TransformStream<>(runtime.callerContext(), "the transform", false, transformer);
  }

  /** Returns a stage that gives one item for each. */
  public <I, O> Transform<I, O> map(Fn<? super I, ? extends O> function) {
    return transform(
        (item, output) -> {
          output.push(function.apply(item));
          return Promise.done();
        });
  }

  /** Returns a stage that changes nothing: what one party writes, another reads. */
  public <T> Transform<T, T> passThrough() {
    return this.<T, T>map(item -> item);
  }

  /** As {@link #collect(ReadStream, int, AbortSignal)}, without a signal. */
  public Promise<Bytes> collect(ReadStream<Bytes> source, int maxBytes) {
    return collect(source, maxBytes, AbortSignal.NEVER);
  }

  /** Joins all the bytes. Past the limit, destroys the stream with {@code ERR_BUFFER_TOO_LARGE}. */
  public Promise<Bytes> collect(ReadStream<Bytes> source, int maxBytes, AbortSignal signal) {
    ByteCollector all = new ByteCollector(maxBytes, "the stream");
    return pipeline(source, new HandlerSink<Bytes>(all::add), signal).then(unused -> all.result());
  }

  /** As {@link #pipeline(ReadStream, WriteStream, AbortSignal)}, without a signal. */
  public <A> Promise<@Nullable Void> pipeline(ReadStream<A> source, WriteStream<? super A> sink) {
    return pipeline(source, sink, AbortSignal.NEVER);
  }

  /**
   * Moves every item to {@code sink} and ends it, with backpressure. An error in any stage, or an
   * abort, destroys them all. For more than two transforms, use {@link ReadStream#through}.
   */
  public <A> Promise<@Nullable Void> pipeline(
      ReadStream<A> source, WriteStream<? super A> sink, AbortSignal signal) {
    return runtime.callerContext().<@Nullable Void>call(() -> source.pipe(sink, signal));
  }

  /** A pipeline with one transform. */
  public <A, B> Promise<@Nullable Void> pipeline(
      ReadStream<A> source, Transform<? super A, B> stage, WriteStream<? super B> sink) {
    return pipeline(source, stage, sink, AbortSignal.NEVER);
  }

  /** A pipeline with one transform, and a signal. */
  public <A, B> Promise<@Nullable Void> pipeline(
      ReadStream<A> source,
      Transform<? super A, B> stage,
      WriteStream<? super B> sink,
      AbortSignal signal) {
    return pipeline(source.through(stage), sink, signal);
  }

  /** A pipeline with two transforms. */
  public <A, B, C> Promise<@Nullable Void> pipeline(
      ReadStream<A> source,
      Transform<? super A, B> first,
      Transform<? super B, C> second,
      WriteStream<? super C> sink) {
    return pipeline(source, first, second, sink, AbortSignal.NEVER);
  }

  /** A pipeline with two transforms, and a signal. */
  public <A, B, C> Promise<@Nullable Void> pipeline(
      ReadStream<A> source,
      Transform<? super A, B> first,
      Transform<? super B, C> second,
      WriteStream<? super C> sink,
      AbortSignal signal) {
    return pipeline(source.through(first), second, sink, signal);
  }
}
