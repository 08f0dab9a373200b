package dev.toolrack.call;

import dev.toolrack.CallListener;
import dev.toolrack.Interceptor;
import dev.toolrack.Limits;
import dev.toolrack.SecretSource;
import dev.toolrack.Store;
import java.util.List;

/** What a rack was built with, as far as it concerns calls. */
public record CallSettings(
    List<Interceptor> interceptors,
    List<CallListener> listeners,
    SecretSource secretSource,
    Store store,
    Limits limits,
    boolean repair,
    boolean logPayloads) {}
