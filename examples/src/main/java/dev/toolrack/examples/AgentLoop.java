package dev.toolrack.examples;

import dev.toolrack.ToolView;
import dev.toolrack.json.Json;
import dev.toolrack.providers.Provider;
import dev.toolrack.providers.ProviderTools;
import dev.toolrack.providers.Turn;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** An agent on any server that offers OpenAI's Chat Completions API, with no vendor's SDK. */
final class AgentLoop {
  private static final int MAX_TURNS = 10;

  private final HttpClient http =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final URI endpoint;
  private final String apiKey;
  private final String model;

  AgentLoop(URI endpoint, String apiKey, String model) {
    this.endpoint = endpoint;
    this.apiKey = apiKey;
    this.model = model;
  }

  String ask(ToolView view, String question) throws IOException, InterruptedException {
    ProviderTools tools = ProviderTools.of(view, Provider.OPENAI_CHAT).strict();
    List<String> messages = new ArrayList<>();
    messages.add(Json.write(Map.of("role", "user", "content", question)));
    for (int i = 0; i < MAX_TURNS; i++) {
      Turn turn = tools.run(send(messages, tools.definitions()));
      if (turn.cutShortBy().isPresent()) {
        throw new IOException("the model stopped early: " + turn.cutShortBy().get());
      }
      if (turn.isFinal()) {
        return turn.text();
      }
      messages.addAll(turn.messages());
    }
    throw new IOException("the model gave no answer in " + MAX_TURNS + " turns");
  }

  private String send(List<String> messages, List<String> tools)
      throws IOException, InterruptedException {
    String body =
        "{\"model\":%s,\"messages\":[%s],\"tools\":[%s]}"
            .formatted(Json.write(model), String.join(",", messages), String.join(",", tools));
    HttpRequest request =
        HttpRequest.newBuilder(endpoint)
            .header("Authorization", "Bearer " + apiKey)
            .header("Content-Type", "application/json")
            .timeout(Duration.ofMinutes(2))
            .POST(BodyPublishers.ofString(body))
            .build();
    HttpResponse<String> response = http.send(request, BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IOException("the API answered " + response.statusCode() + ": " + response.body());
    }
    return response.body();
  }
}
