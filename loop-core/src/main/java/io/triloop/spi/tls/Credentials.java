package io.triloop.spi.tls;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import org.jspecify.annotations.Nullable;

/** Keys and trust, and the {@link SSLContext} that is made of them on first use. */
public final class Credentials {
  /** No key, and the JDK's authorities. */
  public static final Credentials NONE = new Credentials(List.of(), List.of(), true, null);

  private final List<Identity> identities;

  /** Empty for the JDK's own. */
  private final List<X509Certificate> authorities;

  private final boolean verifies;
  private final @Nullable SSLContext given;
  private volatile @Nullable SSLContext made;

  private Credentials(
      List<Identity> identities,
      List<X509Certificate> authorities,
      boolean verifies,
      @Nullable SSLContext given) {
    this.identities = identities;
    this.authorities = authorities;
    this.verifies = verifies;
    this.given = given;
  }

  /** Leaves everything to the user's own context. */
  public static Credentials of(SSLContext context) {
    return new Credentials(List.of(), List.of(), true, context);
  }

  /** Adds certificates to present. */
  public Credentials plus(List<Identity> more) {
    return changed(
        Stream.concat(identities.stream(), more.stream()).toList(), authorities, verifies);
  }

  /** Replaces the authorities. */
  public Credentials trusting(List<X509Certificate> certificates) {
    return changed(identities, certificates, true);
  }

  /** Turns verification off. */
  public Credentials trustingAll() {
    return changed(identities, List.of(), false);
  }

  private Credentials changed(List<Identity> keys, List<X509Certificate> trust, boolean verify) {
    if (given != null) {
      throw new IllegalStateException("keys and trust cannot be added to an SSLContext");
    }
    return new Credentials(keys, trust, verify, null);
  }

  /** Tells whether there may be a certificate to present. */
  public boolean canServe() {
    return given != null || !identities.isEmpty();
  }

  /** Tells whether trust is still the JDK's list of public authorities. */
  public boolean trustsThePublic() {
    return given == null && verifies && authorities.isEmpty();
  }

  /** Returns the context. Threads that race to be first may each make one, which is harmless. */
  public SSLContext context() {
    SSLContext context = given != null ? given : made;
    if (context == null) {
      try {
        context = SSLContext.getInstance("TLS");
        context.init(
            new KeyManager[] {new IdentityChooser(identities)},
            new TrustManager[] {verifies ? Verifier.trusting(authorities) : Verifier.OFF},
            null);
      } catch (GeneralSecurityException | IOException e) {
        throw new IllegalStateException("this JDK cannot set up TLS: " + e.getMessage(), e);
      }
      made = context;
    }
    return context;
  }
}
