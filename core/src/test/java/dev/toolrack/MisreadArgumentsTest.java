package dev.toolrack;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Arguments that meet their schema, and that a tool would yet drop or misread. */
class MisreadArgumentsTest {
  private final Toolrack rack = Toolrack.builder().build();

  private static Tool.Builder tool(String singleQuoted) {
    return Tool.builder("t")
        .inputSchema(
            InputSchema.fromJson(("{'type':'object'," + singleQuoted + "}").replace('\'', '"')));
  }

  private void register(Tool.Builder tool) {
    rack.tools().register(tool.build(), call -> ToolResult.of(call.arguments()));
  }

  private ToolResult call(String singleQuoted) {
    return rack.view().call("t", singleQuoted.replace('\'', '"'));
  }

  private void assertRefused(ToolResult result, String fault) {
    assertThat(result.verdict()).as(result.text()).isEqualTo(Verdict.INVALID_ARGUMENTS);
    assertThat(result.text()).contains(fault);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "{'Status':'a'}|Status: is not a known property. Did you mean status?",
        "{'status':'a','STATUS':'b'}|STATUS: is not",
        "{'stauts':'a'}|Did you mean status?",
        "{'pageSize':5}|Did you mean page_size?",
        "{'page_sise':5}|Did you mean page_size?",
        "{'rows':[{'sku':1},{'SKU':1}]}|rows[1].SKU: is not a known property. Did you mean sku?"
      })
  void aNearMissOfANameIsRefusedWhetherOrNotOthersAreAllowed(String arguments, String fault) {
    for (String others : List.of("", ",'additionalProperties':true")) {
      rack.tools().remove("t");
      register(
          tool(
              "'properties':{'status':{},'page_size':{'default':9},'rows':{'items':{'$ref':'#/$defs/row'}}},'$defs':{'row':{'properties':{'sku':{}}}}"
                  + others));
      assertRefused(call(arguments), fault);
    }
  }

  @Test
  void otherNamesStillReachAHandler() {
    register(
        tool(
            "'properties':{'line1':{},'date':{},'note':{},'extra':{}},'additionalProperties':true"));
    String sent = "{'line2':1,'data':2,'note':3,'notes':4,'colour':5,'extra':{'Date':6}}";

    assertThat(call(sent).text()).isEqualTo(sent.replace('\'', '"'));
  }

  @Test
  void aNearMissOfAFixedArgumentIsRefusedWithoutNamingIt() {
    register(tool("'properties':{'tenant':{}},'additionalProperties':true"));
    rack.toolsets()
        .put(
            Toolset.builder("s")
                .add("t")
                .override("t", ToolOverride.builder().fixedArgument("tenant", "acme").build())
                .build());

    ToolResult result = rack.view("s").call("t", Map.of("Tenant", "other"));
    assertRefused(result, "Tenant: is not a known property. Remove it.");
    assertThat(result.text()).doesNotContain("tenant");
  }

  record Cancel(String status) {}

  @Test
  void aWritingFunctionRefusesWhatItsRecordCannotHold() {
    rack.tools().register(tool("'properties':{'status':{}}").build(), Cancel.class, Cancel::status);

    assertThat(call("{'status':'a'}").text()).isEqualTo("a");
    assertRefused(call("{'status':'a','before':'2030'}"), "before: is not a known property");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "date|2024-02-29|2026-02-31",
        "date|0001-01-01|2026-2-3",
        "date|2030-12-31|2030-01-31T00:00:00Z",
        "date-time|2030-01-31t09:30:00.123456789012z|2026-02-31T09:30:00Z",
        "date-time|1998-12-31T15:59:60-08:00|1998-12-31T23:58:60Z",
        "date-time|2030-01-31T09:30:00+05:30|2030-01-31T09:30:00",
        "date-time|2030-01-31T09:30:00Z|tomorrow",
        "time|23:59:59+23:59|24:00:00Z",
        "time|09:30:00Z|9:30",
        "uuid|123E4567-e89b-12d3-a456-426614174000|1-1-1-1-1",
        "email|o'neil+x@mail.example|ann",
        "email|\"a b\"@[127.0.0.1]|a..b@mail.example",
        "email|a@b|a@b@c.example"
      })
  void aFormatIsCheckedInACallAndNotByValidate(String format, String right, String wrong) {
    Tool.Builder tool = tool("'properties':{'v':{'type':'string','format':'" + format + "'}}");
    register(tool);

    assertThat(rack.view().call("t", Map.of("v", right)).verdict()).isEqualTo(Verdict.OK);
    assertRefused(rack.view().call("t", Map.of("v", wrong)), "v: must be a string, a");
    assertThat(tool.build().inputSchema().validate(Map.of("v", wrong))).isEmpty();

    rack.tools()
        .replace(
            Tool.fromJson(tool.checkFormats(false).build().toJson()), call -> ToolResult.of(null));
    assertThat(rack.view().call("t", Map.of("v", wrong)).verdict()).isEqualTo(Verdict.OK);
  }

  @Test
  void aFormatIsCheckedWhereverItStands() {
    register(
        tool(
            "'properties':{'days':{'items':{'anyOf':[{'format':'date'},{'format':'date-time'}]}},'rare':{'format':'date','not':{'const':1}},'other':{'format':'hostname'}}"));

    assertThat(
            call("{'days':['2030-01-31','2030-01-31T09:30:00Z',5],'rare':'2030-01-31','other':'?'}")
                .verdict())
        .isEqualTo(Verdict.OK);
    assertRefused(call("{'days':['2030-01-31','2030-01-32']}"), "days[1]: must be");
    assertRefused(call("{'rare':'2030-01-32'}"), "rare: must be");
  }
}
