package io.triloop.bench.scenario;

import io.triloop.bench.process.Commands;
import io.triloop.bench.process.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.Optional;

/** PEM files with a throwaway key for 127.0.0.1, which the JDK's {@code keytool} makes. */
public record SelfSigned(Path certificate, Path key) {
  private static final String ALIAS = "server";

  /** It guards nothing: the key is for one run, on loopback. */
  private static final String PASSWORD = "triloop";

  public static SelfSigned createIn(Path folder) throws IOException {
    Path file = folder.resolve("server.p12");
    String keytool = Jdk.current().java().resolveSibling("keytool").toString();
    Optional<String> made =
        Commands.output(
            keytool,
            "-genkeypair",
            "-keyalg",
            "EC",
            "-groupname",
            "secp256r1",
            "-dname",
            "CN=localhost",
            "-ext",
            "san=ip:127.0.0.1",
            "-alias",
            ALIAS,
            "-keystore",
            file.toString(),
            "-storepass",
            PASSWORD);
    if (made.isEmpty()) {
      throw new IOException("the JDK's keytool could not make a certificate");
    }
    try {
      KeyStore store = KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
      return new SelfSigned(
          pem(folder.resolve("cert.pem"), "CERTIFICATE", store.getCertificate(ALIAS).getEncoded()),
          pem(
              folder.resolve("key.pem"),
              "PRIVATE KEY",
              store.getKey(ALIAS, PASSWORD.toCharArray()).getEncoded()));
    } catch (GeneralSecurityException e) {
      throw new IOException("cannot read what keytool made: " + e.getMessage(), e);
    }
  }

  private static Path pem(Path file, String label, byte[] der) throws IOException {
    String body = Base64.getMimeEncoder().encodeToString(der);
    return Files.writeString(
        file, "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n");
  }
}
