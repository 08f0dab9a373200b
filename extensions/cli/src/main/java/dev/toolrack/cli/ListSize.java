package dev.toolrack.cli;

import dev.toolrack.Connector;
import dev.toolrack.Tool;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Roughly how much of a model's context a connector's definitions take. */
record ListSize(String slug, long tokens) {
  /** As measured on GitHub's API, with the o200k tokenizer. */
  private static final double CHARS_PER_TOKEN = 4.6;

  private static final int LARGE = 20_000;

  static ListSize of(Connector connector) {
    long chars = 0;
    for (Tool tool : connector.tools()) {
      chars += "{'name':'','description':'','inputSchema':},".length();
      chars +=
          tool.name().length() + tool.description().length() + tool.inputSchema().toJson().length();
    }
    BigDecimal tokens = BigDecimal.valueOf(chars / CHARS_PER_TOKEN);
    return new ListSize(connector.slug(), tokens.round(new MathContext(2)).longValue());
  }

  void print(Output out) {
    out.line(
        String.format(
            Locale.ROOT,
            "Listing these tools takes about %,d tokens of a model's context.",
            tokens));
    if (tokens > LARGE) {
      out.heading("To have the model search for them instead");
      out.line("  toolrack toolsets add " + slug + " " + slug);
      out.line("  toolrack toolsets configure " + slug + " --mode search");
      out.line("  toolrack serve --stdio --toolset " + slug);
    }
  }
}
