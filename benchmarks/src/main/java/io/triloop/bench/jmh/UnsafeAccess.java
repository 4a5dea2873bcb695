package io.triloop.bench.jmh;

import io.triloop.bench.process.Jdk;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;

/** JMH uses {@code Unsafe}, about which Java 24 and later warn unless they start with a flag. */
public final class UnsafeAccess {
  private UnsafeAccess() {}

  /** The flags that this version of Java needs to run JMH without a warning. */
  static List<String> flags() {
    return Runtime.version().feature() < 24
        ? List.of()
        : List.of("--sun-misc-unsafe-memory-access=allow");
  }

  /** Tells whether running JMH in this JVM would print the warning. */
  public static boolean warns() {
    return !flags().isEmpty() && System.getProperty("sun.misc.unsafe.memory.access") == null;
  }

  /** Runs {@code main} in a JVM like this one but with the flag, and returns its exit code. */
  public static int relaunch(Class<?> main, String... arguments)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(List.of(Jdk.current().java().toString()));
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(flags());
    command.add("--enable-native-access=ALL-UNNAMED");
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
    command.addAll(List.of(arguments));
    Process child = new ProcessBuilder(command).inheritIO().start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> end(child)));
    return child.waitFor();
  }

  private static void end(Process child) {
    List<ProcessHandle> forks = child.descendants().toList();
    child.destroy();
    forks.forEach(ProcessHandle::destroy);
  }
}
