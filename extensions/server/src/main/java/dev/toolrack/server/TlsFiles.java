package dev.toolrack.server;

import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.net.KeyCertOptions;
import io.vertx.core.net.PemKeyCertOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import javax.net.ssl.X509KeyManager;

/** A certificate chain and its private key, read from PEM files. */
final class TlsFiles {
  private final Path chain;
  private final Path key;
  private final PemKeyCertOptions options;

  TlsFiles(Path chain, Path key) {
    this.chain = chain;
    this.key = key;
    this.options = new PemKeyCertOptions().setCertValue(read(chain)).setKeyValue(read(key));
  }

  private static Buffer read(Path file) {
    try {
      return Buffer.buffer(Files.readAllBytes(file));
    } catch (IOException e) {
      throw new UncheckedIOException(
          "cannot read the TLS file " + file + (Files.exists(file) ? "" : ", which does not exist"),
          e);
    }
  }

  /** With the wrong key a server would start, and then fail every handshake without a word. */
  KeyCertOptions checked(Vertx vertx) throws IOException {
    boolean paired;
    try {
      String alias = options.loadKeyStore(vertx).aliases().nextElement();
      X509KeyManager keys =
          (X509KeyManager) options.getKeyManagerFactory(vertx).getKeyManagers()[0];
      paired = isPair(keys.getPrivateKey(alias), keys.getCertificateChain(alias)[0].getPublicKey());
    } catch (Exception e) {
      throw new IOException(
          chain
              + " must hold certificates, and "
              + key
              + " their unencrypted RSA or EC key, as PEM in ASCII or UTF-8 ("
              + e.getMessage()
              + ")",
          e);
    }
    if (!paired) {
      throw new IOException(key + " is not the key of the first certificate in " + chain);
    }
    return options;
  }

  private static boolean isPair(PrivateKey secret, PublicKey known)
      throws GeneralSecurityException {
    Signature signature =
        Signature.getInstance(
            secret.getAlgorithm().equals("EC") ? "SHA256withECDSA" : "SHA256withRSA");
    signature.initSign(secret);
    byte[] signed = signature.sign();
    signature.initVerify(known);
    try {
      return signature.verify(signed);
    } catch (SignatureException ofAnotherSize) {
      return false;
    }
  }
}
