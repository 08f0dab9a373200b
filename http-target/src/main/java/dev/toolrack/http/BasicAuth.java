package dev.toolrack.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.toolrack.Configuration;
import dev.toolrack.InputSchema;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/** The {@code Authorization} header that {@code basicAuth} describes. */
record BasicAuth(Template username, Template password) implements HeaderTemplate {

  static BasicAuth parse(Configuration basicAuth, InputSchema schema) {
    basicAuth.allowOnly("username", "password");
    Field field = new Field(basicAuth, "username", schema);
    Template username = Template.parse(field.text(), field);
    if (username.cut(':').after() != null) {
      throw field.refuse("has a colon, which would start the password. Use the password field.");
    }
    String password = basicAuth.optionalString("password").orElse("");
    return new BasicAuth(
        username, Template.parse(password, new Field(basicAuth, "password", schema)));
  }

  @Override
  public String name() {
    return "Authorization";
  }

  @Override
  public @Nullable String render(Values values) {
    String user = username.renderIfPresent(values, Escape.VERBATIM);
    String pass = password.renderIfPresent(values, Escape.VERBATIM);
    if (user == null || pass == null) {
      return null;
    }
    if (user.contains(":")) {
      throw username.culprit().refuse("must not have a colon");
    }
    String token = Base64.getEncoder().encodeToString((user + ':' + pass).getBytes(UTF_8));
    values.conceal(token);
    return "Basic " + token;
  }
}
