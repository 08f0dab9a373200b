package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.Configuration;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * The {@code Authorization} header that {@code basicAuth} describes.
 *
 * @param password is null where {@code username} holds both, with a colon between them
 */
record BasicAuth(Template username, @Nullable Template password) implements HeaderTemplate {
  /** A shorter half of the credentials is a name such as "api", which results need to keep. */
  private static final int SHORTEST_TOKEN = 8;

  static BasicAuth parse(Configuration basicAuth, TemplateScope scope) {
    basicAuth.allowOnly("username", "password", "credentials");
    if (basicAuth.optionalString("credentials").isPresent()) {
      TemplateField both = new TemplateField(basicAuth, "credentials", scope);
      Template credentials = Template.parse(both.text(), both);
      Placeholder sole = credentials.sole();
      if (sole == null || sole.kind() != Placeholder.Kind.SECRET || basicAuth.fields().size() > 1) {
        throw both.refuse(
            "must be one {{secret:name}}, and stands in place of username and password.");
      }
      return new BasicAuth(credentials, null);
    }
    TemplateField field = new TemplateField(basicAuth, "username", scope);
    Template username = Template.parse(field.text(), field);
    if (username.cut(':').after() != null) {
      throw field.refuse("has a colon, which would start the password. Use the password field.");
    }
    String password = basicAuth.optionalString("password").orElse("");
    return new BasicAuth(
        username, Template.parse(password, new TemplateField(basicAuth, "password", scope)));
  }

  @Override
  public String name() {
    return "Authorization";
  }

  @Override
  public @Nullable String render(PlaceholderValues values) {
    if (values.isMasked() && password == null) {
      return "Basic " + PlaceholderValues.MASK;
    }
    String credentials = password == null ? whole(values) : joined(password, values);
    if (credentials == null) {
      return null;
    }
    String token = Base64.getEncoder().encodeToString(credentials.getBytes(UTF_8));
    values.conceal(token);
    return "Basic " + (values.isMasked() ? PlaceholderValues.MASK : token);
  }

  private String whole(PlaceholderValues values) {
    String credentials = username.render(values, Escape.VERBATIM);
    String[] halves = credentials.split(":", 2);
    if (halves.length < 2) {
      throw username.culprit().refuse("must be a user name, a colon and a password");
    }
    // A server echoes one half, and some take the key as the user name.
    if (!halves[1].isEmpty()) {
      values.conceal(halves[1]);
    }
    if (halves[0].length() >= SHORTEST_TOKEN && halves[1].length() < SHORTEST_TOKEN) {
      values.conceal(halves[0]);
    }
    return credentials;
  }

  private @Nullable String joined(Template password, PlaceholderValues values) {
    String user = username.renderIfPresent(values, Escape.VERBATIM);
    String pass = password.renderIfPresent(values, Escape.VERBATIM);
    if (user == null || pass == null) {
      return null;
    }
    if (user.contains(":")) {
      throw username.culprit().refuse("must not have a colon");
    }
    return user + ':' + pass;
  }
}
