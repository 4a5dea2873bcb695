package io.triloop.contract;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.triloop.AbortController;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.net.Datagram;
import io.triloop.net.UdpSocket;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UdpContractTest extends Contract {
  private static final Bytes PING = Bytes.of("ping");
  private UdpSocket left;
  private UdpSocket right;

  @BeforeEach
  void bindTwo() {
    left = runtime.net().bindUdp(0).await();
    right = runtime.net().bindUdp(0).await();
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2049, 65_507})
  void aDatagramOfAnySizeArrivesWholeWithItsSender(int size) {
    Bytes data = IoFixtures.noise(size + 1).slice(1);
    left.sendSync(data, right.localAddress());
    assertThat(right.receiveSync()).isEqualTo(new Datagram(data, left.localAddress()));
  }

  @Test
  void theLargestDatagramOfIpv6ArrivesWhole() {
    UdpSocket six = runtime.net().bindUdp("::1", 0).catchError(noIpv6 -> null).await();
    assumeTrue(six != null, "needs IPv6 on loopback");
    Bytes data = IoFixtures.noise(65_527);
    six.sendSync(data, six.localAddress());
    assertThat(six.receiveSync().data()).isEqualTo(data);
  }

  @Test
  void aFailedSendNamesThePeerAndLeavesTheSocketOpen() {
    int port = right.localAddress().getPort();
    for (int size : new int[] {65_508, 1 << 20}) {
      assertThat(assertRejects(left.send(IoFixtures.noise(size), right.localAddress()), "EMSGSIZE"))
          .hasMessageContaining("127.0.0.1:" + port);
    }
    assertRejects(left.send(PING, "::1", port), "EINVAL");
    assertRejects(left.send(PING, "127.0.0.1", 0), "EINVAL");
    left.send(PING, InetSocketAddress.createUnresolved("localhost", port)).await();
    assertThat(right.receiveSync().data()).isEqualTo(PING);
  }

  @Test
  void sendsGoOutInOrderBeforeTheClose() {
    List<Promise<Void>> calls = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      calls.add(left.send(Bytes.of("" + i), right.localAddress()));
    }
    calls.add(left.close());
    Promise.all(calls).await();
    List<String> seen = new ArrayList<>();
    inRoot(
        () ->
            Promise.repeatWhile(
                () ->
                    right.receive().then(got -> seen.add(got.data().text()) && seen.size() < 20)));
    assertThat(seen).isEqualTo(IntStream.range(0, 20).mapToObj(Integer::toString).toList());
  }

  @Test
  void anAbortedReceiveLosesNothing() {
    AbortController stop = new AbortController();
    Promise<Datagram> waiting = right.receive(stop.signal());
    assertRejects(right.receive(), "ERR_READ_PENDING");
    stop.abort();
    assertRejects(waiting, "ABORT_ERR");
    left.sendSync(PING, right.localAddress());
    IoFixtures.letItRun(runtime);
    assertRejects(right.receive(stop.signal()), "ABORT_ERR");
    assertThat(right.receiveSync().data()).isEqualTo(PING);
  }

  @Test
  void aPortIsInUseUntilItsSocketHasClosed() {
    int port = right.localAddress().getPort();
    assertThat(assertRejects(runtime.net().bindUdp(port), "EADDRINUSE"))
        .hasMessageContaining("127.0.0.1:" + port);
    Promise<Datagram> waiting = right.receive();
    right.close().await();
    assertRejects(waiting, "ERR_SOCKET_DGRAM_NOT_RUNNING");
    assertRejects(right.send(PING, left.localAddress()), "ERR_SOCKET_DGRAM_NOT_RUNNING");
    assertThat(runtime.net().bindUdp(port).await().localAddress().getPort()).isEqualTo(port);
  }

  @Test
  void onlyAReferencedSocketKeepsTheRuntimeAlive() {
    Promise<Datagram> waiting = left.unref().receive();
    eventually("one is left", () -> runtime.activeResources().await().size() == 1);
    runtime.run(right::close);
    runtime.close();
    assertRejects(waiting, "ERR_RUNTIME_CLOSED");
  }
}
