package dev.toolrack.call;

import dev.toolrack.CallListener;
import dev.toolrack.Interceptor;
import dev.toolrack.Limits;
import dev.toolrack.SecretSource;
import dev.toolrack.SecretType;
import dev.toolrack.Store;
import dev.toolrack.ToolException;
import dev.toolrack.ToolResult;
import dev.toolrack.binding.Binding;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** What a rack was built with, as far as it concerns calls. */
public record CallSettings(
    List<Interceptor> interceptors,
    List<CallListener> listeners,
    SecretSource secretSource,
    Map<String, SecretType> secretTypes,
    Store store,
    Limits limits,
    boolean repair,
    List<String> ignoredArguments,
    boolean logPayloads,
    Binding binding,
    UnaryOperator<ToolResult> rewriter,
    List<Function<Exception, Optional<ToolException>>> translators) {}
