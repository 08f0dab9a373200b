package dev.toolrack.boot;

import dev.toolrack.Caller;
import dev.toolrack.Secret;
import dev.toolrack.SecretSource;
import java.util.List;
import java.util.Optional;

/** Takes a secret, and its renewal, from the first of several sources that has it. */
record FirstSecretSource(List<SecretSource> sources) implements SecretSource {
  @Override
  public Optional<Secret> find(String name, Caller caller) {
    return sources.stream().flatMap(source -> source.find(name, caller).stream()).findFirst();
  }

  @Override
  public Optional<Secret> renew(String name, Caller caller, Secret rejected) {
    return sources.stream()
        .filter(source -> source.find(name, caller).isPresent())
        .findFirst()
        .flatMap(source -> source.renew(name, caller, rejected));
  }
}
