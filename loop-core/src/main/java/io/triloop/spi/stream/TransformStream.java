package io.triloop.spi.stream;

import io.triloop.Bytes;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.spi.SerialContext;
import io.triloop.stream.Transform;
import io.triloop.stream.Transformer;
import java.util.ArrayDeque;
import java.util.Objects;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** A sink that runs a transformer, and a source that holds its output until that is read. */
public final class TransformStream<I, O> implements Transform<I, O> {
  private static final int MOST_UNREAD_BYTES = 64 * 1024;
  private static final int MOST_UNREAD_ITEMS = 16;

  private final Transformer<I, O> transformer;
  private final Input input;
  private final Unread output;

  /** Makes a transform in {@code context}. For {@code joinsBytes}, see {@link Sink}. */
  public TransformStream(
      SerialContext context, String name, boolean joinsBytes, Transformer<I, O> transformer) {
    this.transformer = transformer;
    input = new Input(context, name, joinsBytes);
    output = new Unread(context, name);
  }

  @Override
  public Promise<@Nullable O> read() {
    return output.read();
  }

  @Override
  public Promise<@Nullable Void> write(I item) {
    return input.write(item);
  }

  @Override
  public boolean hasRoom() {
    return input.hasRoom();
  }

  @Override
  public Promise<@Nullable Void> end() {
    return input.end();
  }

  @Override
  public Promise<@Nullable Void> closed() {
    return input.closed();
  }

  @Override
  public void destroy(@Nullable Throwable reason) {
    output.destroy(reason);
  }

  private final class Input extends Sink<I> {
    Input(SerialContext context, String name, boolean joinsBytes) {
      super(context, name, joinsBytes);
    }

    @Override
    protected Promise<?> accept(I item) throws Exception {
      Promise<?> step = transformer.transform(item, output);
      return step.isSettled() && !output.isFull()
          ? step
          : step.<@Nullable Void>thenCompose(unused -> output.room());
    }

    @Override
    protected Promise<?> complete() throws Exception {
      return transformer.flush(output);
    }

    @Override
    protected void release(@Nullable Throwable reason) {
      if (reason == null) {
        output.end();
      } else {
        output.destroy(reason);
      }
      transformer.release();
    }
  }

  private final class Unread extends Source<O> implements Transformer.Output<O> {
    private final Queue<O> items = new ArrayDeque<>(2);
    private long bytes;
    private boolean ended;
    private @Nullable Deferred<@Nullable O> reader;
    private @Nullable Deferred<@Nullable Void> writer;

    Unread(SerialContext context, String name) {
      super(context, name);
    }

    @Override
    public void push(O item) {
      Objects.requireNonNull(item, "a stream cannot carry null");
      if (!context.isCurrent() || ended) {
        throw new IllegalStateException(
            "push from the transformer's own callbacks, before its flush has fulfilled");
      }
      if (reader != null) {
        reader.resolve(item);
        reader = null;
      } else if (!isReleased()) {
        items.add(item);
        bytes += sizeOf(item);
      }
    }

    private static int sizeOf(Object item) {
      return item instanceof Bytes data ? data.length() : 0;
    }

    boolean isFull() {
      return items.size() >= MOST_UNREAD_ITEMS || bytes >= MOST_UNREAD_BYTES;
    }

    @Override
    public Promise<@Nullable Void> room() {
      Throwable failure = failure();
      if (failure != null) {
        return Promise.<@Nullable Void>reject(failure);
      }
      if (!isFull()) {
        return Promise.done();
      }
      if (writer == null) {
        writer = new Deferred<>(context);
      }
      return writer.promise();
    }

    void end() {
      ended = true;
      if (reader != null) {
        reader.resolve(null);
      }
    }

    @Override
    protected Promise<@Nullable O> fetch() {
      O item = items.poll();
      if (item == null && !ended) {
        reader = new Deferred<>(context);
        return reader.promise();
      }
      bytes -= item == null ? 0 : sizeOf(item);
      if (writer != null && !isFull()) {
        writer.resolve(null);
        writer = null;
      }
      return Promise.<@Nullable O>resolve(item);
    }

    @Override
    protected void release(@Nullable Throwable reason) {
      items.clear();
      if (reason != null) {
        input.destroy(reason);
        if (writer != null) {
          writer.reject(reason);
        }
      }
    }
  }
}
