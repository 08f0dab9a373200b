package dev.toolrack.schema.derive;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.Set;

/**
 * A derived schema, and what a validator needs to know beside it.
 *
 * @param unsaid the constraints that the schema does not hold a call to
 * @param jsonNames by Java name, where the two differ
 */
public record Derived(
    ObjectNode schema, Set<String> unsaid, Map<String, String> jsonNames, PatternedDates dates) {}
