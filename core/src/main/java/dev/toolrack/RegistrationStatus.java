package dev.toolrack;

/** Whether a connector's tools are offered. */
public enum RegistrationStatus {
  /** Its tools are listed and can be called. */
  ENABLED,
  /** Its tools are not listed, and a call to one ends in {@link Verdict#DISABLED}. */
  DISABLED
}
