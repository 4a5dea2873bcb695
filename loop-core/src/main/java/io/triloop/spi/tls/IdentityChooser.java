package io.triloop.spi.tls;

import java.net.Socket;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Locale;
import javax.net.ssl.ExtendedSSLSession;
import javax.net.ssl.SNIHostName;
import javax.net.ssl.SNIServerName;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLSession;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the certificate to present, by the name that the client asked for. Of the JDK's two key
 * managers, one ignores that name and the other decrypts the key anew for each handshake. An alias
 * is an index into the list.
 */
final class IdentityChooser extends X509ExtendedKeyManager {
  private final List<Identity> identities;

  IdentityChooser(List<Identity> identities) {
    this.identities = identities;
  }

  private @Nullable String choose(List<Identity> candidates, String... keyTypes) {
    return candidates.stream()
        .filter(identity -> List.of(keyTypes).contains(identity.key().getAlgorithm()))
        .map(identity -> Integer.toString(identities.indexOf(identity)))
        .findFirst()
        .orElse(null);
  }

  private List<Identity> candidatesFor(@Nullable SSLSession handshake) {
    if (handshake instanceof ExtendedSSLSession session) {
      for (SNIServerName requested : session.getRequestedServerNames()) {
        if (requested instanceof SNIHostName host) {
          String name = host.getAsciiName().toLowerCase(Locale.ROOT);
          List<Identity> exact = named(name);
          List<Identity> found =
              exact.isEmpty() ? named("*" + name.substring(Math.max(0, name.indexOf('.')))) : exact;
          if (!found.isEmpty()) {
            return found;
          }
        }
      }
    }
    // The first, and its twins with other kinds of key.
    return identities.stream()
        .filter(identity -> identity.names().equals(identities.getFirst().names()))
        .toList();
  }

  private List<Identity> named(String name) {
    return identities.stream().filter(identity -> identity.names().contains(name)).toList();
  }

  @Override
  public @Nullable String chooseEngineServerAlias(
      String keyType, Principal[] issuers, SSLEngine engine) {
    return choose(candidatesFor(engine.getHandshakeSession()), keyType);
  }

  @Override
  public @Nullable String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
    return choose(
        candidatesFor(socket instanceof SSLSocket tls ? tls.getHandshakeSession() : null), keyType);
  }

  @Override
  public @Nullable String chooseEngineClientAlias(
      String[] keyTypes, Principal[] issuers, SSLEngine engine) {
    return choose(identities, keyTypes);
  }

  @Override
  public @Nullable String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
    return choose(identities, keyTypes);
  }

  @Override
  public String @Nullable [] getServerAliases(String keyType, Principal[] issuers) {
    String alias = choose(identities, keyType);
    return alias == null ? null : new String[] {alias};
  }

  @Override
  public String @Nullable [] getClientAliases(String keyType, Principal[] issuers) {
    return getServerAliases(keyType, issuers);
  }

  @Override
  public X509Certificate[] getCertificateChain(String alias) {
    return identities.get(Integer.parseInt(alias)).chain().toArray(X509Certificate[]::new);
  }

  @Override
  public PrivateKey getPrivateKey(String alias) {
    return identities.get(Integer.parseInt(alias)).key();
  }
}
