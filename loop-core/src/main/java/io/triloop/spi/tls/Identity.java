package io.triloop.spi.tls;

import java.security.PrivateKey;
import java.security.cert.CertificateParsingException;
import java.security.cert.X509Certificate;
import java.util.Collection;
import java.util.List;
import java.util.Locale;

/** A private key, its chain of certificates, and the DNS names that the first is for. */
public record Identity(PrivateKey key, List<X509Certificate> chain, List<String> names) {
  private static final Integer DNS_NAME = 2;

  static Identity of(PrivateKey key, List<X509Certificate> chain)
      throws CertificateParsingException {
    Collection<List<?>> alternatives = chain.getFirst().getSubjectAlternativeNames();
    List<String> names =
        alternatives == null
            ? List.of()
            : alternatives.stream()
                .filter(entry -> DNS_NAME.equals(entry.getFirst()))
                .map(entry -> entry.get(1).toString().toLowerCase(Locale.ROOT))
                .toList();
    return new Identity(key, chain, names);
  }

  /** Shows no key. */
  @Override
  public String toString() {
    return chain.getFirst().getSubjectX500Principal().getName();
  }
}
