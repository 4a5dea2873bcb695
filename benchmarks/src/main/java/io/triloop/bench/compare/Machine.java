package io.triloop.bench.compare;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.triloop.bench.input.Units;
import io.triloop.bench.process.Commands;
import io.triloop.bench.process.Cpus;
import io.triloop.bench.process.Jdk;
import io.triloop.reports.result.Environment;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import oshi.SystemInfo;
import oshi.hardware.CentralProcessor.ProcessorIdentifier;
import oshi.hardware.HardwareAbstractionLayer;

/** Describes the hardware and software of a run, with nothing that identifies its owner. */
final class Machine {
  static final String COMMIT = "commit";
  static final HardwareAbstractionLayer HARDWARE = new SystemInfo().getHardware();

  private static final List<String> LIBRARIES =
      List.of(
          "loop-core",
          "reactor-core",
          "reactor-netty-http",
          "netty-transport",
          "helidon-webserver",
          "HikariCP",
          "postgresql",
          "r2dbc-postgresql",
          "HdrHistogram");

  private Machine() {}

  static Environment describe(Plan plan, Cpus cpus) throws IOException {

    Cpus.Split split = cpus.split(plan.cores);
    Map<String, String> details = new LinkedHashMap<>();
    commit().ifPresent(commit -> details.put(COMMIT, commit));
    details.put(
        "memory", String.format(Locale.ROOT, "%.1f GiB", HARDWARE.getMemory().getTotal() / 0x1p30));
    details.put("server heap", Units.formatSize(plan.heapBytes));
    details.put("generator JDK", Jdk.current().version());
    details.put("generator threads", Integer.toString(split.generatorThreads()));
    details.putAll(libraryVersions());
    details.putAll(plan.privacy.clean(plan.details));
    String os =
        String.join(
            " ",
            System.getProperty("os.name"),
            System.getProperty("os.version"),
            System.getProperty("os.arch"));
    ProcessorIdentifier cpu = HARDWARE.getProcessor().getProcessorIdentifier();
    String model = cpu.getName().isBlank() ? cpu.getVendor() + " " + cpu.getModel() : cpu.getName();
    return new Environment(os, model.strip(), cpus.count(), plan.cores, split.disjoint(), details);
  }

  /** Known only where the code runs from the checkout that built it. */
  private static Optional<String> commit() {
    String location = Machine.class.getProtectionDomain().getCodeSource().getLocation().toString();
    Path target = Path.of(URI.create(location)).getParent();
    if (target == null || !target.endsWith(Path.of("benchmarks", "target"))) {
      return Optional.empty();
    }
    return Commands.output(
        "git",
        "-C",
        target.toString(),
        "describe",
        "--always",
        "--dirty",
        "--abbrev=12",
        "--exclude=*");
  }

  private static Map<String, String> libraryVersions() throws IOException {
    String managed;
    try (InputStream in = requireNonNull(Machine.class.getResourceAsStream("libraries.txt"))) {
      managed = new String(in.readAllBytes(), UTF_8);
    }
    Map<String, String> versions = new LinkedHashMap<>();
    for (String library : LIBRARIES) {
      Matcher version =
          Pattern.compile("artifactId=" + library + ", version=([^,}]+)").matcher(managed);
      if (version.find()) {
        versions.put(library, version.group(1));
      }
    }
    return versions;
  }
}
