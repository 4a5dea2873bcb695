package io.triloop.contract;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.net.BindException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketAddress;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.xbill.DNS.Message;

/** A DNS server on loopback, on plain JDK sockets, that says whatever a test tells it to. */
final class ScriptedDnsServer implements AutoCloseable {
  interface Script {
    List<byte[]> replies(Message query) throws IOException;
  }

  final AtomicInteger udpQueries = new AtomicInteger();
  volatile Script overUdp = query -> List.of();
  volatile Script overTcp = query -> List.of();
  volatile SocketAddress lastClient;
  private ServerSocket tcp;
  private DatagramSocket udp;

  ScriptedDnsServer() throws IOException {
    while (udp == null) {
      tcp = new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
      try {
        udp = new DatagramSocket(address());
      } catch (BindException takenForUdp) {
        tcp.close();
      }
    }
    Thread.startVirtualThread(this::serveUdp);
    Thread.startVirtualThread(this::serveTcp);
  }

  InetSocketAddress address() {
    return (InetSocketAddress) tcp.getLocalSocketAddress();
  }

  private void serveUdp() {
    try {
      while (true) {
        DatagramPacket packet = new DatagramPacket(new byte[512], 512);
        udp.receive(packet);
        lastClient = packet.getSocketAddress();
        udpQueries.incrementAndGet();
        for (byte[] reply : overUdp.replies(new Message(packet.getData()))) {
          udp.send(new DatagramPacket(reply, reply.length, lastClient));
        }
      }
    } catch (IOException closed) {
      udp.close();
    }
  }

  private void serveTcp() {
    try {
      while (true) {
        try (Socket socket = tcp.accept()) {
          var in = new DataInputStream(socket.getInputStream());
          var out = new DataOutputStream(socket.getOutputStream());
          for (byte[] reply : overTcp.replies(new Message(in.readNBytes(in.readUnsignedShort())))) {
            out.writeShort(reply.length);
            out.write(reply);
          }
        }
      }
    } catch (IOException closed) {
      udp.close();
    }
  }

  @Override
  public void close() throws IOException {
    udp.close();
    tcp.close();
  }
}
