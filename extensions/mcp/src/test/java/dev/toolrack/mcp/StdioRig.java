package dev.toolrack.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.Tool;
import dev.toolrack.ToolResult;
import dev.toolrack.Toolrack;
import dev.toolrack.json.Json;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;

/** A rack served on a pair of pipes, and a client that speaks raw lines. */
final class StdioRig implements AutoCloseable {
  static final String META =
      "'_meta':{'io.modelcontextprotocol/protocolVersion':'2026-07-28','io.modelcontextprotocol/clientCapabilities':{}}";

  final Toolrack rack = Toolrack.builder().build();
  final Semaphore started = new Semaphore(0);
  final Semaphore interrupted = new Semaphore(0);
  final CountDownLatch release = new CountDownLatch(1);
  final OutputStream toServer;
  final BufferedReader fromServer;
  final Thread server;

  StdioRig() throws IOException {
    this(McpSettings.builder());
  }

  StdioRig(McpSettings.Builder settings) throws IOException {
    rack.tools().register(Tool.builder("echo").build(), call -> ToolResult.of(call.arguments()));
    rack.tools()
        .register(
            Tool.builder("wait").build(),
            call -> {
              started.release();
              try {
                release.await();
              } catch (InterruptedException e) {
                interrupted.release();
                throw e;
              }
              return ToolResult.of(call.arguments());
            });
    Pipe requests = Pipe.open();
    Pipe answers = Pipe.open();
    toServer = Channels.newOutputStream(requests.sink());
    fromServer = new BufferedReader(Channels.newReader(answers.source(), UTF_8));
    server =
        new Thread(
            () -> {
              try (OutputStream out = Channels.newOutputStream(answers.sink())) {
                McpStdio.serve(
                    rack.view(), settings.build(), Channels.newInputStream(requests.source()), out);
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
    server.start();
  }

  static JsonNode json(String singleQuoted) {
    return Json.parse(singleQuoted.replace('\'', '"'));
  }

  static String request(Object id, String method, String params) {
    return "{'jsonrpc':'2.0','id':" + id + ",'method':'" + method + "','params':{" + params + "}}";
  }

  static String call(Object id, String tool, String arguments) {
    return request(id, "tools/call", "'name':'" + tool + "','arguments':" + arguments + "," + META);
  }

  static String cancel(Object id) {
    return "{'jsonrpc':'2.0','method':'notifications/cancelled','params':{'requestId':" + id + "}}";
  }

  static void await(Semaphore events, int count) throws InterruptedException {
    assertThat(events.tryAcquire(count, 60, TimeUnit.SECONDS)).isTrue();
  }

  void send(String singleQuoted) throws IOException {
    toServer.write((singleQuoted.replace('\'', '"') + "\n").getBytes(UTF_8));
  }

  JsonNode next() throws IOException {
    return Json.parse(fromServer.readLine());
  }

  JsonNode ask(String singleQuoted) throws IOException {
    send(singleQuoted);
    return next();
  }

  JsonNode initialize(String version) throws IOException {
    JsonNode answer =
        ask(request(0, "initialize", "'protocolVersion':'" + version + "','capabilities':{}"));
    send("{'jsonrpc':'2.0','method':'notifications/initialized'}");
    assertQuiet();
    return answer.path("result");
  }

  /** Shows that the server has dealt with everything sent so far, and had nothing more to say. */
  void assertQuiet() throws IOException {
    assertThat(ask(request("'quiet'", "ping", "")))
        .isEqualTo(json("{'jsonrpc':'2.0','id':'quiet','result':{}}"));
  }

  @Override
  public void close() throws IOException, InterruptedException {
    release.countDown();
    fromServer.close();
    toServer.close();
    server.join();
    rack.close();
  }
}
