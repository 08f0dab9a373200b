package dev.toolrack.mcp;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.mcp.wire.Revision;

/** The ways in which a client can put a question to its user. */
record ElicitationModes(boolean form, boolean url) {
  static final ElicitationModes NONE = new ElicitationModes(false, false);

  /** A client that names no mode has forms. */
  static ElicitationModes declaredIn(JsonNode capabilities) {
    JsonNode declared = capabilities.path("elicitation");
    boolean url = declared.path("url").isObject();
    return new ElicitationModes(
        declared.path("form").isObject() || (declared.isObject() && !url), url);
  }

  /** A client that alters its session id gains only what it could have declared. */
  static ElicitationModes ofSession(String id) {
    boolean both = id.endsWith(".form.url");
    return new ElicitationModes(both || id.endsWith(".form"), id.endsWith(".url"));
  }

  /** Returns what ends a session id, so that every node knows the modes and none stores them. */
  String sessionSuffix() {
    return (form ? ".form" : "") + (url ? ".url" : "");
  }

  ElicitationModes within(Revision revision) {
    return new ElicitationModes(
        form && revision.hasElicitation(), url && revision.hasUrlElicitation());
  }
}
