package dev.toolrack.cli;

import dev.toolrack.Connectors;
import dev.toolrack.DefinitionException;
import dev.toolrack.Interceptor;
import dev.toolrack.json.Json;
import dev.toolrack.json.JsonException;
import dev.toolrack.mcptarget.McpServer;
import dev.toolrack.mcptarget.McpTarget;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/**
 * The commands of MCP servers, one file each in the home folder. They are never in the store, since
 * whoever can write to that must not be able to run a program here.
 */
final class LocalCommands {
  private static final String SUFFIX = ".json";

  private final Path folder;
  private final McpTarget target;
  private long readAt;

  LocalCommands(Path folder, McpTarget target) {
    this.folder = folder;
    this.target = target;
  }

  /** Gives the target the commands, if they have changed since it was last given them. */
  synchronized void allowAll() {
    long changed = folder.toFile().lastModified();
    if (changed != readAt) {
      for (Path file : files()) {
        try {
          target.allow(McpServer.fromJson(Json.parse(Files.readAllBytes(file))));
        } catch (IOException | JsonException | DefinitionException e) {
          System.getLogger("dev.toolrack.cli")
              .log(System.Logger.Level.WARNING, file + " is not used: " + e.getMessage());
        }
      }
      readAt = changed;
    }
  }

  /** Lets a running server find a command that another process has added. */
  Interceptor beforeEachCall() {
    return (call, next) -> {
      if (call.tool().type().orElse("").equals(target.type())) {
        allowAll();
      }
      return next.handle(call);
    };
  }

  /** Returns whether it has exactly this command, with its environment and folder. */
  boolean has(McpServer server) {
    try {
      return Files.readString(folder.resolve(server.slug() + SUFFIX)).equals(server.toJson());
    } catch (IOException absent) {
      return false;
    }
  }

  /** Keeps a server's command or, if it now has a URL, deletes the one that it had. */
  void keep(McpServer server) {
    Path file = folder.resolve(server.slug() + SUFFIX);
    try {
      if (server.isCommand()) {
        KeyFile.createPrivate(folder);
        Path draft =
            Files.writeString(Files.createTempFile(folder, "command", ".new"), server.toJson());
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } else {
        Files.deleteIfExists(file);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot keep the command in " + file, e);
    }
  }

  /** Deletes the commands whose connectors are gone. */
  void keepOnly(Connectors connectors) {
    for (Path file : files()) {
      String name = file.getFileName().toString();
      if (connectors
          .registrationStatus(name.substring(0, name.length() - SUFFIX.length()))
          .isEmpty()) {
        file.toFile().delete();
      }
    }
  }

  private List<Path> files() {
    File[] found = folder.toFile().listFiles((parent, name) -> name.endsWith(SUFFIX));
    return found == null ? List.of() : Stream.of(found).map(File::toPath).toList();
  }
}
