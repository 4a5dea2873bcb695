package io.triloop.stream;

import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.spi.SerialContext;
import io.triloop.spi.stream.Source;
import java.util.Objects;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A publisher as a stream. Signals come from any thread, and are handled in the context. */
final class PublisherSource<T> extends Source<T> implements Flow.Subscriber<T> {
  private final AtomicInteger queuedSignals = new AtomicInteger();
  private Flow.@Nullable Publisher<? extends T> unsubscribed;
  private Flow.@Nullable Subscription subscription;
  private @Nullable Deferred<@Nullable T> reader;
  private boolean terminated;
  private @Nullable Throwable error;

  PublisherSource(SerialContext context, Flow.Publisher<? extends T> publisher) {
    super(context, "the subscription");
    unsubscribed = publisher;
  }

  @Override
  protected boolean keepsAlive() {
    return true;
  }

  @Override
  protected Promise<@Nullable T> fetch() {
    holdResource();
    Deferred<@Nullable T> next = new Deferred<>(context);
    reader = next;
    Flow.Publisher<? extends T> publisher = unsubscribed;
    if (terminated) {
      next.settle(null, error);
    } else if (subscription != null) {
      subscription.request(1);
    } else if (publisher != null) {
      unsubscribed = null;
      publisher.subscribe(this);
    }
    return next.promise();
  }

  @Override
  public void onSubscribe(Flow.Subscription offered) {
    Objects.requireNonNull(offered);
    inOrder(
        () -> {
          if (subscription != null || failure() != null) {
            offered.cancel();
          } else {
            subscription = offered;
            offered.request(1);
          }
        });
  }

  @Override
  public void onNext(T item) {
    Objects.requireNonNull(item);
    inOrder(
        () -> {
          Deferred<@Nullable T> waiting = reader;
          reader = null;
          if (waiting != null) {
            waiting.resolve(item);
          } else {
            destroy(new IllegalStateException("the publisher sent more than was requested"));
          }
        });
  }

  @Override
  public void onError(Throwable failure) {
    terminate(Objects.requireNonNull(failure));
  }

  @Override
  public void onComplete() {
    terminate(null);
  }

  private void terminate(@Nullable Throwable failure) {
    inOrder(
        () -> {
          terminated = true;
          error = failure;
          if (reader != null) {
            reader.settle(null, failure);
          }
        });
  }

  /** A signal from inside the context must not overtake one that is still on its way in. */
  private void inOrder(Runnable signal) {
    if (context.isCurrent() && queuedSignals.get() == 0) {
      signal.run();
      return;
    }
    queuedSignals.incrementAndGet();
    context.execute(
        () -> {
          queuedSignals.decrementAndGet();
          signal.run();
        });
  }

  @Override
  protected void release(@Nullable Throwable reason) {
    if (subscription != null && !terminated) {
      subscription.cancel();
    }
  }
}
