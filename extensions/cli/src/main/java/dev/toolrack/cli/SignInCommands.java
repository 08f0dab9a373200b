package dev.toolrack.cli;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.node.ArrayNode;
import dev.toolrack.Caller;
import dev.toolrack.json.Json;
import dev.toolrack.oauth.OAuth;
import java.net.URI;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** What {@code toolrack secrets} does with users' sign-ins. */
record SignInCommands(CommandContext session) {
  private static final int PATIENCE_MINUTES = 15;

  void connect(String name, @Nullable String user, @Nullable Integer port) {
    Output out = session.out();
    Caller who = session.user(user);
    session.finishOnSignal();
    try (LoopbackCallback callback = LoopbackCallback.open(session.oauth(), who, port)) {
      URI link = session.oauth().start(name, who);
      out.hint(
          "The provider must know "
              + callback.url()
              + " as a redirect URL. Open this link in a browser on this machine:");
      out.hint(link.toString());
      String secret = callback.first().get(PATIENCE_MINUTES, TimeUnit.MINUTES);
      out.json(Output.object().put("secret", secret).put("user", who.id()));
      out.line("Signed " + who.id() + " in to " + secret + ".");
    } catch (ExecutionException e) {
      throw new CommandException(String.valueOf(requireNonNull(e.getCause()).getMessage()));
    } catch (TimeoutException | InterruptedException e) {
      throw new CommandException("stopped waiting for the browser. Nobody was signed in.");
    }
  }

  void list() {
    ArrayNode json = Output.array();
    Table table = new Table("SECRET", "USER", "SINCE");
    for (OAuth.Connection one : session.oauth().connections(session.rack())) {
      json.addObject()
          .put("secret", one.secret())
          .put("user", one.user())
          .put("since", one.since().toString());
      table.add(one.secret(), one.user(), one.since().toString());
    }
    session.out().json(json);
    session
        .out()
        .table(table, "Nobody has signed in. Sign in with 'toolrack secrets connect NAME'.");
  }

  void disconnect(String name, @Nullable String user) {
    Caller who = session.user(user);
    if (!session.oauth().disconnect(name, who)) {
      throw new CommandException(
          Json.write(who.id())
              + " has not signed in to "
              + Json.write(name)
              + ". 'toolrack secrets sign-ins' lists who has.");
    }
    session.out().json(Output.object().put("secret", name).put("disconnected", who.id()));
    session.out().line("Deleted the tokens of " + who.id() + " for " + name + ".");
  }
}
