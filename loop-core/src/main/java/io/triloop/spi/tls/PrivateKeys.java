package io.triloop.spi.tls;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.UnrecoverableKeyException;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Arrays;
import javax.crypto.Cipher;
import javax.crypto.EncryptedPrivateKeyInfo;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;
import org.jspecify.annotations.Nullable;

/** Turns the forms in which OpenSSL writes private keys into the one that the JDK reads. */
final class PrivateKeys {
  private static final int SEQUENCE = 0x30;
  private static final int OCTET_STRING = 0x04;
  private static final byte[] VERSION_ZERO = {0x02, 0x01, 0x00};

  private PrivateKeys() {}

  static byte[] decrypt(byte[] encrypted, char @Nullable [] password)
      throws GeneralSecurityException, IOException {
    if (password == null) {
      throw new UnrecoverableKeyException();
    }
    EncryptedPrivateKeyInfo info = new EncryptedPrivateKeyInfo(encrypted);
    String algorithm = info.getAlgName();
    Cipher cipher = Cipher.getInstance(algorithm);
    cipher.init(
        Cipher.DECRYPT_MODE,
        SecretKeyFactory.getInstance(algorithm).generateSecret(new PBEKeySpec(password)),
        info.getAlgParameters());
    try {
      return info.getKeySpec(cipher).getEncoded();
    } catch (InvalidKeySpecException e) {
      throw (UnrecoverableKeyException) new UnrecoverableKeyException().initCause(e);
    }
  }

  /** Wraps a PKCS#1 or SEC 1 key. All that it lacks is its algorithm, which the public key has. */
  static byte[] toPkcs8(byte[] bareKey, PublicKey publicKey) {
    byte[] info = publicKey.getEncoded();
    int start = info[1] < 0 ? 2 + (info[1] & 0x7f) : 2;
    byte[] algorithm = Arrays.copyOfRange(info, start, start + 2 + (info[start + 1] & 0x7f));
    return der(SEQUENCE, VERSION_ZERO, algorithm, der(OCTET_STRING, bareKey));
  }

  private static byte[] der(int tag, byte[]... parts) {
    int length = Arrays.stream(parts).mapToInt(part -> part.length).sum();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    out.write(tag);
    if (length > 0xff) {
      out.write(0x82);
      out.write(length >> 8);
    } else if (length > 0x7f) {
      out.write(0x81);
    }
    out.write(length);
    Arrays.stream(parts).forEach(out::writeBytes);
    return out.toByteArray();
  }

  /** Returns the key if it is the other half of {@code publicKey}, and otherwise null. */
  static @Nullable PrivateKey matching(byte[] pkcs8, PublicKey publicKey)
      throws GeneralSecurityException {
    String algorithm = publicKey.getAlgorithm();
    Signature signature =
        Signature.getInstance(
            switch (algorithm) {
              case "RSA", "RSASSA-PSS" -> "SHA256withRSA";
              case "EC" -> "SHA256withECDSA";
              default -> algorithm;
            });
    try {
      PrivateKey key =
          KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(pkcs8));
      signature.initSign(key);
      signature.update(VERSION_ZERO);
      byte[] signed = signature.sign();
      signature.initVerify(publicKey);
      signature.update(VERSION_ZERO);
      return signature.verify(signed) ? key : null;
    } catch (InvalidKeySpecException | InvalidKeyException | SignatureException otherKind) {
      return null;
    }
  }
}
