package dev.toolrack.openapi;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Decides who gives each parameter and body field its value: the host, a secret, the document or
 * the model.
 */
final class OperationInputs {
  /** The first three are ignored by the specification, and the HTTP client sets the others. */
  private static final Set<String> NOT_ARGUMENTS =
      Set.of(
          "accept",
          "content-type",
          "authorization",
          "accept-encoding",
          "connection",
          "content-length",
          "cookie",
          "expect",
          "host",
          "transfer-encoding",
          "upgrade");

  private final Security security;
  private final Slashes slashes;
  private final Parameters parameters;
  private final Bodies bodies;
  private final SecretParameters secrets;
  private final StatedValues stated;
  private final Consumer<String> note;

  OperationInputs(
      Documents documents,
      Settings settings,
      Shapes shapes,
      Security security,
      Consumer<String> note) {
    this.security = security;
    this.slashes = new Slashes(documents, shapes, settings.keepSlashes);
    this.parameters = new Parameters(documents, shapes, slashes, note);
    this.bodies = new Bodies(documents, shapes, parameters, settings.openBodies, note);
    this.secrets = new SecretParameters(settings.secretParameters, note);
    this.stated = new StatedValues(shapes, note);
    this.note = note;
  }

  /**
   * Adds to the request what is not the model's to give, and returns the rest.
   *
   * @param needed gains the secrets that this uses, each with what it should hold
   */
  Arguments of(Operation operation, HttpConfiguration request, Map<String, String> needed) {
    List<Argument> offered = new ArrayList<>();
    String contentType = null;
    for (Argument parameter : parameters.of(operation)) {
      if (secrets.fill(parameter, request, needed)
          || request.has(parameter.place(), parameter.wireName())) {
        continue;
      }
      String header =
          parameter.place() == Argument.Place.HEADER
              ? parameter.wireName().toLowerCase(Locale.ROOT)
              : "";
      if (header.equals("content-type") && stated.usualValue(parameter) != null) {
        contentType = stated.usualValue(parameter);
      } else if (NOT_ARGUMENTS.contains(header)
          && !(header.equals("accept") && stated.hasChoices(parameter))) {
        leaveOut(parameter);
      } else if (security.isCredential(parameter.place(), parameter.wireName())) {
        fillFromScheme(parameter, request, needed);
      } else if (!stated.fill(parameter, request)) {
        if (!namesAnItem(parameter, operation)) {
          secrets.noteIfCredential(parameter);
        }
        offered.add(stated.withDefault(parameter));
      }
    }
    BodyArguments body = bodies.of(operation);
    if (body != null) {
      body = withoutSecrets(body, request, needed);
    }
    if (contentType != null) {
      addContentType(contentType, body, request);
    }
    return new Arguments(offered, body);
  }

  /** Refuses a setting that no operation had a use for, which is a typing error. */
  void checkSettings() {
    slashes.checkNames();
    secrets.checkNames();
  }

  private BodyArguments withoutSecrets(
      BodyArguments body, HttpConfiguration request, Map<String, String> needed) {
    if (body.whole()) {
      return body;
    }
    List<Argument> offered = new ArrayList<>();
    for (Argument field : body.arguments()) {
      if (!secrets.fill(field, request, needed)) {
        secrets.noteIfCredential(field);
        offered.add(field);
      }
    }
    return body.withArguments(offered);
  }

  /** The header may name the body's type more exactly, but cannot change how it is written. */
  private static void addContentType(
      String type, @Nullable BodyArguments body, HttpConfiguration request) {
    Media kind = Media.of(type);
    String own = body == null ? type : body.contentType();
    boolean fits =
        own == null
            ? kind == Media.BINARY
            : kind == Media.of(own) && Media.isXml(type) == Media.isXml(own);
    String sent = Bodies.contentType(type, kind);
    if (fits && sent != null) {
      request.addText(Argument.Place.HEADER, "Content-Type", sent);
    }
  }

  private void fillFromScheme(
      Argument parameter, HttpConfiguration request, Map<String, String> needed) {
    if (parameter.required()) {
      needed.putAll(security.applyTo(parameter.place(), parameter.wireName(), request));
    } else {
      note.accept(
          "the parameter "
              + ImportedNames.quote(parameter.wireName())
              + " is a credential, and is left out");
    }
  }

  private void leaveOut(Argument header) {
    note.accept(
        "the header parameter "
            + ImportedNames.quote(header.wireName())
            + " is not a model's to set, and is left out"
            + (header.wireName().equalsIgnoreCase("Authorization")
                ? ". If no security scheme fills it, add a header to the import"
                : ""));
  }

  /** As in {@code /secrets/{secret}}, where the value is a name. */
  private static boolean namesAnItem(Argument parameter, Operation operation) {
    String name = parameter.wireName();
    return operation.path().contains("/" + name + "s/{" + name + "}");
  }
}
