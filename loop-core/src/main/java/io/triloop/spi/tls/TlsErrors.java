package io.triloop.spi.tls;

import io.triloop.AsyncException;
import io.triloop.spi.Errors;
import java.security.cert.CertPathBuilderException;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateException;
import java.security.cert.CertificateExpiredException;
import java.security.cert.CertificateNotYetValidException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLException;

/** Gives TLS failures Node's codes. {@link Errors#translate} sends every one here. */
public final class TlsErrors {
  static final String UNTRUSTED = "UNABLE_TO_VERIFY_LEAF_SIGNATURE";

  private static final String TRUNCATED = "the peer closed the connection without ending TLS";
  private static final String TIMED_OUT = "handshake timed out";

  // The JDK and Netty tell these apart in words alone.
  private static final Pattern WRONG_NAME =
      Pattern.compile("No subject alternative|No name matching|Illegal given domain name");
  private static final Pattern NOT_TLS =
      Pattern.compile("Unrecognized (SSL message|record version)|not an SSL/TLS record");
  private static final Pattern ALERT = Pattern.compile("Received fatal alert: (\\w+)");

  private TlsErrors() {}

  /** Returns the failure of a connection that ended with no {@code close_notify}. */
  public static SSLException truncated() {
    return new SSLException(TRUNCATED);
  }

  /** Returns the failure of a handshake that took too long. */
  public static SSLException handshakeTimedOut() {
    return new SSLException(TIMED_OUT);
  }

  /** Turns {@code failure} into an error that names the action and its address. */
  public static AsyncException translate(SSLException failure, String action, Object target) {
    String text = String.valueOf(failure.getMessage());
    String detail = text + ", " + action + " " + Errors.name(target);
    return new AsyncException(codeOf(failure, text), detail, failure);
  }

  private static String codeOf(SSLException failure, String text) {
    Matcher alert = ALERT.matcher(text);
    if (alert.find()) {
      return alertCode(alert.group(1));
    }
    if (text.equals(TRUNCATED) || text.contains("close_notify during handshake")) {
      return "ECONNRESET";
    }
    if (text.startsWith(TIMED_OUT)) {
      return "ERR_TLS_HANDSHAKE_TIMEOUT";
    }
    if (WRONG_NAME.matcher(text).find()) {
      return "ERR_TLS_CERT_ALTNAME_INVALID";
    }
    return NOT_TLS.matcher(text).find() ? "ERR_SSL_WRONG_VERSION_NUMBER" : codeOfCauses(failure);
  }

  /** The deepest cause that says anything says the most. */
  private static String codeOfCauses(SSLException failure) {
    String untrusted = UNTRUSTED;
    String code = "EPROTO";
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      switch (cause) {
        case Verifier.Refusal refusal -> untrusted = refusal.untrustedCode;
        case CertificateExpiredException e -> code = "CERT_HAS_EXPIRED";
        case CertificateNotYetValidException e -> code = "CERT_NOT_YET_VALID";
        case CertPathBuilderException e -> code = untrusted;
        case CertPathValidatorException e -> code = untrusted;
        case CertificateException e -> code = "CERT_REJECTED";
        default -> {}
      }
    }
    return code;
  }

  private static String alertCode(String alert) {
    String since =
        switch (alert) {
          case "certificate_required", "missing_extension" -> "TLSV13";
          case "unknown_ca", "protocol_version", "internal_error", "decrypt_error" -> "TLSV1";
          default -> "SSL/TLS";
        };
    return "ERR_SSL_" + since + "_ALERT_" + alert.toUpperCase(Locale.ROOT);
  }
}
