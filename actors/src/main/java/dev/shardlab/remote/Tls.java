package dev.shardlab.remote;

import dev.shardlab.engine.EngineException;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Collections;

/**
 * A member's key, and the certificates by which it knows the others.
 *
 * @param password of both stores
 */
public record Tls(Path keyStore, Path trustStore, String password) {
  /** Opens both stores, since Artery would find a fault only at a connection, and tell nobody. */
  public Tls {
    if (!holdsKey(keyStore, password)) {
      throw EngineException.illegalArgument("there is no private key in [" + keyStore + "]");
    }
    holdsKey(trustStore, password);
  }

  @Override
  public String toString() {
    return "Tls[" + keyStore + ", " + trustStore + "]";
  }

  private static boolean holdsKey(Path file, String password) {
    try {
      KeyStore store = KeyStore.getInstance(file.toFile(), password.toCharArray());
      for (String alias : Collections.list(store.aliases())) {
        if (store.isKeyEntry(alias)) {
          return true;
        }
      }
      return false;
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw EngineException.illegalArgument(
          "cannot read the key store [" + file + "]: " + e.getMessage());
    }
  }
}
