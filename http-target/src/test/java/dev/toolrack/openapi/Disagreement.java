package dev.toolrack.openapi;

import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Why Prism does not accept a request. docs/openapi.md explains each. */
enum Disagreement {
  OVER_THE_SCHEMA_BUDGET(
      "body.spec.template.spec.containers.\\d: .* required property 'name'",
      "create_apps_v1_namespaced_stateful_set",
      "replace_apps_v1_namespaced_stateful_set",
      "replace_apps_v1_namespaced_stateful_set_status"),
  ENDLESSLY_REQUIRED(".* must have required property 'parent'", "direct_circular"),
  /** Its Content-Type parameter allows one type and its consumes another, so no body meets both. */
  TWO_CONTENT_TYPES(": Supported content types: application/octet-stream", "image_build"),
  OVERLAPPING_ALTERNATIVES(
      ".* must match exactly one schema in oneOf",
      "patch_pets",
      "post_anything_nested_one_of_object_ref",
      "post_anything_nested_one_of_object_with_nested_one_of",
      "post_anything_nested_one_of_ref",
      "post_anything_one_of_object",
      "post_anything_one_of_object_ref",
      "post_one_of_with_type"),
  /** Prism adds what each of the other alternatives lacks. */
  IDENTICAL_ALTERNATIVES(
      "body.(registration|exemption).*(required property|allowed values).*|.* exactly one schema in oneOf",
      "post_one_of_complex"),
  PRISM_READS_PARTS_AS_TEXT(
      "body.\\w+: .* must be (array|object)",
      "put_anything_multipart_formdata",
      "form_data_standard"),
  PRISM_WANTS_PARTS_PERCENT_ENCODED(
      "body.\\w+: Reserved characters used in request body",
      "form_data_deep_object_exploded",
      "form_data_form_exploded",
      "form_data_form_non_exploded",
      "form_data_pipe_delimited_non_exploded"),
  PRISM_THROWS(
      "Prism threw .*(only applicable to array parameter|is not a function|reading 'split'\\))",
      "form_data_space_delimited_non_exploded",
      "headers_simple_exploded",
      "headers_simple_non_exploded",
      "headers_standard",
      "paths_label_non_exploded",
      "paths_matrix_non_exploded",
      "paths_simple_exploded",
      "paths_simple_non_exploded",
      "paths_standard",
      "query_pipe_delimited_non_exploded",
      "query_space_delimited_non_exploded");

  private final String complaint;
  private final List<String> tools;

  Disagreement(String complaint, String... tools) {
    this.complaint = complaint;
    this.tools = List.of(tools);
  }

  /** Returns a pattern for the complaints about each tool that has any. */
  static Map<String, String> byTool() {
    Map<String, String> patterns = new HashMap<>();
    for (Disagreement kind : values()) {
      kind.tools.forEach(tool -> patterns.put("api_" + tool, kind.complaint));
    }
    return patterns;
  }
}
