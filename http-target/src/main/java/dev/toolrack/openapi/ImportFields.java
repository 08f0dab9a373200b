package dev.toolrack.openapi;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Configuration;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.function.BiConsumer;

/** Reads an importer's settings from the fields that the admin API and a rack file share. */
final class ImportFields {
  private static final String[] FIELDS = {
    "name", "baseUrl", "serverVariables", "prefix", "maxNameLength", "secrets", "secretParameters",
    "headers", "keepSlashes", "openBodies", "tags", "methods", "paths", "operationIds",
    "maxSchemaBytes", "maxDocumentBytes"
  };

  private ImportFields() {}

  static OpenApiImporter read(JsonNode json) {
    Configuration fields = Configuration.of(json).allowOnly(FIELDS);
    OpenApiImporter importer = OpenApiImporter.named(fields.string("name"));
    fields.optionalString("baseUrl").ifPresent(url -> importer.baseUrl(uri(fields, url)));
    fields.optionalString("prefix").ifPresent(importer::prefix);
    fields.optionalBoolean("openBodies").ifPresent(importer::openBodies);
    fields
        .optionalInt("maxNameLength", 24, ImportedNames.MAX_LENGTH)
        .ifPresent(importer::maxNameLength);
    fields.optionalInt("maxSchemaBytes", 1, Integer.MAX_VALUE).ifPresent(importer::maxSchemaBytes);
    fields
        .optionalInt("maxDocumentBytes", 1, Integer.MAX_VALUE)
        .ifPresent(importer::maxDocumentBytes);
    pairs(fields, "serverVariables", importer::serverVariable);
    pairs(fields, "secrets", importer::secret);
    pairs(fields, "secretParameters", importer::secretParameter);
    pairs(fields, "headers", importer::header);
    return importer
        .keepSlashes(strings(fields, "keepSlashes"))
        .tags(strings(fields, "tags"))
        .methods(strings(fields, "methods"))
        .paths(strings(fields, "paths"))
        .operationIds(strings(fields, "operationIds"));
  }

  private static void pairs(Configuration fields, String field, BiConsumer<String, String> setter) {
    fields
        .optionalObject(field)
        .ifPresent(pairs -> pairs.fields().forEach(key -> setter.accept(key, pairs.string(key))));
  }

  private static String[] strings(Configuration fields, String field) {
    return fields.strings(field).toArray(String[]::new);
  }

  private static URI uri(Configuration fields, String text) {
    try {
      return new URI(text);
    } catch (URISyntaxException e) {
      throw fields.refuse("baseUrl", "is not a URL: " + e.getReason() + ".");
    }
  }
}
