package io.triloop.bench.server;

import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufAllocatorMetricProvider;
import io.netty.util.ResourceLeakDetector;
import io.triloop.bench.process.ServerControl;

/** What every contender on Netty gets alike. */
public final class NettySettings {
  private NettySettings() {}

  /** Turns off the sampling of buffers for leaks, as a tuned deployment does. */
  public static void apply(ServerControl control) {
    ResourceLeakDetector.setLevel(ResourceLeakDetector.Level.DISABLED);
    control.own("leak detection", "off");
    if (ByteBufAllocator.DEFAULT instanceof ByteBufAllocatorMetricProvider allocator) {
      control.directMemory(allocator.metric()::usedDirectMemory);
    }
  }
}
