package io.triloop.net;

import io.triloop.Bytes;
import java.net.InetSocketAddress;

/** A UDP message, and the peer that it came from or goes to. */
public record Datagram(Bytes data, InetSocketAddress peer) {}
