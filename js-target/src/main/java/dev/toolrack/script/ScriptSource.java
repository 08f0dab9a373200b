package dev.toolrack.script;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.Connector;
import dev.toolrack.DefinitionException;
import dev.toolrack.InputSchema;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A JavaScript or Python file, which {@link ScriptTarget#connector} turns into a tool. Immutable.
 * Making one starts no worker.
 *
 * <p>The file's name gives the language and the names: {@code calculate-shipping.js} is the tool
 * {@code calculate_shipping} in the connector {@code calculate-shipping}.
 */
public final class ScriptSource {
  private static final int MAX_SIZE = 2 << 20;
  private static final int MAX_TOOL_NAME = 64;
  private static final Map<String, String> TYPES =
      Map.of("js", "javascript", "mjs", "javascript", "py", "python");

  private final String fileName;
  private final String type;
  private final String text;
  private final String name;
  private final @Nullable InputSchema schema;
  private final @Nullable Path namedAfter;

  private ScriptSource(
      String fileName,
      String type,
      String text,
      String name,
      @Nullable InputSchema schema,
      @Nullable Path namedAfter) {
    this.namedAfter = namedAfter;
    this.fileName = fileName;
    this.type = type;
    this.text = text;
    this.name = name;
    this.schema = schema;
  }

  /**
   * Returns source text under a file name, and reads no file. A byte-order mark is dropped, and
   * every line ends in {@code \n}.
   *
   * @param fileName ends in {@code .js}, {@code .mjs} or {@code .py}; any folder in it is ignored
   * @throws DefinitionException for another ending, or text that is blank or over 2 Mi characters
   */
  public static ScriptSource of(String fileName, String text) {
    String base =
        fileName.substring(Math.max(fileName.lastIndexOf('/'), fileName.lastIndexOf('\\')) + 1);
    int dot = base.lastIndexOf('.');
    String type = dot < 0 ? null : TYPES.get(base.substring(dot + 1).toLowerCase(Locale.ROOT));
    if (type == null) {
      throw refuse(base, "the name must end in .js, .mjs or .py, which says what language it is.");
    }
    if (text.length() > MAX_SIZE) {
      throw tooLarge(base);
    }
    String clean = text.replaceFirst("^\uFEFF+", "").replaceAll("\r+\n|\r", "\n");
    if (clean.isBlank()) {
      throw refuse(base, "is empty. Write the tool's code in it.");
    }
    return new ScriptSource(base, type, clean, base.substring(0, dot), null, null);
  }

  /**
   * Reads a UTF-8 file. If {@code NAME.schema.json} lies beside {@code NAME.js} or {@code NAME.py},
   * it is the tool's input schema.
   *
   * @throws DefinitionException as {@link #of} does, or if a file is not UTF-8 or not a schema
   * @throws UncheckedIOException if a file cannot be read
   */
  public static ScriptSource read(Path file) {
    ScriptSource text = of(String.valueOf(file.getFileName()), readText(file));
    ScriptSource source =
        new ScriptSource(
            text.fileName,
            text.type,
            text.text,
            text.name,
            null,
            file.toAbsolutePath().normalize());
    Path beside = file.resolveSibling(source.name + ".schema.json");
    return Files.exists(beside) ? source.withSchema(beside) : source;
  }

  /** Returns a copy whose connector and tool are named after this, and not after the file. */
  public ScriptSource withName(String name) {
    return new ScriptSource(
        fileName, type, text, Objects.requireNonNull(name, "name"), schema, null);
  }

  /** Returns a copy whose tool has this schema, whatever the code says of its parameters. */
  public ScriptSource withSchema(InputSchema schema) {
    return new ScriptSource(
        fileName, type, text, name, Objects.requireNonNull(schema, "schema"), namedAfter);
  }

  /** Like {@link #withSchema(InputSchema)}, for a file, which fails as in {@link #read}. */
  public ScriptSource withSchema(Path file) {
    String json = readText(file);
    try {
      return withSchema(InputSchema.fromJson(json));
    } catch (DefinitionException e) {
      throw refuse(file.toString(), String.valueOf(e.getMessage()));
    }
  }

  /** Returns the file's name, without any folder. */
  public String fileName() {
    return fileName;
  }

  /** Returns the type of the target that runs it: {@code javascript} or {@code python}. */
  public String type() {
    return type;
  }

  /** Returns the code. */
  public String text() {
    return text;
  }

  /** Returns the connector's name for people: the file's name without its ending, by default. */
  public String name() {
    return name;
  }

  /** Returns the schema that was given with the code, if one was. */
  public Optional<InputSchema> schema() {
    return Optional.ofNullable(schema);
  }

  /** Returns the file that gave this its name, or null if the host did. */
  @Nullable Path namedAfter() {
    return namedAfter;
  }

  String slug() {
    try {
      return Connector.of(name.replaceAll("(?<=\\p{Ll})(?=\\p{Lu})", "-"), List.of()).slug();
    } catch (DefinitionException e) {
      throw new DefinitionException("the name has no Latin letter or digit. Give the tool a name.");
    }
  }

  String toolName() {
    String words = slug().replace('-', '_').replaceFirst("^(?=\\d)", "_");
    return words.substring(0, Math.min(words.length(), MAX_TOOL_NAME));
  }

  private static String readText(Path file) {
    String notUtf8 = "is not UTF-8 text. Save it with the encoding UTF-8.";
    try (InputStream in = Files.newInputStream(file)) {
      byte[] bytes = in.readNBytes(MAX_SIZE + 1);
      if (bytes.length > MAX_SIZE) {
        throw tooLarge(file.toString());
      }
      String text = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
      // UTF-16 without a byte-order mark is valid UTF-8 that is half NULs.
      if (text.indexOf(0) >= 0) {
        throw refuse(file.toString(), notUtf8);
      }
      return text;
    } catch (CharacterCodingException e) {
      throw refuse(file.toString(), notUtf8);
    } catch (IOException e) {
      throw new UncheckedIOException("cannot read " + file + ": " + e, e);
    }
  }

  private static DefinitionException tooLarge(String file) {
    return refuse(file, "is larger than 2 MiB. Make it smaller.");
  }

  /** Both the name and the problem may quote an author's text, which is bound for a terminal. */
  static DefinitionException refuse(String file, String problem) {
    return new DefinitionException((file + ": " + problem).replaceAll("[\\p{Cc}\\p{Cf}]", "?"));
  }

  @Override
  public String toString() {
    return "ScriptSource[" + fileName + "]";
  }
}
