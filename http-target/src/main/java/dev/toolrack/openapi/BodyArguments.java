package dev.toolrack.openapi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request body as arguments.
 *
 * @param contentType is null where only the data can tell
 * @param whole whether it is one argument, rather than one for each field
 * @param others the schema of fields that the document allows and does not name
 */
record BodyArguments(
    @Nullable String contentType,
    List<Argument> arguments,
    boolean whole,
    boolean required,
    @Nullable SchemaUse others) {}
