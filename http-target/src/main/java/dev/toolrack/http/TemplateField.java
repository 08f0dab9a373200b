package dev.toolrack.http;

import dev.toolrack.Configuration;
import dev.toolrack.DefinitionException;

/** The field of a definition that is being parsed, and the parameters that it may refer to. */
record TemplateField(Configuration configuration, String name, TemplateScope scope) {

  String text() {
    return configuration.string(name);
  }

  DefinitionException refuse(String problem) {
    return configuration.refuse(name, problem);
  }
}
