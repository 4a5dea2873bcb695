package io.triloop.spi.tls;

import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's verification, with two additions: a refusal carries the chain, from which Node's code
 * follows, and the peer's certificate must be in date even if it is itself trusted.
 */
final class Verifier extends X509ExtendedTrustManager {
  static final Verifier OFF = new Verifier(null);

  private final @Nullable X509ExtendedTrustManager jdk;

  private Verifier(@Nullable X509ExtendedTrustManager jdk) {
    this.jdk = jdk;
  }

  /** Trusts these authorities, or the JDK's if there are none. */
  static Verifier trusting(List<X509Certificate> authorities)
      throws GeneralSecurityException, IOException {
    KeyStore store = null;
    if (!authorities.isEmpty()) {
      store = KeyStore.getInstance("PKCS12");
      store.load(null, null);
      for (X509Certificate authority : authorities) {
        store.setCertificateEntry("authority-" + store.size(), authority);
      }
    }
    TrustManagerFactory factory = TrustManagerFactory.getInstance("PKIX");
    factory.init(store);
    return new Verifier((X509ExtendedTrustManager) factory.getTrustManagers()[0]);
  }

  /** A refused chain. */
  static final class Refusal extends CertificateException {
    private static final long serialVersionUID = 1;

    /** What Node calls such a chain, if the fault is that it leads to no trusted authority. */
    final String untrustedCode;

    Refusal(X509Certificate[] chain, CertificateException cause) {
      super(cause.getMessage(), cause);
      X509Certificate last = chain[chain.length - 1];
      if (last.getIssuerX500Principal().equals(last.getSubjectX500Principal())) {
        untrustedCode =
            chain.length == 1 ? "DEPTH_ZERO_SELF_SIGNED_CERT" : "SELF_SIGNED_CERT_IN_CHAIN";
      } else {
        untrustedCode =
            chain.length == 1 ? TlsErrors.UNTRUSTED : "UNABLE_TO_GET_ISSUER_CERT_LOCALLY";
      }
    }
  }

  private interface Check {
    void by(X509ExtendedTrustManager manager) throws CertificateException;
  }

  private void verify(X509Certificate[] chain, Check check) throws CertificateException {
    if (jdk != null) {
      try {
        chain[0].checkValidity();
        check.by(jdk);
      } catch (CertificateException e) {
        throw new Refusal(chain, e);
      }
    }
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type, SSLEngine engine)
      throws CertificateException {
    verify(chain, manager -> manager.checkServerTrusted(chain, type, engine));
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type, Socket socket)
      throws CertificateException {
    verify(chain, manager -> manager.checkServerTrusted(chain, type, socket));
  }

  @Override
  public void checkServerTrusted(X509Certificate[] chain, String type) throws CertificateException {
    verify(chain, manager -> manager.checkServerTrusted(chain, type));
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type, SSLEngine engine)
      throws CertificateException {
    verify(chain, manager -> manager.checkClientTrusted(chain, type, engine));
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type, Socket socket)
      throws CertificateException {
    verify(chain, manager -> manager.checkClientTrusted(chain, type, socket));
  }

  @Override
  public void checkClientTrusted(X509Certificate[] chain, String type) throws CertificateException {
    verify(chain, manager -> manager.checkClientTrusted(chain, type));
  }

  @Override
  public X509Certificate[] getAcceptedIssuers() {
    return jdk == null ? new X509Certificate[0] : jdk.getAcceptedIssuers();
  }
}
