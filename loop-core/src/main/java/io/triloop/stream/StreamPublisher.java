package io.triloop.stream;

import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.spi.Errors;
import io.triloop.spi.SerialContext;
import java.util.Objects;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** A stream as a publisher: a pipe into a sink whose writes wait for demand. */
final class StreamPublisher<T> implements Flow.Publisher<T> {
  private static final Flow.Subscription REFUSED =
      new Flow.Subscription() {
        @Override
        public void request(long count) {}

        @Override
        public void cancel() {}
      };

  private final SerialContext context;
  private final ReadStream<T> source;
  private final AtomicBoolean taken = new AtomicBoolean();

  StreamPublisher(SerialContext context, ReadStream<T> source) {
    this.context = context;
    this.source = source;
  }

  @Override
  public void subscribe(Flow.Subscriber<? super T> subscriber) {
    Objects.requireNonNull(subscriber);
    if (taken.getAndSet(true)) {
      subscriber.onSubscribe(REFUSED);
      subscriber.onError(new IllegalStateException("a stream can have only one subscriber"));
    } else {
      context.dispatch(new Link(subscriber)::begin);
    }
  }

  /** Signals to the subscriber are serial because they are all made in the context. */
  private final class Link implements Flow.Subscription, WriteStream<T> {
    /** Null once it has cancelled, or been told of the end. */
    private volatile Flow.@Nullable Subscriber<? super T> subscriber;

    private long demand;
    private boolean piping;
    private @Nullable Deferred<@Nullable Void> awaitingDemand;

    Link(Flow.Subscriber<? super T> subscriber) {
      this.subscriber = subscriber;
    }

    void begin() {
      try {
        Objects.requireNonNull(subscriber).onSubscribe(this);
      } catch (RuntimeException e) {
        cancel();
        throw e;
      }
    }

    @Override
    public void request(long count) {
      Runnable request = () -> addDemand(count);
      // Never inline, since the caller may be inside onSubscribe or onNext.
      if (context.isCurrent()) {
        context.queueMicrotask(request);
      } else {
        context.execute(request);
      }
    }

    private void addDemand(long count) {
      if (count <= 0) {
        fail(new IllegalArgumentException("non-positive subscription request (3.9): " + count));
        return;
      }
      demand = demand + count < 0 ? Long.MAX_VALUE : demand + count;
      if (awaitingDemand != null) {
        awaitingDemand.resolve(null);
        awaitingDemand = null;
      } else if (!piping && subscriber != null) {
        piping = true;
        source.pipe(this).whenSettled((unused, error) -> terminate(error));
      }
    }

    @Override
    public void cancel() {
      if (subscriber != null) {
        subscriber = null;
        context.dispatch(() -> fail(Errors.destroyed("the subscription")));
      }
    }

    private void fail(Throwable reason) {
      source.destroy(reason);
      if (awaitingDemand != null) {
        awaitingDemand.reject(reason);
      }
      terminate(reason);
    }

    private void terminate(@Nullable Throwable error) {
      Flow.Subscriber<? super T> target = subscriber;
      subscriber = null;
      if (target != null && error != null) {
        target.onError(error);
      } else if (target != null) {
        target.onComplete();
      }
    }

    @Override
    public Promise<@Nullable Void> write(T item) {
      Flow.Subscriber<? super T> target = subscriber;
      if (target == null) {
        return Promise.<@Nullable Void>reject(Errors.destroyed("the subscription"));
      }
      target.onNext(item);
      if (--demand > 0 || subscriber == null) {
        return Promise.done();
      }
      awaitingDemand = new Deferred<>(context);
      return awaitingDemand.promise();
    }

    @Override
    public Promise<@Nullable Void> end() {
      return Promise.done();
    }

    @Override
    public void destroy(@Nullable Throwable reason) {}
  }
}
