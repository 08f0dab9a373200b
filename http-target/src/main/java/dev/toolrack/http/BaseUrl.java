package dev.toolrack.http;

import dev.toolrack.ToolCall;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The start of a URL: scheme, host and port, and whatever else a secret URL brings along. */
sealed interface BaseUrl {

  URI resolve(PlaceholderValues values);

  /** Parses the template of everything before the path. */
  static BaseUrl parse(String scheme, Template authority, TemplateField field) {
    if (authority.literals().stream().anyMatch(literal -> literal.contains("@"))) {
      throw field.refuse("has credentials before its host. Move them to basicAuth.");
    }
    URI sample = parseUrl(scheme + String.join("x", authority.literals()));
    if (authority.isLiteral()) {
      if (sample == null) {
        throw field.refuse("has no valid host and port. Write them as in api.example.com:8443.");
      }
      return new Fixed(sample);
    }
    for (Placeholder placeholder : authority.placeholders()) {
      if (placeholder.kind() == Placeholder.Kind.SECRET) {
        throw field.refuse(
            "uses "
                + placeholder
                + " in its host, which DNS would disclose. Let the secret be the whole URL.");
      }
    }
    String tail = authority.literals().get(authority.placeholders().size());
    if (sample == null || !Labelled.FIXED_DOMAIN.matcher(tail).matches()) {
      throw field.refuse(
          "lets a value choose the server. A placeholder may fill only a label under a fixed"
              + " domain, as in https://{{tenant}}.example.com.");
    }
    Template.Halves hostAndPort = authority.cut(':');
    Template port = hostAndPort.after();
    return new Labelled(
        scheme, hostAndPort.before().split('.'), port == null ? "" : ":" + port.head());
  }

  /** Returns null unless a request can be sent to the URL. The JDK's errors would quote it. */
  static @Nullable URI parseUrl(String text) {
    try {
      URI url = new URI(text);
      boolean usable =
          ("http".equalsIgnoreCase(url.getScheme()) || "https".equalsIgnoreCase(url.getScheme()))
              && url.getHost() != null
              && url.getRawUserInfo() == null
              && url.getPort() != 0
              && url.getPort() <= 0xFFFF;
      return usable ? url : null;
    } catch (URISyntaxException e) {
      return null;
    }
  }

  /** A server that the definition spells out. */
  record Fixed(URI url) implements BaseUrl {
    @Override
    public URI resolve(PlaceholderValues values) {
      return url;
    }
  }

  /** A server under a fixed domain, in which each value stays within one DNS label. */
  record Labelled(String scheme, List<Template> labels, String port) implements BaseUrl {
    private static final Pattern FIXED_DOMAIN =
        Pattern.compile("(?i)[a-z0-9-]*(\\.localhost|(\\.[a-z0-9-]+)+\\.[a-z][a-z0-9-]*)(:\\d+)?");
    private static final Pattern LABEL = Pattern.compile("(?!-)[A-Za-z0-9-]{1,63}(?<!-)");

    @Override
    public URI resolve(PlaceholderValues values) {
      StringBuilder url = new StringBuilder(scheme);
      for (Template label : labels) {
        String text = label.renderRequired(values, Escape.VERBATIM);
        if (!label.isLiteral() && !LABEL.matcher(text).matches()) {
          throw label
              .culprit()
              .refuse("must be 1 to 63 ASCII letters, digits or inner hyphens, without dots");
        }
        values.nameByItself(label);
        url.append(text).append('.');
      }
      url.setLength(url.length() - 1);
      return URI.create(url.append(port).toString());
    }
  }

  /** A URL that is itself the credential, as a webhook's is. */
  record Secret(Placeholder secret) implements BaseUrl {
    private static final Pattern DELIMITER = Pattern.compile("[/&=]");

    /** Shorter pieces are words such as "api" or "services", which results need to keep. */
    private static final int SHORTEST_TOKEN = 12;

    @Override
    public URI resolve(PlaceholderValues values) {
      if (values.isMasked()) {
        return DryRun.SECRET_URL;
      }
      ToolCall call = values.call();
      URI url = parseUrl(call.secretUrl(secret.name()));
      if (url == null || url.getRawFragment() != null) {
        throw secret.refuse("must be an http or https URL, without credentials or a fragment");
      }
      // A server never sees the URL whole. It echoes the path, or a token from it.
      for (String part : List.of(url.getRawPath(), Objects.toString(url.getRawQuery(), ""))) {
        concealIfLong(call, part);
        DELIMITER.splitAsStream(part).forEach(piece -> concealIfLong(call, piece));
      }
      return url;
    }

    private static void concealIfLong(ToolCall call, String piece) {
      if (piece.length() >= SHORTEST_TOKEN) {
        call.conceal(piece);
      }
    }
  }
}
