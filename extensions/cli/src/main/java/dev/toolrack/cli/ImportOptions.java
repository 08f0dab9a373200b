package dev.toolrack.cli;

import dev.toolrack.openapi.OpenApiImporter;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code tools add-api} that are settings of the importer. */
final class ImportOptions {
  @Option(
      names = "--base-url",
      paramLabel = "URL",
      description = "Where calls go, in place of the document's servers.")
  @Nullable String baseUrl;

  @Option(
      names = "--server-variable",
      paramLabel = "NAME=VALUE",
      description = "A value for a variable of the document's servers.")
  List<String> serverVariables = new ArrayList<>();

  @Option(
      names = "--prefix",
      paramLabel = "PREFIX",
      description = "Starts each tool's name, in place of --name. May be empty.")
  @Nullable String prefix;

  @Option(
      names = "--max-name-length",
      paramLabel = "N",
      description = "The longest name of a tool, from 24 to the default of 64.")
  @Nullable Integer maxNameLength;

  @Option(
      names = "--secret",
      paramLabel = "SCHEME=NAME",
      description = "The name of the secret for a security scheme.")
  List<String> secrets = new ArrayList<>();

  @Option(
      names = "--secret-parameter",
      paramLabel = "FIELD=NAME",
      description = "The name of the secret that fills a parameter or a body field.")
  List<String> secretParameters = new ArrayList<>();

  @Option(
      names = "--header",
      paramLabel = "'NAME: VALUE'",
      description = "A header for every request. It may use {{secret:NAME}}.")
  List<String> headers = new ArrayList<>();

  @Option(
      names = "--keep-slashes",
      paramLabel = "PARAMETER",
      description = "A path parameter whose slashes are not encoded.")
  List<String> keepSlashes = new ArrayList<>();

  @Option(
      names = "--open-bodies",
      description = "Send body fields that the document does not mention.")
  boolean openBodies;

  @Option(
      names = "--max-schema-bytes",
      paramLabel = "N",
      description = "The budget for one tool's schema. 64 KiB by default.")
  @Nullable Integer maxSchemaBytes;

  @Option(
      names = "--max-document-bytes",
      paramLabel = "N",
      description = "The limit on the document and its files. 64 MiB by default.")
  @Nullable Integer maxDocumentBytes;

  @Option(names = "--tag", paramLabel = "TAG", description = "Only operations with this tag.")
  List<String> tags = new ArrayList<>();

  @Option(
      names = "--method",
      paramLabel = "METHOD",
      description = "Only those with this HTTP method.")
  List<String> methods = new ArrayList<>();

  @Option(
      names = "--path",
      paramLabel = "PATH",
      description = "Only those at or below this path. * is any one segment.")
  List<String> paths = new ArrayList<>();

  @Option(
      names = "--operation",
      paramLabel = "ID",
      description = "Only the one with this operationId.")
  List<String> operations = new ArrayList<>();

  OpenApiImporter importer(String name) {
    OpenApiImporter importer = OpenApiImporter.named(name).openBodies(openBodies);
    if (baseUrl != null) {
      importer.baseUrl(url("--base-url", baseUrl));
    }
    if (prefix != null) {
      importer.prefix(prefix);
    }
    if (maxNameLength != null) {
      try {
        importer.maxNameLength(maxNameLength);
      } catch (IllegalArgumentException e) {
        throw new WrongUsage("--max-name-length: " + e.getMessage() + ".");
      }
    }
    if (maxSchemaBytes != null) {
      importer.maxSchemaBytes(positive("--max-schema-bytes", maxSchemaBytes));
    }
    if (maxDocumentBytes != null) {
      importer.maxDocumentBytes(positive("--max-document-bytes", maxDocumentBytes));
    }
    for (String pair : serverVariables) {
      String[] parts = pair.split("=", 2);
      if (parts.length < 2 || parts[0].isEmpty()) {
        throw new WrongUsage("--server-variable takes NAME=VALUE, as in region=eu.");
      }
      importer.serverVariable(parts[0], parts[1]);
    }
    addSecrets(
        secrets,
        importer::secret,
        "--secret takes SCHEME=NAME: a security scheme, and the name of a secret.");
    addSecrets(
        secretParameters,
        importer::secretParameter,
        "--secret-parameter takes FIELD=NAME: a parameter or body field, and the name of a secret.");
    for (String header : headers) {
      Map.Entry<String, String> parts = header(header);
      importer.header(parts.getKey(), parts.getValue());
    }
    keepSlashes.forEach(importer::keepSlashes);
    tags.forEach(importer::tags);
    methods.forEach(importer::methods);
    paths.forEach(importer::paths);
    operations.forEach(importer::operationIds);
    return importer;
  }

  /** Cuts at the last equals sign, since a secret's name has none and a document's name may. */
  private static void addSecrets(
      List<String> pairs, BiConsumer<String, String> setting, String usage) {
    for (String pair : pairs) {
      int equals = pair.lastIndexOf('=');
      if (equals < 1) {
        throw new WrongUsage(usage);
      }
      setting.accept(pair.substring(0, equals), pair.substring(equals + 1));
    }
  }

  private static int positive(String option, int bytes) {
    if (bytes < 1) {
      throw new WrongUsage(option + " must be at least 1.");
    }
    return bytes;
  }

  /** The message leaves the URL out, since it may hold a credential. */
  static URI url(String option, String text) {
    if (!text.contains("://")) {
      throw new WrongUsage(option + " must start with https:// or http://.");
    }
    try {
      return new URI(text);
    } catch (URISyntaxException e) {
      throw new WrongUsage(option + " is not a URL: " + e.getReason() + ".");
    }
  }

  static Map.Entry<String, String> header(String text) {
    String[] parts = text.split(":", 2);
    if (parts.length < 2 || parts[0].contains("{{")) {
      throw new WrongUsage("--header takes 'NAME: VALUE', as in 'X-Key: {{secret:shop_key}}'.");
    }
    return Map.entry(parts[0].strip(), parts[1].strip());
  }
}
