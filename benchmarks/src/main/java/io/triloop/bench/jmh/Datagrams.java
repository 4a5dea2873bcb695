package io.triloop.bench.jmh;

import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import io.triloop.Promise;
import io.triloop.net.UdpSocket;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.DatagramChannel;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** A UDP socket sends a datagram to itself over loopback, and receives it. */
public class Datagrams extends IoSuite {
  private static final int BATCH = 1000;

  @Param("512")
  public int bytes;

  private final ByteBuffer received = ByteBuffer.allocateDirect(65_535);
  private Bytes data;
  private @Nullable UdpSocket socket;
  private @Nullable DatagramChannel channel;

  @Setup
  public void setUp() throws IOException {
    data = logLines(bytes);
    AsyncRuntime on = started();
    if (on != null) {
      socket = on.net().bindUdp(0).await();
    } else {
      channel = keep(DatagramChannel.open());
      channel.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
    }
  }

  @Benchmark
  @OperationsPerInvocation(BATCH)
  public long sendAndReceive() throws Exception {
    return inTurn(
        BATCH,
        bytes,
        on -> bounce(Objects.requireNonNull(socket)),
        () -> bounce(Objects.requireNonNull(channel)));
  }

  private Promise<Integer> bounce(UdpSocket own) {
    return own.send(data, own.localAddress())
        .thenCompose(sent -> own.receive())
        .then(datagram -> datagram.data().length());
  }

  private int bounce(DatagramChannel own) throws IOException {
    own.send(data.asByteBuffer(), own.getLocalAddress());
    own.receive(received.clear());
    return received.position();
  }
}
