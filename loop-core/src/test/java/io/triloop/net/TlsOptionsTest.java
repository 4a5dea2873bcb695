package io.triloop.net;

import static io.triloop.contract.TestCertificate.AUTHORITY;
import static io.triloop.contract.TestCertificate.CLIENT;
import static io.triloop.contract.TestCertificate.LOCALHOST;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.triloop.AsyncRuntime;
import io.triloop.Bytes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TlsOptionsTest {
  private static final char[] PASSWORD = "secret".toCharArray();

  @TempDir Path folder;

  private static void assertConnects(TlsOptions server, TlsOptions client) {
    try (AsyncRuntime runtime = AsyncRuntime.create("loop")) {
      ListenOptions listen = ListenOptions.port(0).withTls(server);
      int port = runtime.net().listen(listen, s -> s.write(Bytes.of("hi"))).await().port();
      ConnectOptions connect = ConnectOptions.to("localhost", port).withTls(client);
      assertThat(runtime.net().connect(connect).await().readSync().text()).isEqualTo("hi");
    }
  }

  private void openssl(String arguments) throws InterruptedException {
    try {
      ProcessBuilder command = new ProcessBuilder(("openssl " + arguments).split(" "));
      assertThat(command.directory(folder.toFile()).start().waitFor()).isZero();
    } catch (IOException e) {
      Assumptions.abort("openssl is not installed");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "rsa:2048, pkey",
    "rsa:2048, rsa -traditional",
    "rsa:2048, pkcs8 -topk8 -passout pass:secret",
    "ec -pkeyopt ec_paramgen_curve:P-256, ec",
    "ec -pkeyopt ec_paramgen_curve:P-384, ec",
    "ed25519, pkey"
  })
  void readsKeysAsOpensslWritesThem(String kind, String conversion) throws Exception {
    openssl("req -x509 -nodes -subj /CN=localhost -keyout raw -out cert -newkey " + kind);
    openssl(conversion + " -in raw -out key");
    Path certificate = folder.resolve("cert");
    assertConnects(
        TlsOptions.DEFAULTS.withPem(certificate, folder.resolve("key"), PASSWORD),
        TlsOptions.trusting(certificate));
  }

  @Test
  void explainsAKeyThatIsLocked() throws Exception {
    Path key = Files.copy(LOCALHOST.keyFile(), folder.resolve("raw")).resolveSibling("key");
    openssl("pkcs8 -topk8 -passout pass:other -in raw -out key");
    assertThatThrownBy(() -> TlsOptions.pem(LOCALHOST.file(), key))
        .hasMessageContainingAll("ERR_OSSL_BAD_DECRYPT", key.toString());
    assertThatThrownBy(() -> TlsOptions.DEFAULTS.withPem(LOCALHOST.file(), key, PASSWORD))
        .hasMessageContaining("password is wrong");
    openssl("ec -aes128 -passout pass:secret -in raw -out key");
    assertThatThrownBy(() -> TlsOptions.DEFAULTS.withPem(LOCALHOST.file(), key, PASSWORD))
        .hasMessageContaining("openssl pkcs8 -topk8");
  }

  @Test
  void readsOneFileWithABomWindowsLineEndsAndNotes() throws IOException {
    String text =
        "\uFEFF"
            + Files.readString(LOCALHOST.keyFile())
            + "\nBag Attributes\n  friendlyName: a-b\n"
            + Files.readString(LOCALHOST.file()).indent(2)
            + Files.readString(AUTHORITY.file()).strip();
    Path both = Files.writeString(folder.resolve("both.pem"), text.replace("\n", "\r\n"));
    assertConnects(TlsOptions.pem(both, both), CLIENT);
  }

  @Test
  void readsPkcs12Stores() throws Exception {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    Certificate[] chain = {LOCALHOST.certificate()};
    store.setKeyEntry("server", LOCALHOST.keys().getPrivate(), PASSWORD, chain);
    Path file = folder.resolve("server.p12");
    try (OutputStream out = Files.newOutputStream(file)) {
      store.store(out, PASSWORD);
    }
    assertConnects(TlsOptions.pkcs12(file, PASSWORD), CLIENT.withTrust(file, PASSWORD));
    assertThatThrownBy(() -> TlsOptions.pkcs12(file, "wrong".toCharArray()))
        .hasMessageContainingAll("ERR_OSSL_BAD_DECRYPT", "server.p12");
  }

  @Test
  void namesTheFileAndTheMistake() throws IOException {
    assertThatThrownBy(() -> TlsOptions.trusting(folder.resolve("absent.pem")))
        .hasMessageContainingAll("ENOENT", "absent.pem");
    assertThatThrownBy(() -> TlsOptions.pem(LOCALHOST.keyFile(), LOCALHOST.file()))
        .hasMessageContainingAll(LOCALHOST.keyFile().toString(), "BEGIN CERTIFICATE");
    assertThatThrownBy(() -> TlsOptions.pem(LOCALHOST.file(), AUTHORITY.keyFile()))
        .hasMessageStartingWith("ERR_OSSL_X509_KEY_VALUES_MISMATCH");
    assertThatThrownBy(() -> TlsOptions.pkcs12(LOCALHOST.file(), PASSWORD))
        .hasMessageContaining("not a PKCS#12 store");
    Path cut =
        Files.writeString(
            folder.resolve("cut"), Files.readString(LOCALHOST.file()).substring(0, 99));
    assertThatThrownBy(() -> TlsOptions.trusting(cut)).hasMessageContaining("no END line");
    assertThatThrownBy(() -> ListenOptions.port(0).withTls(CLIENT))
        .hasMessageContaining("needs a certificate");
    TlsOptions anyClient = LOCALHOST.options().withClientCertificateRequired();
    assertThatThrownBy(() -> ListenOptions.port(0).withTls(anyClient))
        .hasMessageContaining("withTrust");
  }
}
