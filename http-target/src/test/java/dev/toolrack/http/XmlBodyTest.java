package dev.toolrack.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.toolrack.DefinitionException;
import dev.toolrack.Verdict;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XmlBodyTest {
  @AutoClose final Rig rig = new Rig();

  private void tool(String body, String xml) {
    rig.tool(
        "{'method':'PUT','url':'$url','headers':{'Content-Type':'text/xml'},'body':"
            + body
            + ",'xml':"
            + xml
            + "}",
        "a",
        "b");
  }

  private void fields() {
    tool(
        "{'a':'{{a}}','b':'{{b}}'}",
        "{'name':'r','properties':{'a':{'attribute':true},'b':{'properties':{'id':{'name':'ID'}}}}}");
  }

  @Test
  void valueCannotLeaveItsAttributeOrElement() {
    fields();
    assertThat(rig.sent(rig.callWith("a", "\"><x\n")).body())
        .endsWith("<r a=\"&quot;&gt;&lt;x&#10;\"></r>");
    assertThat(rig.sent(rig.callWith("b", "<!--&")).body()).endsWith("<r><b>&lt;!--&amp;</b></r>");
    rig.assertNothingSent(rig.callWith("b", "\0"), Verdict.INVALID_ARGUMENTS, "control character");
  }

  @Test
  void nullElementIsNil() {
    fields();
    assertThat(rig.sent("{'b':null}").body())
        .endsWith(
            "<b xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\" xsi:nil=\"true\"></b></r>");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      {'b':{'x><y':1}} | name XML cannot hold
      {'b':{'p:x':1}} | name XML cannot hold
      {'b':{'ID':1}} | uses for something else
      {'a':{'x':1}} | too complex
      {'a':null} | is null
      {'b':[]} | is empty
      {'other':1} | no effect
      """)
  void whatXmlWouldLoseOrMisreadIsRefused(String arguments, String mention) {
    fields();
    rig.assertNothingSent(rig.call(arguments), Verdict.INVALID_ARGUMENTS, mention);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      '{{a}}' | {} | name of the root
      '{{a}}' | {'name':'a b'} | not an XML name
      '{{a}}' | {'name':'r','ref':'x'} | not in definitions
      {'a b':'{{a}}'} | {'name':'r'} | not an XML name
      '<r>{{a}}</r>' | {'name':'r'} | one placeholder
      """)
  void faultyLayoutIsRefusedAtRegistration(String body, String xml, String mention) {
    assertThatThrownBy(() -> tool(body, xml))
        .isInstanceOf(DefinitionException.class)
        .hasMessageContaining(mention);
  }
}
