package dev.toolrack;

/** A connector in the catalog. Its tools are those that name its slug. */
record ConnectorState(String name, RegistrationStatus status) {}
