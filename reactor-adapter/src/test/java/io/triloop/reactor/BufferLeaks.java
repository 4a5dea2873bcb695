package io.triloop.reactor;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.util.ResourceLeakDetector;
import io.triloop.contract.Contract;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Logger;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails any test class of this module, the contract suite included, that leaks a buffer. */
public final class BufferLeaks implements BeforeAllCallback, AfterAllCallback {
  private static final Logger DETECTOR = Logger.getLogger(ResourceLeakDetector.class.getName());

  private final List<String> reports = new CopyOnWriteArrayList<>();

  @Override
  public void beforeAll(ExtensionContext context) {
    DETECTOR.setUseParentHandlers(false);
    ByteBufUtil.setLeakListener((type, records) -> reports.add(records));
  }

  @Override
  public void afterAll(ExtensionContext context) {
    assertThat(ResourceLeakDetector.getLevel()).isEqualTo(ResourceLeakDetector.Level.PARANOID);
    // Leaks show only after a collection. When a deliberate one has shown, so have the others.
    String canary = UUID.randomUUID().toString();
    ByteBufAllocator.DEFAULT.directBuffer(1).touch(canary);
    Contract.eventually(
        "the detector reports a deliberate leak",
        () -> {
          System.gc();
          ByteBufAllocator.DEFAULT.directBuffer(1).release();
          return reports.removeIf(report -> report.contains(canary));
        });
    List<String> leaks = List.copyOf(reports);
    reports.clear();
    assertThat(leaks).as("leaked buffers").isEmpty();
  }
}
