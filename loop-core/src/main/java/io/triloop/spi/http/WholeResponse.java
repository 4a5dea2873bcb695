package io.triloop.spi.http;

import io.triloop.AsyncException;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.http.ClientRequest;
import io.triloop.http.ClientResponse;
import io.triloop.spi.http.ClientBackend.Received;
import io.triloop.spi.stream.ByteCollector;
import io.triloop.stream.ReadStream;

/** Reads a response to its end. One that declares a length past the limit is refused unread. */
record WholeResponse(ClientRequest request, Received received, int limit) {
  WholeResponse {
    if (ClientBody.lengthOf(received).orElse(0) > limit) {
      throw new AsyncException(
          "ERR_BUFFER_TOO_LARGE",
          "the response to " + request + " is longer than the limit of " + limit + " bytes");
    }
  }

  Promise<ClientResponse<Bytes>> read() {
    ReadStream<Bytes> rest = received.rest();
    if (rest == null) {
      return Promise.resolve(received.with(received.first()));
    }
    ByteCollector body = collector();
    return rest.forEach(body::add).then(ended -> received.with(body.result()));
  }

  ClientResponse<Bytes> readSync() {
    ReadStream<Bytes> rest = received.rest();
    if (rest == null) {
      return received.with(received.first());
    }
    ByteCollector body = collector();
    for (Bytes piece; (piece = rest.readSync()) != null; ) {
      body.add(piece);
    }
    return received.with(body.result());
  }

  private ByteCollector collector() {
    ByteCollector body = new ByteCollector(limit, "the response to " + request);
    body.add(received.first());
    return body;
  }
}
