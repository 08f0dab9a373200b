package dev.toolrack;

import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** What a {@link ToolView} adds to each of its calls. */
record CallContext(
    @Nullable String toolset,
    Caller caller,
    @Nullable Duration timeout,
    @Nullable Consumer<Progress> progress) {}
