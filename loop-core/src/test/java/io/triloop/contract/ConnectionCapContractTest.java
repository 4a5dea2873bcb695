package io.triloop.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.triloop.Promise;
import io.triloop.http.Response;
import io.triloop.http.ServerOptions;
import io.triloop.net.ListenOptions;
import io.triloop.net.Server;
import java.io.IOException;
import org.junit.jupiter.api.Test;

class ConnectionCapContractTest extends Contract {
  @Test
  void anHttpServerShedsLoadPastItsCapAndRecovers() throws IOException {
    ServerOptions options = ServerOptions.of(ListenOptions.port(0).withMaxConnections(2));
    Server server =
        runtime.http().listen(options, request -> Promise.resolve(Response.text("in"))).await();
    try (RawHttp staying = new RawHttp(server.port());
        RawHttp leaving = new RawHttp(server.port())) {
      assertServed(staying);
      assertServed(leaving);
      for (int i = 0; i < 50; i++) {
        try (RawHttp shed = new RawHttp(server.port())) {
          assertThat(shed.readRest()).isEmpty();
        }
      }
      assertServed(staying);

      leaving.reset();
      eventually("there is room", () -> server.connections() == 1);
      try (RawHttp next = new RawHttp(server.port())) {
        assertServed(next);
      }
    }
  }

  private static void assertServed(RawHttp client) throws IOException {
    assertThat(client.send(RawHttp.get("/")).read().body()).isEqualTo("in");
  }
}
