package dev.toolrack.openapi;

import dev.toolrack.http.HttpTarget;
import java.net.URI;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What an {@link OpenApiImporter} has been told. */
final class Settings {
  final String name;
  final String slug;
  final Map<String, String> serverVariables = new HashMap<>();
  final Map<String, String> secrets = new LinkedHashMap<>();
  final Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
  final Map<String, String> secretParameters = new LinkedHashMap<>();
  final Set<String> keepSlashes = new LinkedHashSet<>();
  final Filters filters = new Filters();
  String prefix;
  boolean openBodies;
  @Nullable URI baseUrl;
  int maxNameLength = ImportedNames.MAX_LENGTH;
  int maxSchemaBytes = 64 << 10;
  int maxDocumentBytes = 64 << 20;
  HttpTarget.Builder http = HttpTarget.builder();

  Settings(String name, String slug) {
    this.name = name;
    this.slug = slug;
    this.prefix = ImportedNames.snakeCase(slug);
  }
}
