package io.triloop.bench.scenario;

import io.triloop.bench.process.Commands;
import io.triloop.bench.process.Jdk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A throwaway key for 127.0.0.1, made by the JDK's {@code keytool}. */
record SelfSigned(Path keyStore, Path certificate) {
  /** It guards nothing: the key is for one run, on loopback. */
  static final String PASSWORD = "triloop";

  static SelfSigned createIn(Path folder) throws IOException {
    var made = new SelfSigned(folder.resolve("server.p12"), folder.resolve("server.cer"));
    made.keytool(
        "-genkeypair",
        "-keyalg",
        "EC",
        "-groupname",
        "secp256r1",
        "-dname",
        "CN=localhost",
        "-ext",
        "san=ip:127.0.0.1");
    made.keytool("-exportcert", "-file", made.certificate.toString());
    return made;
  }

  private void keytool(String... arguments) throws IOException {
    String program = Jdk.current().java().resolveSibling("keytool").toString();
    List<String> common =
        List.of("-alias", "server", "-keystore", keyStore.toString(), "-storepass", PASSWORD);
    String[] command =
        Stream.of(List.of(program), List.of(arguments), common)
            .flatMap(List::stream)
            .toArray(String[]::new);
    Commands.output(command)
        .orElseThrow(() -> new IOException("the JDK's keytool could not make a certificate"));
  }
}
