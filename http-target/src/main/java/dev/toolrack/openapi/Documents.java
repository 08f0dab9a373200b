package dev.toolrack.openapi;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.toolrack.DefinitionException;
import dev.toolrack.schema.rewrite.Subschemas;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A document, and the files beside it that its references may reach. */
final class Documents {
  private static final Pattern REMOTE = Pattern.compile("(?s)([A-Za-z][A-Za-z0-9+.-]*:|//).*");

  private static final int MAX_DETOURS = 16;
  private static final Folder NO_FOLDER =
      Folder.closed(
          "is to another file, which only a document read from a file or a URL can reach");

  /** The document as it was written, which is what its references point into. */
  private final JsonNode source;

  private final boolean swagger;
  private final @Nullable URI url;
  private final Folder folder;
  private final int maxBytes;
  private final Map<String, JsonNode> files = new HashMap<>();
  private final Map<String, RuntimeException> failures = new HashMap<>();
  private final Map<String, JsonNode> targets = new HashMap<>();
  private final Map<String, List<String>> notes = new HashMap<>();
  private JsonNode root;
  private long bytesRead;
  private int detours;

  private Documents(String subject, byte[] bytes, @Nullable URI url, Folder folder, int maxBytes) {
    if (bytes.length > maxBytes) {
      throw tooLarge(maxBytes);
    }
    this.url = url;
    this.folder = folder;
    this.maxBytes = maxBytes;
    this.bytesRead = bytes.length;
    try {
      this.source = DocumentParser.parse(bytes);
      DocumentParser.requireKnownVersion(source);
    } catch (DefinitionException e) {
      throw new DefinitionException(subject + " " + e.getMessage());
    }
    this.root = source;
    this.swagger = DocumentParser.isSwagger2(source);
  }

  static Documents ofText(String text, int maxBytes) {
    return new Documents("the document", text.getBytes(UTF_8), null, NO_FOLDER, maxBytes).open("");
  }

  static Documents ofDownload(byte[] bytes, URI url, Folder folder, String address, int maxBytes) {
    return new Documents("the document", bytes, url, folder, maxBytes).open(address);
  }

  static Documents ofFile(Path file, int maxBytes) {
    try {
      if (Files.size(file) > maxBytes) {
        throw tooLarge(maxBytes);
      }
      byte[] bytes = LocalFolder.bytesOf(file, maxBytes);
      // A pipe has no folder of its own.
      if (!Files.isRegularFile(file)) {
        return new Documents(file.toString(), bytes, null, NO_FOLDER, maxBytes).open("");
      }
      Path real = file.toRealPath();
      LocalFolder folder = new LocalFolder(requireNonNull(real.getParent()));
      return new Documents(file.toString(), bytes, null, folder, maxBytes)
          .open(folder.addressOf(real));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + file + ": " + e, e);
    }
  }

  static Documents ofResource(ClassLoader loader, String name, int maxBytes) {
    int start = name.lastIndexOf('/') + 1;
    ResourceFolder folder = new ResourceFolder(loader, name.substring(0, start));
    String file = name.substring(start);
    try {
      return new Documents(name, folder.bytesOf(file, maxBytes), null, folder, maxBytes)
          .open(ResourceFolder.addressOf(file));
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + name + ": " + e.getMessage(), e);
    }
  }

  /** Takes the document's own address, by which its files may refer back to it. */
  private Documents open(String address) {
    files.put(address, source);
    if (swagger) {
      SwaggerSchemas.convert(source);
      root = new SwaggerConverter(this, source, this::addNote).convert();
    }
    return this;
  }

  private void addNote(String operation, String note) {
    notes.computeIfAbsent(operation, label -> new ArrayList<>()).add(note);
  }

  /** Returns what an operation lost on the way from Swagger 2.0. */
  List<String> notesOn(Operation operation) {
    return notes.getOrDefault(operation.label(), List.of());
  }

  static DefinitionException tooLarge(int maxBytes) {
    return new DefinitionException(
        "the document is over the limit of "
            + maxBytes
            + " bytes. Split it, or raise maxDocumentBytes.");
  }

  /** Returns the document as OpenAPI 3. */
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

  /**
   * Returns what a node stands for, with the fields that stand beside its reference. If the
   * reference cannot be followed, returns the node, so that {@link #resolve} can say why later.
   */
  JsonNode inlined(JsonNode node) {
    JsonNode target;
    try {
      target = resolve(node);
    } catch (UnusableException e) {
      return node;
    }
    if (referenceIn(node) == null || node.size() == 1 || !target.isObject()) {
      return target;
    }
    return Subschemas.copy(target).<ObjectNode>setAll((ObjectNode) node).without("$ref");
  }

  static boolean isRemote(String address) {
    return REMOTE.matcher(address).matches();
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
      JsonNode document = parts[0].isEmpty() ? source : sibling(parts[0], ref);
      String pointer = parts.length == 1 ? "" : decode(parts[1]);
      target =
          pointer.isEmpty() || pointer.startsWith("/")
              ? at(document, JsonPointer.compile(pointer))
              : anchor(document, pointer);
      targets.put(ref, target);
    }
    if (target.isMissingNode()) {
      throw unreachable(ref, "points to nothing");
    }
    return target;
  }

  /** A document that is split into files may have a reference on the way, as its definitions. */
  private JsonNode at(JsonNode document, JsonPointer pointer) {
    JsonNode node = document;
    for (JsonPointer rest = pointer; !rest.matches(); rest = rest.tail()) {
      String key = rest.getMatchingProperty();
      if (!node.has(key) && referenceIn(node) != null && detours < MAX_DETOURS) {
        detours++;
        try {
          node = resolve(node);
        } finally {
          detours--;
        }
      }
      node = node.isArray() ? node.path(rest.getMatchingIndex()) : node.path(key);
    }
    return node;
  }

  private static JsonNode anchor(JsonNode document, String name) {
    return document.findParents("$anchor").stream()
        .filter(schema -> name.equals(schema.path("$anchor").textValue()))
        .findFirst()
        .orElse(MissingNode.getInstance());
  }

  private JsonNode sibling(String address, String ref) {
    try {
      return file(folder.locate(address));
    } catch (UnusableException e) {
      throw unreachable(ref, requireNonNull(e.getMessage()));
    }
  }

  /** Reads each file once, even one that fails. */
  private JsonNode file(String address) {
    RuntimeException failure = failures.get(address);
    if (failure != null) {
      throw failure;
    }
    try {
      return files.computeIfAbsent(address, this::load);
    } catch (UnusableException | DefinitionException e) {
      failures.put(address, e);
      throw e;
    }
  }

  private JsonNode load(String address) {
    if (bytesRead > maxBytes) {
      throw tooLarge(maxBytes);
    }
    byte[] bytes = folder.read(address, (int) (maxBytes - bytesRead));
    bytesRead += bytes.length;
    if (bytesRead > maxBytes) {
      throw tooLarge(maxBytes);
    }
    JsonNode document;
    try {
      document = DocumentParser.parse(bytes);
    } catch (DefinitionException e) {
      throw new DefinitionException(address + " " + e.getMessage());
    }
    if (swagger) {
      SwaggerSchemas.convert(document);
    }
    rebase(document, address, Collections.newSetFromMap(new IdentityHashMap<>()));
    return document;
  }

  /** Makes a file's references relative to the main document, so that they need no context. */
  private static void rebase(JsonNode node, String address, Set<JsonNode> done) {
    if (!node.isContainerNode() || !done.add(node)) {
      return;
    }
    String ref = referenceIn(node);
    if (ref != null && !ref.startsWith("/") && !isRemote(ref)) {
      String base =
          ref.startsWith("#") ? address : address.substring(0, address.lastIndexOf('/') + 1);
      ((ObjectNode) node).put("$ref", "./" + base + ref);
    }
    node.forEach(child -> rebase(child, address, done));
  }

  static String decode(String text) {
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
