package dev.toolrack.openapi;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Connector;
import dev.toolrack.DefinitionException;
import dev.toolrack.http.HttpTarget;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;

/**
 * Reads a Swagger 2.0 or OpenAPI 3.0, 3.1 or 3.2 document, in JSON or YAML, into one {@code http}
 * tool for each operation.
 *
 * <pre>{@code
 * OpenApiImport shop = OpenApiImporter.named("Shop API").baseUrl(uri).read(path);
 * rack.connectors().register(shop.connector());
 * }</pre>
 *
 * <p>Reading throws {@link DefinitionException} if the document as a whole cannot be used, or a
 * setting names something that it lacks. A fault in one operation costs at most that operation. An
 * importer can be used again, and is not thread-safe.
 */
public final class OpenApiImporter {
  private final Settings settings;

  private OpenApiImporter(Settings settings) {
    this.settings = settings;
  }

  /**
   * Starts the import of a connector with this name, which gives its slug as in {@link
   * Connector#of}.
   */
  public static OpenApiImporter named(String name) {
    return new OpenApiImporter(new Settings(name, Connector.of(name, List.of()).slug()));
  }

  /**
   * Starts an import from an object with its {@code name} and any of {@code baseUrl}, {@code
   * serverVariables}, {@code prefix}, {@code maxNameLength}, {@code secrets}, {@code
   * secretParameters}, {@code headers}, {@code keepSlashes}, {@code openBodies}, {@code tags},
   * {@code methods}, {@code paths}, {@code operationIds}, {@code maxSchemaBytes} and {@code
   * maxDocumentBytes}.
   *
   * @throws DefinitionException for any other field, or a wrong value
   */
  public static OpenApiImporter fromJson(JsonNode settings) {
    return ImportFields.read(settings);
  }

  /** Sends every operation to this URL, in place of the document's servers and their paths. */
  public OpenApiImporter baseUrl(URI baseUrl) {
    if (!Servers.isHttp(baseUrl)
        || baseUrl.getRawUserInfo() != null
        || baseUrl.getRawQuery() != null
        || baseUrl.getRawFragment() != null) {
      throw new DefinitionException(
          "the base URL must be like https://api.example.com/v1, without credentials, a query or a fragment.");
    }
    settings.baseUrl = baseUrl;
    return this;
  }

  /** Gives a variable of the document's servers another value than its default. */
  public OpenApiImporter serverVariable(String name, String value) {
    settings.serverVariables.put(requireNonNull(name, "name"), requireNonNull(value, "value"));
    return this;
  }

  /**
   * Sets the longest name of a tool, from 24 to the default of 64. A longer one is cut, and ends in
   * a hash. Some clients hide a tool whose name is long.
   */
  public OpenApiImporter maxNameLength(int chars) {
    if (chars < 24 || chars > ImportedNames.MAX_LENGTH) {
      throw new IllegalArgumentException("the longest name must be from 24 to 64 characters");
    }
    settings.maxNameLength = chars;
    return this;
  }

  /** Sets what tool names start with, in place of the slug. It may be empty. */
  public OpenApiImporter prefix(String prefix) {
    settings.prefix = ImportedNames.snakeCase(prefix);
    return this;
  }

  /**
   * Names the secret for a security scheme, in place of {@code <slug>_<scheme>}. Where an operation
   * offers several schemes, one that is named here is chosen.
   */
  public OpenApiImporter secret(String scheme, String secretName) {
    settings.secrets.put(requireNonNull(scheme, "scheme"), checkedSecret(scheme, secretName));
    return this;
  }

  /**
   * Fills every parameter, and every field at the top of a body, that has this name with a secret.
   * The model is no longer offered it.
   *
   * @param name as the document writes it, such as {@code api_key}
   */
  public OpenApiImporter secretParameter(String name, String secretName) {
    settings.secretParameters.put(requireNonNull(name, "name"), checkedSecret(name, secretName));
    return this;
  }

  /**
   * Sends the slashes in these path parameters as they are, rather than as {@code %2F}. Needed only
   * where the document does not show that a value has several segments.
   */
  public OpenApiImporter keepSlashes(String... pathParameters) {
    settings.keepSlashes.addAll(List.of(pathParameters));
    return this;
  }

  /**
   * Sets whether JSON, form and multipart bodies take fields that the document does not mention.
   * They are refused by default, because a server may ignore a misspelt field in silence.
   */
  public OpenApiImporter openBodies(boolean open) {
    settings.openBodies = open;
    return this;
  }

  /**
   * Adds a header to every request, in place of any parameter or scheme that has its name.
   *
   * @param template may use secrets and caller attributes, as in {@code Bearer {{secret:token}}}
   */
  public OpenApiImporter header(String name, String template) {
    HttpConfiguration.checkHeader(name, template);
    settings.headers.put(name, template);
    return this;
  }

  /** Keeps only operations with one of these tags. An operation must pass each kind of filter. */
  public OpenApiImporter tags(String... tags) {
    settings.filters.add(Filters.Kind.TAG, tags);
    return this;
  }

  /** Keeps only operations with one of these methods, in any letter case. */
  public OpenApiImporter methods(String... methods) {
    settings.filters.add(Filters.Kind.METHOD, methods);
    return this;
  }

  /**
   * Keeps only operations at or below one of these paths, in which {@code *} is any one segment.
   */
  public OpenApiImporter paths(String... paths) {
    settings.filters.add(Filters.Kind.PATH, paths);
    return this;
  }

  /** Keeps only operations with one of these ids. */
  public OpenApiImporter operationIds(String... ids) {
    settings.filters.add(Filters.Kind.OPERATION_ID, ids);
    return this;
  }

  /**
   * Sets the budget for one tool's schema, 64 KiB by default. Past it, the deepest parts state only
   * their type. The arguments themselves are always listed.
   */
  public OpenApiImporter maxSchemaBytes(int bytes) {
    settings.maxSchemaBytes = positive(bytes);
    return this;
  }

  /** Sets the limit on a document with the files that it refers to, 64 MiB by default. */
  public OpenApiImporter maxDocumentBytes(int bytes) {
    settings.maxDocumentBytes = positive(bytes);
    return this;
  }

  /** Sets the proxy, TLS, time limit and host rules with which {@link #read(URI)} downloads. */
  public OpenApiImporter downloadWith(HttpTarget.Builder http) {
    settings.http = requireNonNull(http, "http");
    return this;
  }

  /**
   * Reads a file. It may refer to files in or below its own folder.
   *
   * @throws UncheckedIOException if the file cannot be read
   */
  public OpenApiImport read(Path file) {
    return Conversion.run(Documents.ofFile(file, settings.maxDocumentBytes), settings);
  }

  /**
   * Downloads a document as an {@code http} tool would, so only from an http or https URL. Relative
   * servers are relative to the URL. It may refer to files of its own origin, in or below its
   * folder.
   *
   * @throws UncheckedIOException if the download fails
   */
  public OpenApiImport read(URI url) {
    try (Download download = new Download(settings.http, settings.maxDocumentBytes)) {
      return Conversion.run(download.document(url), settings);
    }
  }

  /**
   * Reads a resource, such as {@code apis/shop.yaml}, which may be in a jar. It may refer to
   * resources in or below its own folder.
   *
   * @throws UncheckedIOException if the resource cannot be read
   */
  public OpenApiImport readResource(ClassLoader loader, String name) {
    return Conversion.run(Documents.ofResource(loader, name, settings.maxDocumentBytes), settings);
  }

  /** Reads the text of a document. Nothing that it refers to is read. */
  public OpenApiImport readText(String document) {
    return Conversion.run(Documents.ofText(document, settings.maxDocumentBytes), settings);
  }

  private static String checkedSecret(String user, String secretName) {
    if (!secretName.matches("[A-Za-z0-9_.-]{1,128}")) {
      throw new DefinitionException(
          "the secret for "
              + user
              + " must be given by its name: up to 128 letters, digits, _, . or -.");
    }
    return secretName;
  }

  private static int positive(int bytes) {
    if (bytes < 1) {
      throw new IllegalArgumentException("a limit must be at least 1");
    }
    return bytes;
  }
}
