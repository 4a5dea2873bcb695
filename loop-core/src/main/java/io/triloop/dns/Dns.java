package io.triloop.dns;

import io.triloop.AbortSignal;
import io.triloop.Promise;
import io.triloop.spi.AbstractRuntime;
import io.triloop.spi.Errors;
import io.triloop.spi.Hosts;
import io.triloop.spi.SerialContext;
import io.triloop.spi.Slf4jNotice;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import org.xbill.DNS.ResolverConfig;

/**
 * Names to addresses and other records. As in Node, {@code lookup} asks the system, which blocks a
 * thread, and {@code resolve} speaks DNS itself, which does not.
 */
public final class Dns {
  private final AbstractRuntime runtime;

  /** For runtimes. Applications get this from their {@code AsyncRuntime}. */
  public Dns(AbstractRuntime runtime) {
    this.runtime = runtime;
  }

  /**
   * Fulfils with every address of {@code host}, as any other program would find them: the hosts
   * file counts. Lookups take at most half of a bounded pool. Rejects with {@code ENOTFOUND}.
   */
  public Promise<List<InetAddress>> lookup(String host) {
    return lookup(host, AbortSignal.NEVER);
  }

  /** As {@link #lookup(String)}, with a signal. */
  public Promise<List<InetAddress>> lookup(String host, AbortSignal signal) {
    return Hosts.resolve(runtime, host, signal);
  }

  /** As {@link #lookup(String)}, on this thread. */
  public List<InetAddress> lookupSync(String host) {
    return SerialContext.blocking(() -> Hosts.lookUp(host));
  }

  /** As {@link #resolve(String, RecordType, ResolveOptions, AbortSignal)}, with the defaults. */
  public <T> Promise<List<T>> resolve(String name, RecordType<T> type) {
    return resolve(name, type, ResolveOptions.DEFAULTS);
  }

  /** As {@link #resolve(String, RecordType, ResolveOptions, AbortSignal)}, without a signal. */
  public <T> Promise<List<T>> resolve(String name, RecordType<T> type, ResolveOptions options) {
    return resolve(name, type, options, AbortSignal.NEVER);
  }

  /**
   * Asks DNS servers for the records of a full name, over the runtime's own sockets: UDP, and TCP
   * if the reply was cut short. There is no cache, and neither hosts file nor search domains.
   * Rejects with {@code ENOTFOUND} if there is no such name, {@code ENODATA} if it has no such
   * record, and otherwise with the last try's failure, such as {@code ETIMEOUT}.
   */
  public <T> Promise<List<T>> resolve(
      String name, RecordType<T> type, ResolveOptions options, AbortSignal signal) {
    Slf4jNotice.suppress();
    return runtime
        .callerContext()
        .call(
            () -> {
              Question<T> question = new Question<>(name, type);
              return servers(options)
                  .thenCompose(servers -> ask(question, servers, options, signal, 0));
            });
  }

  private Promise<List<InetSocketAddress>> servers(ResolveOptions options) {
    // The first call reads a file.
    return options.servers().isEmpty()
        ? runtime.spawn(() -> ResolverConfig.getCurrentConfig().servers())
        : Promise.resolve(options.servers());
  }

  private <T> Promise<List<T>> ask(
      Question<T> question,
      List<InetSocketAddress> servers,
      ResolveOptions options,
      AbortSignal signal,
      int earlierTries) {
    Throwable aborted = signal.reason();
    if (aborted != null) {
      return Promise.reject(aborted);
    }
    boolean last = earlierTries + 1 >= (long) options.tries() * servers.size();
    return new Exchange<>(runtime, question, servers.get(earlierTries % servers.size()), signal)
        .run(options.timeout())
        .catchCompose(
            error ->
                last || Question.isVerdict(error) || Errors.isRuntimeClosed(error)
                    ? Promise.reject(error)
                    : ask(question, servers, options, signal, earlierTries + 1));
  }
}
