package dev.toolrack.view;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.toolrack.Store;
import dev.toolrack.StoreException;
import dev.toolrack.call.CallContext;
import dev.toolrack.json.Json;
import dev.toolrack.store.PrivateSpace;
import dev.toolrack.text.Hashes;
import dev.toolrack.text.Warnings;
import java.security.SecureRandom;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;

/** The whole results that were trimmed, as private records that only their caller can name. */
final class KeptResults {
  private static final String KIND = "result";
  private static final Duration LIFE = Duration.ofMinutes(15);
  private static final int HANDLE_BYTES = 9;

  private final Store store;
  private final SecureRandom random = new SecureRandom();

  /**
   * A result's content.
   *
   * @param isText whether it is plain text, and not a JSON string
   */
  record Whole(JsonNode value, boolean isText) {}

  KeptResults(Store store) {
    this.store = store;
  }

  /** Returns the handle, or empty if the store cannot keep it. */
  Optional<String> keep(Whole whole, CallContext owner) {
    byte[] bytes = new byte[HANDLE_BYTES];
    random.nextBytes(bytes);
    String handle = HexFormat.of().formatHex(bytes);
    String text = whole.isText ? "t" + whole.value.asText() : "j" + whole.value;
    try {
      spaceOf(owner)
          .compareAndSet(
              key(handle, owner), Store.PrivateRecord.ABSENT, text, Instant.now().plus(LIFE));
      return Optional.of(handle);
    } catch (StoreException e) {
      Warnings.log("A trimmed result could not be kept", e);
      return Optional.empty();
    }
  }

  Optional<Whole> find(String handle, CallContext owner) {
    return spaceOf(owner)
        .read(key(handle, owner))
        .map(Store.PrivateRecord::value)
        .map(
            text ->
                text.startsWith("t")
                    ? new Whole(TextNode.valueOf(text.substring(1)), true)
                    : new Whole(Json.parse(text.substring(1)), false));
  }

  /** A hash, since a key is not encrypted. */
  private static String key(String handle, CallContext owner) {
    return Hashes.sha256(Json.write(Arrays.asList(handle, owner.toolset(), owner.caller().id())));
  }

  private PrivateSpace spaceOf(CallContext owner) {
    return new PrivateSpace(store, owner.catalog().tenant(), KIND);
  }
}
