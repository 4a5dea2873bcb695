package io.triloop.bench.load;

import java.util.Arrays;
import java.util.List;

/**
 * Gives each request of a run its class. The choice is a golden-ratio sequence of the request's
 * number: unlike random draws it holds the weights in even a short run, so that a rare, costly
 * class adds no noise to CPU per request, and it needs no memory for requests that wait.
 */
final class Mix {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private final Request[] requests;
  private final byte[][] encoded;
  private final double[] upperBounds;
  private final long seed;

  Mix(Traffic traffic, String authority, long seed) {
    List<Request> classes = traffic.requests();
    this.seed = seed;
    requests = classes.toArray(Request[]::new);
    encoded = new byte[requests.length][];
    upperBounds = new double[requests.length];
    double total = classes.stream().mapToDouble(Request::weight).sum();
    double sum = 0;
    for (int i = 0; i < requests.length; i++) {
      encoded[i] = traffic.echo() ? requests[i].body() : requests[i].encode(authority);
      sum += requests[i].weight();
      upperBounds[i] = sum / total;
    }
  }

  int classOf(long number) {
    double point = (((number + seed) * GOLDEN_RATIO) >>> 11) * 0x1p-53;
    int index = 0;
    while (index < upperBounds.length - 1 && point >= upperBounds[index]) {
      index++;
    }
    return index;
  }

  Request request(int index) {
    return requests[index];
  }

  byte[] encoded(int index) {
    return encoded[index];
  }

  int longestEncoding() {
    return Arrays.stream(encoded).mapToInt(bytes -> bytes.length).max().orElseThrow();
  }
}
