package io.triloop.reactor;

import io.netty.channel.Channel;
import io.triloop.Deferred;
import io.triloop.Promise;
import io.triloop.spi.Liveness;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** Opens and closes the channels that hold a port: a server's, and a UDP socket's. */
final class Ports {
  private Ports() {}

  /** Subscribes to {@code bind} on {@code loop}, which keeps the runtime alive until it ends. */
  static <T> Promise<T> open(NettyContext loop, Mono<? extends T> bind) {
    return loop.call(
        () -> {
          Deferred<T> bound = new Deferred<>(loop);
          Liveness liveness = loop.runtime().liveness();
          liveness.retain();
          bind.doFinally(signal -> liveness.release())
              .subscribe(
                  value -> loop.execute(() -> bound.resolve(value)),
                  error -> loop.execute(() -> bound.reject(NettyErrors.unwrap(error))));
          return bound.promise();
        });
  }

  /** Closes {@code channel}, and fulfils once its port is free. */
  @SuppressWarnings("FutureReturnValueIgnored") // On its own loop, a channel closes at once.
  static Promise<@Nullable Void> close(Channel channel) {
    NettyContext loop = NettyContext.of(channel);
    return loop.<@Nullable Void>call(
        () -> {
          if (channel.isOpen()) {
            channel.close();
          }
          if (loop.runtime().isClosed()) {
            return Promise.done();
          }
          // A JDK selector lets go of a descriptor only as it next polls.
          Deferred<@Nullable Void> free = new Deferred<>(loop);
          Liveness liveness = loop.runtime().liveness();
          liveness.retain();
          Runnable onFree =
              () -> {
                loop.run(() -> free.resolve(null));
                liveness.release();
              };
          loop.post(() -> loop.postImmediate(onFree));
          return free.promise();
        });
  }
}
