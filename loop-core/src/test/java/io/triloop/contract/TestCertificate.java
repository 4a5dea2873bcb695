package io.triloop.contract;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.triloop.net.TlsOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.concurrent.atomic.AtomicInteger;
import javax.security.auth.x500.X500Principal;

/** A certificate and its key, made for this JVM alone, and the PEM files that hold them. */
public record TestCertificate(KeyPair keys, X509Certificate certificate, Path file, Path keyFile) {
  private static final byte[] ECDSA_SHA256 = hex("300a06082a8648ce3d040302");
  private static final byte[] IS_AUTHORITY = hex("300f0603551d130101ff040530030101ff");
  private static final AtomicInteger SERIAL = new AtomicInteger();

  public static final TestCertificate AUTHORITY = make(null, "Test authority", 1, IS_AUTHORITY);

  /** For {@code localhost} and 127.0.0.1, signed by {@link #AUTHORITY}. */
  public static final TestCertificate LOCALHOST = AUTHORITY.issue("localhost", 1);

  public static final TlsOptions SERVER = LOCALHOST.options();
  public static final TlsOptions CLIENT = TlsOptions.trusting(AUTHORITY.file);

  public static TestCertificate selfSigned(String name, int daysLeft) {
    return make(null, name, daysLeft, names(name));
  }

  /** Signs a certificate that is valid for the three days up to {@code daysLeft} from now. */
  public TestCertificate issue(String name, int daysLeft) {
    return make(this, name, daysLeft, names(name));
  }

  public TlsOptions options() {
    return TlsOptions.pem(file, keyFile);
  }

  public static String pem(String label, byte[] der) {
    String base64 = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    return "-----BEGIN %s-----\n%s\n-----END %s-----\n".formatted(label, base64, label);
  }

  private static byte[] names(String name) {
    byte[] address = name.equals("localhost") ? hex("87047f000001") : new byte[0];
    byte[] list = der(0x30, der(0x82, name.getBytes(US_ASCII)), address);
    return der(0x30, hex("0603551d11"), der(0x04, list));
  }

  private static TestCertificate make(
      TestCertificate issuer, String name, int daysLeft, byte[] extension) {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(256);
      KeyPair keys = generator.generateKeyPair();
      X500Principal subject = new X500Principal("CN=" + name);
      byte[] body =
          der(
              0x30,
              hex("a003020102"),
              der(0x02, BigInteger.valueOf(SERIAL.incrementAndGet()).toByteArray()),
              ECDSA_SHA256,
              (issuer == null ? subject : issuer.certificate.getSubjectX500Principal())
                  .getEncoded(),
              der(0x30, time(daysLeft - 3), time(daysLeft)),
              subject.getEncoded(),
              keys.getPublic().getEncoded(),
              der(0xa3, der(0x30, extension)));
      Signature signer = Signature.getInstance("SHA256withECDSA");
      signer.initSign((issuer == null ? keys : issuer.keys).getPrivate());
      signer.update(body);
      byte[] signed = der(0x30, body, ECDSA_SHA256, der(0x03, new byte[1], signer.sign()));
      return new TestCertificate(
          keys,
          (X509Certificate)
              CertificateFactory.getInstance("X.509")
                  .generateCertificate(new ByteArrayInputStream(signed)),
          save(pem("CERTIFICATE", signed)),
          save(pem("PRIVATE KEY", keys.getPrivate().getEncoded())));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Path save(String text) {
    try {
      Path file = Files.createTempFile("triloop-test", ".pem");
      file.toFile().deleteOnExit();
      return Files.writeString(file, text);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static byte[] time(int daysFromNow) {
    ZonedDateTime time = ZonedDateTime.now(ZoneOffset.UTC).plusDays(daysFromNow);
    return der(
        0x17, DateTimeFormatter.ofPattern("yyMMddHHmmss'Z'").format(time).getBytes(US_ASCII));
  }

  private static byte[] der(int tag, byte[]... parts) {
    int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    out.writeBytes(
        hex((length < 0x80 ? "%02x" : length < 0x100 ? "81%02x" : "82%04x").formatted(length)));
    Arrays.stream(parts).forEach(out::writeBytes);
    return out.toByteArray();
  }

  private static byte[] hex(String digits) {
    return HexFormat.of().parseHex(digits);
  }
}
