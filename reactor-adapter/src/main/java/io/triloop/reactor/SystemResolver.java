package io.triloop.reactor;

import io.netty.resolver.AddressResolver;
import io.netty.resolver.AddressResolverGroup;
import io.netty.resolver.InetNameResolver;
import io.netty.util.concurrent.EventExecutor;
import io.netty.util.concurrent.Promise;
import io.triloop.AbortSignal;
import io.triloop.spi.Hosts;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.function.Function;

/**
 * Has Reactor Netty look names up as the rest of the API does: through the system, on the pool. Its
 * own resolver speaks DNS itself, so a name could mean one host to a socket and another to HTTP.
 */
final class SystemResolver extends AddressResolverGroup<InetSocketAddress> {
  @Override
  protected AddressResolver<InetSocketAddress> newResolver(EventExecutor executor) {
    NettyContext loop = NettyContext.of(executor);
    return new InetNameResolver(executor) {
      @Override
      protected void doResolve(String host, Promise<InetAddress> result) {
        lookUp(loop, host, List::getFirst, result);
      }

      @Override
      protected void doResolveAll(String host, Promise<List<InetAddress>> result) {
        lookUp(loop, host, Function.identity(), result);
      }
    }.asAddressResolver();
  }

  private static <T> void lookUp(
      NettyContext loop, String host, Function<List<InetAddress>, T> choice, Promise<T> result) {
    loop.execute(
        () ->
            Hosts.resolve(loop.runtime(), host, AbortSignal.NEVER)
                .whenSettled(
                    (found, error) -> {
                      if (error == null) {
                        result.trySuccess(choice.apply(found));
                      } else {
                        result.tryFailure(error);
                      }
                    }));
  }
}
