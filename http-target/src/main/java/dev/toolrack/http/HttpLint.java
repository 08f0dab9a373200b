package dev.toolrack.http;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Configuration;
import dev.toolrack.Finding;
import dev.toolrack.Tool;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Advice on a request template that is valid. */
final class HttpLint {
  private static final Pattern CREDENTIAL_NAME =
      Pattern.compile(
          "(?i)(?!.*(idempotency|page|next|sort|partition|routing|cache)[-_]?(key|token)$)"
              + "(.*(authorization|token|secret|password|passwd|credentials?|signature|[-_]auth|"
              + "[-_]key|apikey|accesskey)|key|auth|sig|pwd|appid)");

  /** The prefixes that well-known services give their keys, a JWT, and chat webhooks. */
  private static final Pattern CREDENTIAL_VALUE =
      Pattern.compile(
          "\\b(sk|rk)[-_][\\w-]{16,}|\\bgh[pousr]_\\w{20,}|\\bxox[a-z]-[\\w-]{10,}|\\bAKIA[0-9A-Z]{16}"
              + "|\\bAIza[\\w-]{30,}|\\beyJ[\\w-]{10,}\\.[\\w-]{10,}|/services/T\\w+/B\\w+/\\w{16,}"
              + "|/webhooks/\\d{10,}/[\\w-]{30,}|/bot\\d{6,}:[\\w-]{30,}");

  private static final Pattern SESSION_COOKIE =
      Pattern.compile("(?i)(sess|sid|auth|token|key)\\w*=[^;{\\s]{8,}");

  private final Tool tool;
  private final Configuration http;
  private final List<Finding> findings = new ArrayList<>();

  private HttpLint(Tool tool) {
    this.tool = tool;
    this.http = Configuration.of(tool);
  }

  static List<Finding> check(Tool tool) {
    HttpLint lint = new HttpLint(tool);
    TemplateScope scope = TemplateScope.parse(lint.http, tool.inputSchema());
    RequestTemplate.parse(lint.http, scope);
    lint.unusedParameters(scope);
    lint.credentials();
    return lint.findings;
  }

  private void unusedParameters(TemplateScope scope) {
    Set<String> unused = new LinkedHashSet<>(scope.parameters());
    for (String name : List.of("url", "headers", "cookies", "body", "basicAuth")) {
      TemplateField field = new TemplateField(http, name, scope);
      http.optionalJson(name).ifPresent(value -> strikeUsed(value, field, unused));
    }
    for (String name : unused) {
      findings.add(
          Finding.of(
              tool,
              "unused-parameter",
              "inputSchema.properties." + name,
              "is never sent. Use {{" + name + "}} in the request, or remove the parameter."));
    }
  }

  private static void strikeUsed(JsonNode value, TemplateField field, Set<String> unused) {
    if (value.isTextual()) {
      for (Placeholder placeholder : Template.parse(value.textValue(), field).placeholders()) {
        if (placeholder.kind() == Placeholder.Kind.ARGUMENT) {
          unused.remove(placeholder.path().get(0));
        }
      }
    }
    value.forEach(inner -> strikeUsed(inner, field, unused));
  }

  private void credentials() {
    String url = http.string("url");
    boolean inQuery =
        Stream.of(url.split("[?&]", -1))
            .skip(1)
            .map(pair -> pair.split("=", 2))
            .anyMatch(pair -> pair.length == 2 && isCredential(pair[0], pair[1]));
    if (inQuery || CREDENTIAL_VALUE.matcher(url).find()) {
      credentialIn("url");
    }
    Configuration headers = http.optionalObject("headers").orElse(null);
    if (headers != null) {
      for (String name : headers.fields()) {
        String value = headers.string(name);
        if (isCredential(name, value)
            || (name.equalsIgnoreCase("Cookie") && SESSION_COOKIE.matcher(value).find())) {
          credentialIn("headers." + name);
        }
      }
    }
    Configuration cookies = http.optionalObject("cookies").orElse(null);
    if (cookies != null) {
      for (String name : cookies.fields()) {
        if (SESSION_COOKIE.matcher(name + '=' + cookies.string(name)).find()) {
          credentialIn("cookies." + name);
        }
      }
    }
    http.optionalObject("basicAuth")
        .flatMap(basic -> basic.optionalString("password"))
        .filter(password -> isCredential("password", password))
        .ifPresent(password -> credentialIn("basicAuth.password"));
  }

  static boolean isCredential(String name, String value) {
    return CREDENTIAL_VALUE.matcher(value).find()
        || (CREDENTIAL_NAME.matcher(name).matches()
            && !value.contains("{{")
            && value.length() >= 6);
  }

  private void credentialIn(String field) {
    findings.add(
        Finding.of(
            tool,
            "literal-credential",
            "configuration.http." + field,
            "seems to hold a credential, which is stored and exported in the clear. Make it a secret"
                + " and write {{secret:name}}."));
  }
}
