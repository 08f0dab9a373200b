package dev.toolrack.providers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.toolrack.json.Json;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Responses in each API's shape. A call's id is {@code c} and its position. */
public final class Replies {
  private Replies() {}

  public static String calling(Provider provider, String tool, String... arguments) {
    String template =
        switch (provider) {
          case ANTHROPIC ->
              "{'type':'tool_use','id':'c%d','name':'%s','input':%s,'caller':{'type':'direct'}}";
          case OPENAI_CHAT ->
              "{'type':'function','id':'c%d','function':{'name':'%s','arguments':%s}}";
          case OPENAI_RESPONSES ->
              "{'type':'function_call','id':'fc','call_id':'c%d','status':'completed','name':'%s','arguments':%s}";
          case GEMINI ->
              "{'functionCall':{'id':'c%d','name':'%s','args':%s},'thoughtSignature':'c2ln'}";
          case BEDROCK -> "{'toolUse':{'toolUseId':'c%d','name':'%s','input':%s}}";
        };
    boolean asText = provider == Provider.OPENAI_CHAT || provider == Provider.OPENAI_RESPONSES;
    String calls =
        IntStream.range(0, arguments.length)
            .mapToObj(
                i -> fill(template, i, tool, asText ? Json.write(arguments[i]) : arguments[i]))
            .collect(Collectors.joining(","));
    return provider == Provider.OPENAI_CHAT
        ? response(provider, "tool_calls", fill("'content':null,'tool_calls':[%s]", calls))
        : response(provider, "tool_use", calls);
  }

  public static String saying(Provider provider, String text) {
    String template =
        switch (provider) {
          case ANTHROPIC -> "{'type':'text','text':%s}";
          case OPENAI_CHAT -> "'content':%s";
          case OPENAI_RESPONSES ->
              "{'type':'message','id':'m','role':'assistant','status':'completed','content':[{'type':'output_text','annotations':[],'text':%s}]}";
          case GEMINI, BEDROCK -> "{'text':%s}";
        };
    return response(
        provider,
        provider == Provider.OPENAI_CHAT ? "stop" : "end_turn",
        fill(template, Json.write(text)));
  }

  private static String response(Provider provider, String stop, String content) {
    String template =
        switch (provider) {
          case ANTHROPIC ->
              "{'id':'m','type':'message','role':'assistant','model':'m','stop_reason':'%1$s','content':[%2$s],'usage':{'input_tokens':1,'output_tokens':1}}";
          case OPENAI_CHAT ->
              "{'id':'m','object':'chat.completion','created':1,'model':'m','choices':[{'index':0,'finish_reason':'%1$s','message':{'role':'assistant',%2$s}}]}";
          case OPENAI_RESPONSES ->
              "{'id':'r','object':'response','status':'completed','error':null,'model':'m','output':[%2$s]}";
          case GEMINI ->
              "{'candidates':[{'finishReason':'STOP','content':{'role':'model','parts':[%2$s]}}]}";
          case BEDROCK ->
              "{'stopReason':'%1$s','output':{'message':{'role':'assistant','content':[%2$s]}}}";
        };
    return fill(template, stop, content);
  }

  public static JsonNode json(String singleQuoted) {
    return Json.parse(fill(singleQuoted.replace("%", "%%")));
  }

  private static String fill(String template, Object... values) {
    return template.replace('\'', '"').formatted(values);
  }
}
