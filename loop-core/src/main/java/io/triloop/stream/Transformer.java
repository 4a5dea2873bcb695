package io.triloop.stream;

import io.triloop.Promise;
import org.jspecify.annotations.Nullable;

/** What a {@link Transform} does. Its methods are called in one context, one at a time. */
@FunctionalInterface
public interface Transformer<I, O> {
  /** Pushes any number of items for one, and fulfils when it is ready for the next. */
  Promise<?> transform(I item, Output<O> output) throws Exception;

  /** Pushes what is left, after the last item. */
  default Promise<?> flush(Output<O> output) throws Exception {
    return Promise.done();
  }

  /** Frees resources. Called once: after the flush, or on an error, perhaps in mid-item. */
  default void release() {}

  /** The way to a transform's reader. Use it only in the transformer's context. */
  interface Output<O> {
    /** Queues an item for the reader. */
    void push(O item);

    /** Fulfils when the reader has caught up. Wait for it if one item can give very many. */
    Promise<@Nullable Void> room();
  }
}
