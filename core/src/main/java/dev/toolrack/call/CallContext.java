package dev.toolrack.call;

import dev.toolrack.Caller;
import dev.toolrack.Progress;
import dev.toolrack.catalog.Catalog;
import java.time.Duration;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a {@link ToolView} adds to each of its calls. */
public record CallContext(
    Catalog catalog,
    @Nullable String toolset,
    Caller caller,
    @Nullable Duration timeout,
    @Nullable Consumer<Progress> progress,
    Map<String, String> metadata,
    @Nullable String parentId) {

  public static CallContext of(Catalog catalog, @Nullable String toolset) {
    return new CallContext(
        catalog,
        toolset,
        Caller.anonymous().inTenant(catalog.tenant()),
        null,
        null,
        Map.of(),
        null);
  }

  public CallContext withCaller(Caller other) {
    return new CallContext(
        catalog, toolset, other.inTenant(catalog.tenant()), timeout, progress, metadata, parentId);
  }

  public CallContext withTimeout(Duration other) {
    return new CallContext(catalog, toolset, caller, other, progress, metadata, parentId);
  }

  public CallContext withProgress(Consumer<Progress> other) {
    return new CallContext(catalog, toolset, caller, timeout, other, metadata, parentId);
  }

  public CallContext withMetadata(Map<String, String> other) {
    return new CallContext(catalog, toolset, caller, timeout, progress, other, parentId);
  }

  public CallContext withParent(String other) {
    return new CallContext(catalog, toolset, caller, timeout, progress, metadata, other);
  }
}
