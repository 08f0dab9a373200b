package dev.toolrack;

import java.util.List;
import java.util.Map;

/** What a rack was built with. */
record Settings(
    Map<String, Target> targets,
    List<Interceptor> interceptors,
    SecretSource secretSource,
    Store store,
    Limits limits,
    boolean repair,
    boolean logPayloads) {}
