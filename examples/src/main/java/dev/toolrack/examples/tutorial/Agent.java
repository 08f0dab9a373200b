package dev.toolrack.examples.tutorial;

import dev.toolrack.AllowedHosts;
import dev.toolrack.Approval;
import dev.toolrack.Approve;
import dev.toolrack.Caller;
import dev.toolrack.Execution;
import dev.toolrack.ToolView;
import dev.toolrack.Toolrack;
import dev.toolrack.http.HttpTarget;
import dev.toolrack.json.Json;
import dev.toolrack.openapi.OpenApiImport;
import dev.toolrack.openapi.OpenApiImporter;
import dev.toolrack.providers.Provider;
import dev.toolrack.providers.ProviderTools;
import dev.toolrack.providers.Turn;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** A support agent whose tools are the operations of the shop's API. */
public final class Agent {
  private Agent() {}

  /** Takes the conversation and the tools as JSON, and returns the model's reply as JSON. */
  interface Model {
    String reply(List<String> messages, List<String> tools) throws Exception;
  }

  public static void main(String[] args) throws Exception {
    Model model = new ScriptedModel();
    run(Path.of("shop.yaml"), model, System.out);
  }

  static void run(Path document, Model model, PrintStream out) throws Exception {
    try (Shop shop = new Shop();
        Toolrack rack = Toolrack.builder().target(HttpTarget.create()).build()) {
      // 1. Import the API, and give the rack its token.
      OpenApiImport api = OpenApiImporter.named("Shop").baseUrl(shop.url()).read(document);
      rack.connectors().register(api.connector());
      rack.secrets().put("shop_token", Shop.TOKEN, AllowedHosts.of("127.0.0.1"));

      // 2. Choose what this agent may do, and for whom it acts.
      rack.toolsets().addConnector("support", "shop");
      rack.toolsets().configure("support", set -> set.approve(Approve.WRITES));
      ToolView view = rack.view("support").as(Caller.of("ann"));
      view.list().forEach(tool -> out.println("Tool: " + tool.name()));

      // 3. Let the model work.
      out.println("Model: " + ask(model, view, "Where is order A-17? Refund it if lost.", out));

      // 4. Approve what is waiting. A real program would ask a person first.
      for (Approval approval : rack.approvals().list()) {
        rack.approvals().approve(approval.id(), "maria");
        out.println("Approved: " + rack.approvals().resume(approval.id()).text());
      }

      // 5. Read the log, which has the newest record first.
      for (Execution record : rack.executions().list()) {
        out.println("Log: " + record.tool() + " " + record.verdict());
      }
    }
  }

  static String ask(Model model, ToolView view, String question, PrintStream out) throws Exception {
    ProviderTools tools = ProviderTools.of(view, Provider.OPENAI_CHAT);
    List<String> messages = new ArrayList<>();
    messages.add(Json.write(Map.of("role", "user", "content", question)));
    for (int i = 0; i < 10; i++) {
      Turn turn = tools.run(model.reply(messages, tools.definitions()));
      turn.results().forEach(result -> out.println(result.verdict() + ": " + result.text()));
      if (turn.cutShortBy().isPresent()) {
        throw new IllegalStateException("the model stopped early: " + turn.cutShortBy().get());
      }
      if (turn.isFinal()) {
        return turn.text();
      }
      messages.addAll(turn.messages());
    }
    throw new IllegalStateException("the model gave no answer in 10 turns");
  }
}
