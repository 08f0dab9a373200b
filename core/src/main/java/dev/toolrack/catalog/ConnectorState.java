package dev.toolrack.catalog;

import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A connector in the catalog. Its tools are those that name its slug. The rest is what {@link
 * ReplacementPolicy} must know of its earlier versions.
 *
 * @param source what {@link Connector#withSource} said
 * @param otherTools names that the store has no tool for: its Java tools, and guarded tools that it
 *     has lost
 * @param secretDestinations where earlier versions sent each secret
 */
record ConnectorState(
    String name,
    @Nullable String source,
    Set<String> otherTools,
    Map<String, Set<String>> secretDestinations) {

  ConnectorState withOtherTool(String tool) {
    Set<String> more = new TreeSet<>(otherTools);
    more.add(tool);
    return new ConnectorState(name, source, more, secretDestinations);
  }
}
