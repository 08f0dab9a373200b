package dev.toolrack.server;

import static java.util.Objects.requireNonNull;

import dev.toolrack.http.HttpTarget;
import dev.toolrack.mcptarget.McpTarget;
import dev.toolrack.script.ScriptTarget;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the admin API can import, and the limits on its requests. Immutable. */
public final class AdminSettings {
  private final Map<String, ScriptTarget> scripts;
  private final @Nullable McpTarget mcp;
  private final HttpTarget.Builder download;
  private final int maxBodyBytes;
  private final int maxImportBytes;
  private final int maxRequests;

  private AdminSettings(Builder builder) {
    scripts = Map.copyOf(builder.scripts);
    mcp = builder.mcp;
    download = builder.download;
    maxBodyBytes = builder.maxBodyBytes;
    maxImportBytes = builder.maxImportBytes;
    maxRequests = builder.maxRequests;
  }

  /**
   * Returns the defaults, with which everything works but importing a script file or an MCP server.
   */
  public static AdminSettings defaults() {
    return builder().build();
  }

  /** Starts from the defaults. */
  public static Builder builder() {
    return new Builder();
  }

  Map<String, ScriptTarget> scripts() {
    return scripts;
  }

  @Nullable McpTarget mcp() {
    return mcp;
  }

  HttpTarget.Builder download() {
    return download;
  }

  int maxBodyBytes() {
    return maxBodyBytes;
  }

  int maxImportBytes() {
    return maxImportBytes;
  }

  int maxRequests() {
    return maxRequests;
  }

  /** Builds {@link AdminSettings}. Not thread-safe. */
  public static final class Builder {
    private final Map<String, ScriptTarget> scripts = new HashMap<>();
    private HttpTarget.Builder download = HttpTarget.builder();
    private int maxBodyBytes = 5 << 20;
    private int maxImportBytes = 64 << 20;
    private int maxRequests = 64;
    private @Nullable McpTarget mcp;

    private Builder() {}

    /**
     * Lets clients import script files in a target's language. Call it for each language, with the
     * target that the rack has. A definition that holds its own code needs only the rack's target.
     */
    @SuppressWarnings("exports") // Requiring it transitively would force GraalVM on every user.
    public Builder scripts(ScriptTarget target) {
      scripts.put(target.type(), target);
      return this;
    }

    /** Lets clients add MCP servers by URL and refresh them, with the target that the rack has. */
    @SuppressWarnings("exports")
    public Builder mcpServers(McpTarget target) {
      mcp = requireNonNull(target, "target");
      return this;
    }

    /**
     * Sets the proxy, TLS, time limit and host rules with which an OpenAPI document is downloaded.
     * The builder is kept, so do not change it afterwards.
     */
    public Builder downloadWith(HttpTarget.Builder http) {
      download = requireNonNull(http, "http");
      return this;
    }

    /** Sets the limit on a request's body, other than an import's. The default is 5 MiB. */
    public Builder maxBodyBytes(int bytes) {
      maxBodyBytes = positive("maxBodyBytes", bytes);
      return this;
    }

    /** Sets the limit on an import's body, and on what it downloads. The default is 64 MiB. */
    public Builder maxImportBytes(int bytes) {
      maxImportBytes = positive("maxImportBytes", bytes);
      return this;
    }

    /**
     * Sets how many requests may run at once, each on a thread. More get 503. One key leaves a
     * sixteenth for others. The default is 64.
     */
    public Builder maxRequests(int requests) {
      maxRequests = positive("maxRequests", requests);
      return this;
    }

    /** Returns the settings. */
    public AdminSettings build() {
      return new AdminSettings(this);
    }

    private static int positive(String name, int value) {
      if (value < 1) {
        throw new IllegalArgumentException(name + " must be at least 1");
      }
      return value;
    }
  }
}
