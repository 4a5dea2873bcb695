package io.triloop.http;

import io.triloop.AbortSignal;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.stream.ReadStream;
import java.net.InetSocketAddress;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request that a server has received. Its methods may be called from any context.
 *
 * <p>Where the client is at fault, a method fails with an error that says so. If the handler lets
 * that error through, the client gets the matching 4xx status and nothing is logged.
 */
public interface Request {
  /** Returns the method, such as {@code GET}. */
  String method();

  /** Returns the target as it was sent, such as {@code /a%20b?x=1}. */
  String target();

  /** Returns the target's path, still percent-encoded, such as {@code /a%20b}. */
  String path();

  /**
   * Returns the path's segments, each decoded, without the empty ones. A segment can be {@code ..}
   * or hold a slash, so check before making a file name of it. Bad encoding means 400.
   */
  List<String> pathSegments();

  /** Returns the query parameter's first value, decoded, or null. Bad encoding means 400. */
  @Nullable String query(String name);

  /** Returns every value of the query parameter, decoded. Bad encoding means 400. */
  List<String> queryAll(String name);

  /** Returns the host and port that the client asked for. Only HTTP/1.0 may leave them out. */
  @Nullable String host();

  Headers headers();

  /** Returns the header's first value, or null. The name's letter case does not matter. */
  @Nullable String header(String name);

  /**
   * Returns the body, which has no size limit. It can be read until the response has been produced
   * in full; what is left then is discarded, and reads reject.
   */
  ReadStream<Bytes> body();

  /** Collects the body. Past {@link ServerOptions#maxBodyBytes} it rejects, which means 413. */
  Promise<Bytes> bytes();

  /** As {@link #bytes}, in blocking style. */
  Bytes bytesSync();

  /**
   * Returns a signal that aborts if the client hangs up before the response is complete. A client
   * that only half-closes looks the same, so a response that is made all the same still goes out.
   */
  AbortSignal signal();

  InetSocketAddress remoteAddress();
}
