package dev.toolrack.rackfile;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Connector;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.json.Json;
import dev.toolrack.openapi.OpenApiImport;
import dev.toolrack.openapi.OpenApiImporter;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.stream.Stream;

/** Imports an entry of {@code apis}. */
final class ApiEntry {
  private static final String[] SOURCES = {"spec", "url", "document"};

  private ApiEntry() {}

  static Connector read(FilePart entry, HttpTarget.Builder download, RackContents contents) {
    if (Stream.of(SOURCES).filter(entry::has).count() != 1) {
      throw entry.refuse("an API needs exactly one of spec, url and document.");
    }
    LiteralSecrets.refuseIn(entry);
    OpenApiImporter importer =
        entry
            .attempt(() -> OpenApiImporter.fromJson(entry.without(SOURCES)))
            .downloadWith(download);
    OpenApiImport imported = importWith(importer, entry);
    contents.oauthFlows().addAll(imported.oauthFlows());
    contents
        .remarks()
        .put(
            imported.connector().slug(),
            Stream.concat(
                    imported.skipped().stream().map(remark -> "skips " + remark),
                    imported.notes().stream().map(remark -> "at " + remark))
                .toList());
    return imported.connector();
  }

  private static OpenApiImport importWith(OpenApiImporter importer, FilePart entry) {
    if (entry.has("url")) {
      URI url = url(entry.get("url"));
      return entry.attempt(() -> importer.read(url));
    }
    if (entry.has("document")) {
      JsonNode document = entry.get("document").value();
      return entry.attempt(
          () -> importer.readText(document.isTextual() ? document.asText() : Json.write(document)));
    }
    FilePart spec = entry.get("spec");
    if (spec.text().matches("(?is)https?://.*")) {
      throw spec.refuse(
          "spec is the path of a file. To download a document, write url in its place.");
    }
    FileLocation file = spec.namedFile();
    return entry.attempt(() -> file.importWith(importer));
  }

  private static URI url(FilePart url) {
    try {
      return new URI(url.text());
    } catch (URISyntaxException e) {
      throw url.refuse("url is not a URL: " + e.getReason() + ".");
    }
  }
}
