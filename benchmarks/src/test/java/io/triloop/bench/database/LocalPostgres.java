package io.triloop.bench.database;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A PostgreSQL on loopback, from the programs that Debian installs. Without them, skips the test.
 */
final class LocalPostgres implements Closeable {
  private static final Path VERSIONS = Path.of("/usr/lib/postgresql");

  final DatabaseAddress address;
  private final Path programs;
  private final Path folder;

  LocalPostgres(Path folder, String password) throws IOException {
    Optional<Path> found = programs();
    assumeTrue(found.isPresent(), "needs PostgreSQL's server programs under " + VERSIONS);
    programs = found.orElseThrow();
    this.folder =
        Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
    try (var free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      address =
          new DatabaseAddress(
              "127.0.0.1", free.getLocalPort(), "postgres", "tester", password, "prefer");
    }
    Files.setPosixFilePermissions(
        Files.writeString(folder.resolve("password"), password),
        PosixFilePermissions.fromString("rw-r--r--"));
    run(
        "initdb",
        "--username=tester",
        "--pwfile=password",
        "--auth=scram-sha-256",
        "--no-sync",
        "--no-locale");
    run("pg_ctl", "start", "--log=log", "--options=-h 127.0.0.1 -k '' -F -p " + address.port());
  }

  @Override
  public void close() throws IOException {
    run("pg_ctl", "stop", "--mode=immediate");
  }

  private static Optional<Path> programs() throws IOException {
    if (!Files.isDirectory(VERSIONS)) {
      return Optional.empty();
    }
    try (Stream<Path> versions = Files.list(VERSIONS)) {
      return versions
          .map(version -> version.resolve("bin"))
          .filter(bin -> Files.exists(bin.resolve("initdb")))
          .findFirst();
    }
  }

  private void run(String program, String... arguments) throws IOException {
    List<String> command = new ArrayList<>();
    if (System.getProperty("user.name").equals("root")) { // Which PostgreSQL refuses to be.
      command.addAll(List.of("setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups"));
    }
    command.addAll(List.of(programs.resolve(program).toString(), "--pgdata=data"));
    command.addAll(List.of(arguments));
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(output).isZero();
  }
}
