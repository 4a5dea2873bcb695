package io.triloop.contract;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.management.HotSpotDiagnosticMXBean;
import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What this JVM holds. */
final class ProcessResources {
  private ProcessResources() {}

  static UnixOperatingSystemMXBean system() {
    var system = ManagementFactory.getOperatingSystemMXBean();
    assumeTrue(system instanceof UnixOperatingSystemMXBean, "counting descriptors needs Unix");
    return (UnixOperatingSystemMXBean) system;
  }

  static long descriptors() {
    return system().getOpenFileDescriptorCount();
  }

  /** Lists the runtimes' threads by id and name, virtual ones too, which only a dump shows. */
  static List<String> runtimeThreads(Path scratch) {
    try {
      Path dump = scratch.resolve("threads.txt");
      Files.deleteIfExists(dump);
      ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
          .dumpThreads(dump.toString(), HotSpotDiagnosticMXBean.ThreadDumpFormat.TEXT_PLAIN);
      return Files.readAllLines(dump).stream()
          .filter(line -> line.matches("#\\d+ \"(triloop|reactor).*"))
          .map(line -> line.substring(0, line.lastIndexOf('"') + 1))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static long liveHeap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
