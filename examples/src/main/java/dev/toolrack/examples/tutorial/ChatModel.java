package dev.toolrack.examples.tutorial;

import dev.toolrack.json.Json;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.List;

/** A model on any server that offers OpenAI's Chat Completions API. */
record ChatModel(String url, String model) implements Agent.Model {
  private static final HttpClient HTTP =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  @Override
  public String reply(List<String> messages, List<String> tools) throws Exception {
    String body =
        "{\"model\":%s,\"messages\":[%s],\"tools\":[%s]}"
            .formatted(Json.write(model), String.join(",", messages), String.join(",", tools));
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url))
            .header("Authorization", "Bearer " + System.getenv().getOrDefault("MODEL_KEY", "none"))
            .header("Content-Type", "application/json")
            .timeout(Duration.ofMinutes(2))
            .POST(HttpRequest.BodyPublishers.ofString(body))
            .build();
    HttpResponse<String> response = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IOException("the API answered " + response.statusCode() + ": " + response.body());
    }
    return response.body();
  }
}
