package io.triloop.net;

import io.triloop.spi.tls.Credentials;
import io.triloop.spi.tls.KeyFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/**
 * Who one end of a TLS connection is, and whom it believes. A client verifies the server's
 * certificate and host name unless told not to.
 *
 * <p>Methods that take a path read it at once, on the calling thread, and throw an {@code
 * AsyncException} that names the file. Make options once and share them: they are immutable, and
 * hold the cache of sessions that can be resumed.
 */
public final class TlsOptions {
  /** A client that trusts the JDK's certificate authorities. */
  public static final TlsOptions DEFAULTS =
      new TlsOptions(Credentials.NONE, null, false, Duration.ofSeconds(10));

  private final Credentials credentials;
  private final @Nullable String serverName;
  private final boolean clientCertificateRequired;
  private final Duration handshakeTimeout;

  private TlsOptions(
      Credentials credentials,
      @Nullable String serverName,
      boolean clientCertificateRequired,
      Duration handshakeTimeout) {
    this.credentials = credentials;
    this.serverName = serverName;
    this.clientCertificateRequired = clientCertificateRequired;
    this.handshakeTimeout = handshakeTimeout;
  }

  /** The defaults, {@link #withPem(Path, Path)}. */
  public static TlsOptions pem(Path certificates, Path key) {
    return DEFAULTS.withPem(certificates, key);
  }

  /** The defaults, {@link #withPkcs12}. */
  public static TlsOptions pkcs12(Path keyStore, char[] password) {
    return DEFAULTS.withPkcs12(keyStore, password);
  }

  /** The defaults, {@link #withTrust(Path)}. */
  public static TlsOptions trusting(Path certificates) {
    return DEFAULTS.withTrust(certificates);
  }

  /** Takes keys and trust from {@code context}. A client still checks the host name. */
  public static TlsOptions of(SSLContext context) {
    return DEFAULTS.with(Credentials.of(Objects.requireNonNull(context)));
  }

  /**
   * Adds a certificate to present. A server that has several chooses by the name that the client
   * asks for, and otherwise presents the first.
   *
   * @param certificates the certificate, followed by any intermediate ones
   * @param key its private key, in PKCS#8, PKCS#1 or SEC 1 form; it may be the same file
   */
  public TlsOptions withPem(Path certificates, Path key) {
    return with(credentials.plus(List.of(KeyFiles.pemIdentity(certificates, key, null))));
  }

  /** As {@link #withPem(Path, Path)}, for an encrypted PKCS#8 key. */
  public TlsOptions withPem(Path certificates, Path key, char[] password) {
    return with(credentials.plus(List.of(KeyFiles.pemIdentity(certificates, key, password))));
  }

  /** Adds every key of a PKCS#12 key store, as {@link #withPem(Path, Path)} adds one. */
  public TlsOptions withPkcs12(Path keyStore, char[] password) {
    return with(credentials.plus(KeyFiles.storedIdentities(keyStore, password)));
  }

  /** Trusts the certificates of a PEM file, in place of the JDK's authorities. */
  public TlsOptions withTrust(Path certificates) {
    return with(credentials.trusting(KeyFiles.pemCertificates(certificates)));
  }

  /** Trusts the certificates of a PKCS#12 store, in place of the JDK's authorities. */
  public TlsOptions withTrust(Path trustStore, char[] password) {
    return with(credentials.trusting(KeyFiles.storedCertificates(trustStore, password)));
  }

  /** Accepts any certificate for any name, so that anyone on the path can pose as the peer. */
  public TlsOptions withoutVerification() {
    return with(credentials.trustingAll());
  }

  /** Makes a client ask for this name, and verify it, in place of the host that it connects to. */
  public TlsOptions withServerName(String name) {
    return new TlsOptions(credentials, name, clientCertificateRequired, handshakeTimeout);
  }

  /**
   * Makes a server refuse clients that present no certificate that it trusts. It must be given its
   * own authorities, with {@link #withTrust(Path)}.
   */
  public TlsOptions withClientCertificateRequired() {
    return new TlsOptions(credentials, serverName, true, handshakeTimeout);
  }

  /** Limits the whole handshake; 10 s by default. */
  public TlsOptions withHandshakeTimeout(Duration limit) {
    if (!limit.isPositive()) {
      throw new IllegalArgumentException("handshakeTimeout must be positive, not " + limit);
    }
    return new TlsOptions(credentials, serverName, clientCertificateRequired, limit);
  }

  private TlsOptions with(Credentials changed) {
    return new TlsOptions(changed, serverName, clientCertificateRequired, handshakeTimeout);
  }

  /** Returns the keys and trust as the JDK takes them. It checks no host name by itself. */
  public SSLContext context() {
    return credentials.context();
  }

  /** Returns the name given to {@link #withServerName}, if any. */
  public @Nullable String serverName() {
    return serverName;
  }

  public boolean clientCertificateRequired() {
    return clientCertificateRequired;
  }

  public Duration handshakeTimeout() {
    return handshakeTimeout;
  }

  void checkFitForServer() {
    if (!credentials.canServe()) {
      throw new IllegalArgumentException(
          "a TLS server needs a certificate: start from TlsOptions.pem, pkcs12 or of");
    }
    if (clientCertificateRequired && credentials.trustsThePublic()) {
      throw new IllegalArgumentException(
          "say whose client certificates to accept with withTrust, or any public one would do");
    }
    context(); // Made now, since it may read the JDK's authorities, which would stall a loop.
  }
}
