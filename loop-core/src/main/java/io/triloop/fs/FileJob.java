package io.triloop.fs;

import io.triloop.AbortSignal;
import io.triloop.AsyncException;
import io.triloop.Promise;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Errors;
import io.triloop.spi.Lane;
import io.triloop.spi.SerialContext;
import java.io.IOException;
import java.nio.channels.NonReadableChannelException;
import java.nio.channels.NonWritableChannelException;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;

/** One blocking call on a path, to make here or on the pool. Its errors name the path. */
record FileJob<T extends @Nullable Object>(
    String action, Object target, SerialContext.Blocking<T, IOException> body)
    implements Callable<T> {

  interface Action {
    void run() throws IOException;
  }

  static FileJob<@Nullable Void> of(String action, Object target, Action body) {
    return new FileJob<@Nullable Void>(
        action,
        target,
        () -> {
          body.run();
          return null;
        });
  }

  @Override
  public T call() {
    try {
      return body.call();
    } catch (IOException e) {
      throw Errors.translate(e, action, target);
    } catch (NonReadableChannelException | NonWritableChannelException e) {
      throw new AsyncException(
          "EBADF", "the file was not opened for this, " + action + " " + Errors.name(target), e);
    }
  }

  T sync() {
    return SerialContext.<T, RuntimeException>blocking(this::call);
  }

  Promise<T> offload(AbstractRuntime runtime) {
    return offload(runtime, AbortSignal.NEVER);
  }

  Promise<T> offload(AbstractRuntime runtime, AbortSignal signal) {
    return runtime.<T>work(Lane.BLOCKING, action, signal, this);
  }
}
