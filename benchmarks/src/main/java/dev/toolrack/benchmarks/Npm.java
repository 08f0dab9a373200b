package dev.toolrack.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Installs a peer or public data from npm, without running its scripts. */
final class Npm {
  private Npm() {}

  static void install(String nameAndVersion, Path folder) throws IOException, InterruptedException {
    Files.createDirectories(folder);
    Process npm =
        new ProcessBuilder(
                "npm",
                "install",
                "--prefix",
                folder.toString(),
                "--no-package-lock",
                "--ignore-scripts",
                "--no-audit",
                "--no-fund",
                "--loglevel=error",
                "--prefer-offline",
                "--save-exact",
                nameAndVersion)
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    if (npm.waitFor() != 0) {
      throw new IOException("npm could not install " + nameAndVersion);
    }
  }
}
