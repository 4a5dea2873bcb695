package io.triloop.spi.tls;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.triloop.AsyncException;
import io.triloop.spi.Errors;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.UnrecoverableKeyException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads certificates and keys from PEM files and PKCS#12 stores. Every failure names the file. */
public final class KeyFiles {
  private static final int LARGEST_FILE = 16 << 20;
  private static final String BAD_FILE = "ERR_TLS_INVALID_FILE";
  private static final String BAD_PASSWORD = "ERR_OSSL_BAD_DECRYPT";
  private static final Pattern BLOCK =
      Pattern.compile("-----BEGIN ([A-Z0-9 ]++)-----([^-]*+)(-----END)?");

  private KeyFiles() {}

  private record Block(String label, String base64, boolean complete) {
    byte[] der() throws IOException {
      if (!complete) {
        throw new IOException(
            base64.contains("Proc")
                ? "it is encrypted in OpenSSL's old way: convert it with 'openssl pkcs8 -topk8'"
                : "its " + label + " has no END line");
      }
      return Base64.getMimeDecoder().decode(base64);
    }
  }

  private interface Reader<T> {
    T read(byte[] content) throws GeneralSecurityException, IOException;
  }

  /** Returns the certificates of a PEM file: at least one. */
  public static List<X509Certificate> pemCertificates(Path file) {
    return read(
        file,
        content -> {
          CertificateFactory factory = CertificateFactory.getInstance("X.509");
          List<X509Certificate> certificates = new ArrayList<>();
          for (Block block : blocks(content, "CERTIFICATE")) {
            var der = new ByteArrayInputStream(block.der());
            certificates.add((X509Certificate) factory.generateCertificate(der));
          }
          return certificates;
        });
  }

  /** Reads a chain and its key, and checks that they belong together. */
  public static Identity pemIdentity(Path certificates, Path keyFile, char @Nullable [] password) {
    List<X509Certificate> chain = pemCertificates(certificates);
    PublicKey publicKey = chain.getFirst().getPublicKey();
    return read(
        keyFile,
        content -> {
          Block block = blocks(content, "PRIVATE KEY").getFirst();
          byte[] pkcs8 =
              switch (block.label()) {
                case "PRIVATE KEY" -> block.der();
                case "ENCRYPTED PRIVATE KEY" -> PrivateKeys.decrypt(block.der(), password);
                case "RSA PRIVATE KEY", "EC PRIVATE KEY" ->
                    PrivateKeys.toPkcs8(block.der(), publicKey);
                default -> throw new IOException("its " + block.label() + " is not a key for TLS");
              };
          PrivateKey key = PrivateKeys.matching(pkcs8, publicKey);
          if (key == null) {
            throw new AsyncException(
                "ERR_OSSL_X509_KEY_VALUES_MISMATCH",
                Errors.name(keyFile)
                    + " is not the key of the first certificate in "
                    + Errors.name(certificates));
          }
          return Identity.of(key, chain);
        });
  }

  /** Returns the keys of a store with their chains: at least one. */
  public static List<Identity> storedIdentities(Path file, char[] password) {
    return read(
        file,
        content -> {
          KeyStore store = load(content, password);
          List<Identity> identities = new ArrayList<>();
          for (String alias : Collections.list(store.aliases())) {
            if (store.getKey(alias, password) instanceof PrivateKey key) {
              var chain = Arrays.stream(store.getCertificateChain(alias));
              identities.add(Identity.of(key, chain.map(X509Certificate.class::cast).toList()));
            }
          }
          return atLeastOne(identities, "private key");
        });
  }

  /** Returns the certificates of a store: at least one. */
  public static List<X509Certificate> storedCertificates(Path file, char[] password) {
    return read(
        file,
        content -> {
          KeyStore store = load(content, password);
          List<X509Certificate> certificates = new ArrayList<>();
          for (String alias : Collections.list(store.aliases())) {
            if (store.getCertificate(alias) instanceof X509Certificate certificate) {
              certificates.add(certificate);
            }
          }
          return atLeastOne(certificates, "certificate");
        });
  }

  private static KeyStore load(byte[] content, char[] password)
      throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    try {
      store.load(new ByteArrayInputStream(content), password);
    } catch (IOException e) {
      if (e.getCause() instanceof UnrecoverableKeyException wrongPassword) {
        throw wrongPassword;
      }
      throw new IOException("it is not a PKCS#12 store", e);
    }
    return store;
  }

  private static List<Block> blocks(byte[] content, String kind) throws IOException {
    List<Block> blocks = new ArrayList<>();
    for (Matcher block = BLOCK.matcher(new String(content, ISO_8859_1)); block.find(); ) {
      if (block.group(1).endsWith(kind)) {
        blocks.add(new Block(block.group(1), block.group(2), block.group(3) != null));
      }
    }
    return atLeastOne(blocks, "PEM block '-----BEGIN " + kind + "-----'");
  }

  private static <T> List<T> atLeastOne(List<T> found, String what) throws IOException {
    if (found.isEmpty()) {
      throw new IOException("it holds no " + what);
    }
    return found;
  }

  private static <T> T read(Path file, Reader<T> reader) {
    byte[] content;
    try (InputStream in = Files.newInputStream(file)) {
      content = in.readNBytes(LARGEST_FILE + 1);
    } catch (IOException e) {
      throw Errors.translate(e, "open", file);
    }
    String cannotUse = "cannot use " + Errors.name(file) + ": ";
    if (content.length > LARGEST_FILE) {
      throw new AsyncException(BAD_FILE, cannotUse + "it is over 16 MiB");
    }
    try {
      return reader.read(content);
    } catch (UnrecoverableKeyException e) {
      throw new AsyncException(BAD_PASSWORD, cannotUse + "the password is wrong or missing", e);
    } catch (GeneralSecurityException | IOException | IllegalArgumentException e) {
      throw new AsyncException(BAD_FILE, cannotUse + e.getMessage(), e);
    }
  }
}
