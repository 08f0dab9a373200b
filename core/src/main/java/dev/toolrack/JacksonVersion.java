package dev.toolrack;

import com.fasterxml.jackson.core.Version;

/** Refuses a Jackson 2 that is too old, which would otherwise fail in some later call. */
final class JacksonVersion {
  private static final int LOWEST_MINOR = 18;

  private JacksonVersion() {}

  /** Reads each jar's own version, since a build can mix them. */
  static void check() {
    check(com.fasterxml.jackson.core.json.PackageVersion.VERSION);
    check(com.fasterxml.jackson.databind.cfg.PackageVersion.VERSION);
  }

  static void check(Version found) {
    if (found.getMajorVersion() == 2 && found.getMinorVersion() < LOWEST_MINOR) {
      throw new IllegalStateException(
          ("Toolrack needs Jackson 2.%d or later, and the class path has %s %s. Import a newer"
                  + " com.fasterxml.jackson:jackson-bom, or in Spring Boot set the property"
                  + " jackson-bom.version.")
              .formatted(LOWEST_MINOR, found.getArtifactId(), found));
    }
  }
}
