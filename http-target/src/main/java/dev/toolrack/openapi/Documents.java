package dev.toolrack.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.DefinitionException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A document, and the files beside it that its references may reach. */
final class Documents {
  private static final Pattern REMOTE = Pattern.compile("(?s)([A-Za-z][A-Za-z0-9+.-]*:|//).*");

  private final JsonNode root;
  private final @Nullable URI url;
  private final @Nullable Path folder;
  private final int maxBytes;
  private long bytesRead;
  private final Map<Path, JsonNode> files = new HashMap<>();
  private final Map<String, JsonNode> targets = new HashMap<>();

  private Documents(
      String subject, byte[] bytes, @Nullable URI url, @Nullable Path folder, int maxBytes) {
    if (bytes.length > maxBytes) {
      throw tooLarge(maxBytes);
    }
    this.url = url;
    this.folder = folder;
    this.maxBytes = maxBytes;
    this.bytesRead = bytes.length;
    try {
      this.root = DocumentParser.parse(bytes);
      DocumentParser.requireOpenApi3(root);
    } catch (DefinitionException e) {
      throw new DefinitionException(subject + " " + e.getMessage());
    }
  }

  static Documents ofBytes(byte[] bytes, @Nullable URI url, int maxBytes) {
    return new Documents("the document", bytes, url, null, maxBytes);
  }

  static Documents ofFile(Path file, int maxBytes) {
    try {
      byte[] bytes = read(file, maxBytes, maxBytes);
      // A pipe has no folder of its own.
      Path real = Files.isRegularFile(file) ? file.toRealPath() : null;
      Documents documents =
          new Documents(
              file.toString(), bytes, null, real == null ? null : real.getParent(), maxBytes);
      if (real != null) {
        documents.files.put(real, documents.root);
      }
      return documents;
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + file + ": " + e, e);
    }
  }

  private static byte[] read(Path file, int bytesLeft, int maxBytes) throws IOException {
    if (Files.size(file) > bytesLeft) {
      throw tooLarge(maxBytes);
    }
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(bytesLeft);
      if (in.read() >= 0) {
        throw tooLarge(maxBytes);
      }
      return bytes;
    }
  }

  static DefinitionException tooLarge(int maxBytes) {
    return new DefinitionException(
        "the document is over the limit of "
            + maxBytes
            + " bytes. Split it, or raise maxDocumentBytes.");
  }

  JsonNode root() {
    return root;
  }

  /** Returns where the document was downloaded from. */
  @Nullable URI url() {
    return url;
  }

  boolean isVersion30() {
    return root.path("openapi").asText().startsWith("3.0");
  }

  /** Returns what a node stands for, through any number of references. */
  JsonNode resolve(JsonNode node) {
    if (referenceIn(node) == null) {
      return node;
    }
    JsonNode resolved = node;
    Set<String> seen = new HashSet<>();
    for (String ref = referenceIn(node); ref != null; ref = referenceIn(resolved)) {
      if (!seen.add(ref)) {
        throw loop(ref);
      }
      resolved = target(ref);
    }
    return resolved;
  }

  static @Nullable String referenceIn(JsonNode node) {
    return node.path("$ref").textValue();
  }

  static UnusableException loop(String ref) {
    return new UnusableException(
        "the reference " + ImportedNames.quote(ref) + " is a loop that leads to nothing");
  }

  /** Follows one reference, and throws {@link UnusableException} if it cannot. */
  JsonNode target(String ref) {
    JsonNode target = targets.get(ref);
    if (target == null) {
      String[] parts = ref.split("#", 2);
      JsonNode document = parts[0].isEmpty() ? root : sibling(parts[0], ref);
      String pointer = parts.length == 1 ? "" : decode(parts[1]);
      target =
          pointer.isEmpty() || pointer.startsWith("/")
              ? document.at(pointer)
              : anchor(document, pointer);
      targets.put(ref, target);
    }
    if (target.isMissingNode()) {
      throw unreachable(ref, "points to nothing");
    }
    return target;
  }

  private static JsonNode anchor(JsonNode document, String name) {
    return document.findParents("$anchor").stream()
        .filter(schema -> name.equals(schema.path("$anchor").textValue()))
        .findFirst()
        .orElse(MissingNode.getInstance());
  }

  private JsonNode sibling(String address, String ref) {
    if (REMOTE.matcher(address).matches()) {
      throw unreachable(ref, "is remote, and is never fetched");
    }
    if (folder == null) {
      throw unreachable(
          ref, "is to another file, which only a document read from a file can reach");
    }
    try {
      // Checked before the file is touched, and again once links are followed.
      Path file = folder.resolve(decode(address)).normalize();
      if (!file.startsWith(folder) || !file.toRealPath().startsWith(folder)) {
        throw unreachable(ref, "leaves the document's folder");
      }
      return load(file.toRealPath(), folder, ref);
    } catch (IOException | InvalidPathException e) {
      throw unreachable(ref, "is to a file that cannot be read");
    }
  }

  private JsonNode load(Path file, Path folder, String ref) throws IOException {
    JsonNode document = files.get(file);
    if (document == null) {
      if (!Files.isRegularFile(file)) {
        throw unreachable(ref, "is not to a file");
      }
      byte[] bytes = read(file, (int) (maxBytes - bytesRead), maxBytes);
      bytesRead += bytes.length;
      String address = folder.toUri().relativize(file.toUri()).getRawPath();
      try {
        document = DocumentParser.parse(bytes);
      } catch (DefinitionException e) {
        throw new DefinitionException(address + " " + e.getMessage());
      }
      rebase(document, address, Collections.newSetFromMap(new IdentityHashMap<>()));
      files.put(file, document);
    }
    return document;
  }

  /** Makes a file's references relative to the main document, so that they need no context. */
  private static void rebase(JsonNode node, String address, Set<JsonNode> done) {
    if (!node.isContainerNode() || !done.add(node)) {
      return;
    }
    String ref = referenceIn(node);
    if (ref != null && !ref.startsWith("/") && !REMOTE.matcher(ref).matches()) {
      String base =
          ref.startsWith("#") ? address : address.substring(0, address.lastIndexOf('/') + 1);
      ((ObjectNode) node).put("$ref", "./" + base + ref);
    }
    node.forEach(child -> rebase(child, address, done));
  }

  private static String decode(String text) {
    if (!text.contains("%")) {
      return text;
    }
    return URLDecoder.decode(
        text.replace("+", "%2B").replaceAll("%(?!\\p{XDigit}{2})", "%25"), UTF_8);
  }

  private static UnusableException unreachable(String ref, String problem) {
    return new UnusableException("the reference " + ImportedNames.quote(ref) + " " + problem);
  }
}
