package dev.toolrack.rackfile;

import dev.toolrack.Finding;
import dev.toolrack.Tool;
import dev.toolrack.Tools;
import dev.toolrack.http.HttpTarget;

/** Refuses a credential that is written out, or that a variable would put into the store. */
final class LiteralSecrets {
  private LiteralSecrets() {}

  static void refuseIn(Tool tool, FilePart definition, Tools rack) {
    for (Finding finding : definition.attempt(() -> rack.lint(tool))) {
      if (finding.rule().equals("literal-credential")) {
        throw definition.refuseField(
            "tool \"%s\": %s %s".formatted(tool.name(), finding.field(), finding.advice()));
      }
    }
  }

  /** Looks at the URL, headers and environment of an API or a server. */
  static void refuseIn(FilePart entry) {
    refuse("baseUrl", entry.get("baseUrl"));
    entry.get("headers").members().forEach(LiteralSecrets::refuse);
    entry.get("env").members().forEach(LiteralSecrets::refuse);
  }

  static void refuse(String name, FilePart value) {
    if (HttpTarget.seemsCredential(name, value.text())) {
      throw value.refuse(
          name + " seems to hold a credential. Make it a secret, and write {{secret:name}}.");
    }
  }
}
