package io.triloop.bench.process;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How to start one process. A {@link Launcher} does it.
 *
 * @param executable {@code java}, or another program
 * @param mainClass null for another program, which then gets no JVM options or class path
 * @param environment added to the parent's; the place for secrets
 * @param cpus those that it is confined to; empty where that cannot be done
 * @param scratch a folder, holding files that the arguments may name
 */
public record Launch(
    String executable,
    List<String> jvmOptions,
    List<Path> classPath,
    @Nullable String mainClass,
    List<String> arguments,
    Map<String, String> environment,
    List<Integer> cpus,
    Path scratch) {

  /** A main class on this program's own class path. */
  public static Launch java(Path java, String mainClass, Path scratch) {
    List<Path> classPath =
        Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(entry -> Path.of(entry).toAbsolutePath())
            .toList();
    List<String> options = List.of("--enable-native-access=ALL-UNNAMED");
    return new Launch(
        java.toString(), options, classPath, mainClass, List.of(), Map.of(), List.of(), scratch);
  }

  /** A program that is not Java. */
  public static Launch program(String executable, Path scratch) {
    return new Launch(
        executable, List.of(), List.of(), null, List.of(), Map.of(), List.of(), scratch);
  }

  public Launch plusJvmOptions(List<String> more) {
    return withJvmOptions(options -> concat(options, more));
  }

  public Launch withJvmOptions(UnaryOperator<List<String>> change) {
    return new Launch(
        executable,
        change.apply(jvmOptions),
        classPath,
        mainClass,
        arguments,
        environment,
        cpus,
        scratch);
  }

  public Launch plusClassPath(List<Path> more) {
    return new Launch(
        executable,
        jvmOptions,
        concat(classPath, more),
        mainClass,
        arguments,
        environment,
        cpus,
        scratch);
  }

  public Launch withMainClass(String name) {
    return new Launch(
        executable, jvmOptions, classPath, name, arguments, environment, cpus, scratch);
  }

  public Launch plusArguments(List<String> more) {
    return withArguments(given -> concat(given, more));
  }

  public Launch withArguments(UnaryOperator<List<String>> change) {
    return new Launch(
        executable,
        jvmOptions,
        classPath,
        mainClass,
        change.apply(arguments),
        environment,
        cpus,
        scratch);
  }

  public Launch plusEnvironment(String name, String value) {
    Map<String, String> more = new HashMap<>(environment);
    more.put(name, value);
    return new Launch(executable, jvmOptions, classPath, mainClass, arguments, more, cpus, scratch);
  }

  public Launch onCpus(List<Integer> chosen) {
    return new Launch(
        executable, jvmOptions, classPath, mainClass, arguments, environment, chosen, scratch);
  }

  /** The program and its arguments. */
  public List<String> command() {
    List<String> command = new ArrayList<>(List.of(executable));
    if (mainClass != null) {
      command.addAll(jvmOptions);
      command.add("-cp");
      command.add(classPath.stream().map(Path::toString).collect(joining(File.pathSeparator)));
      command.add(mainClass);
    }
    command.addAll(arguments);
    return command;
  }

  private static <T> List<T> concat(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
