package dev.toolrack.examples.boot;

import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.security.config.annotation.method.configuration.EnableMethodSecurity;

/** Sells seats. Nothing here configures Toolrack: see application.yaml. */
@SpringBootApplication
@EnableMethodSecurity
public class TicketsApplication {
  TicketsApplication() {}

  /** Needs the properties that application.yaml names. */
  public static void main(String[] args) {
    SpringApplication.run(TicketsApplication.class, args);
  }
}
