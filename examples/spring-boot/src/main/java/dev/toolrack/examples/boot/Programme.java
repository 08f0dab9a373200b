package dev.toolrack.examples.boot;

import org.springframework.ai.tool.annotation.Tool;
import org.springframework.stereotype.Component;

/** A tool that was written for Spring AI. */
@Component
class Programme {
  @Tool(description = "Returns the show of a day.")
  String show(String day) {
    return day + ": The Tempest";
  }
}
