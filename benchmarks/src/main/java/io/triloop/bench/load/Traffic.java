package io.triloop.bench.load;

import io.triloop.bench.input.UsageException;
import java.time.Duration;
import java.util.List;
import java.util.SplittableRandom;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * What the generator sends, and over how many connections. A {@link Schedule} says when.
 *
 * @param echo whether each request is its bare body, which must come back, with no HTTP around it
 * @param pipeline how many requests leave together on a connection
 * @param timeout how long a request may wait for a free connection, and then for its response
 * @param tls the client's TLS context, or null for plain TCP
 */
public record Traffic(
    boolean echo,
    List<Request> requests,
    int connections,
    int pipeline,
    Duration timeout,
    @Nullable SSLContext tls) {
  /** The most that one write of pipelined requests may hold. */
  public static final int MAX_BURST_BYTES = 64 << 20;

  private static final int CONNECTIONS = 128;
  private static final Duration TIMEOUT = Duration.ofSeconds(5);

  public Traffic {
    requests = List.copyOf(requests);
    if (requests.isEmpty()
        || requests.stream().map(Request::name).distinct().count() < requests.size()) {
      throw new UsageException("a mix needs at least one request, each with a name of its own");
    }
    if (connections < 1 || connections > 1_000_000) {
      throw new UsageException("connections must be from 1 to 1000000, not " + connections);
    }
    if (pipeline < 1 || pipeline > 1024) {
      throw new UsageException("the pipeline depth must be from 1 to 1024, not " + pipeline);
    }
    if (!timeout.isPositive() || timeout.compareTo(Duration.ofHours(1)) > 0) {
      throw new UsageException("the time-out must be above 0 and at most 1h");
    }
    for (Request request : requests) {
      requireSendable(request.body().length, pipeline);
    }
  }

  /** A weighted mix of HTTP/1.1 requests over 128 connections. */
  public static Traffic http(Request... requests) {
    return http(List.of(requests));
  }

  public static Traffic http(List<Request> requests) {
    return new Traffic(false, requests, CONNECTIONS, 1, TIMEOUT, null);
  }

  /** Messages of the given size over 128 raw TCP connections. */
  public static Traffic echo(long bytes) {
    if (bytes < 1) {
      throw new UsageException("an echo message needs at least 1 byte");
    }
    byte[] message = filler(bytes);
    Request request = Request.post("/", message).named("echo").expecting(message);
    return new Traffic(true, List.of(request), CONNECTIONS, 1, TIMEOUT, null);
  }

  /** Bytes without a pattern, the same on every call, so that misplaced ones are noticed. */
  public static byte[] filler(long size) {
    requireSendable(size, 1);
    byte[] bytes = new byte[(int) size];
    new SplittableRandom(size).nextBytes(bytes);
    return bytes;
  }

  public Traffic withConnections(int connections) {
    return new Traffic(echo, requests, connections, pipeline, timeout, tls);
  }

  public Traffic withPipeline(int pipeline) {
    return new Traffic(echo, requests, connections, pipeline, timeout, tls);
  }

  public Traffic withTimeout(Duration timeout) {
    return new Traffic(echo, requests, connections, pipeline, timeout, tls);
  }

  /** Uses TLS. The server's certificate must name the host or address that is connected to. */
  public Traffic withTls(SSLContext tls) {
    return new Traffic(echo, requests, connections, pipeline, timeout, tls);
  }

  private static void requireSendable(long bodyBytes, int pipeline) {
    if (bodyBytes > MAX_BURST_BYTES / pipeline) {
      throw new UsageException("a body's size times the pipeline depth must be at most 64MiB");
    }
  }
}
