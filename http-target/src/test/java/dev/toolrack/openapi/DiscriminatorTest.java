package dev.toolrack.openapi;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class DiscriminatorTest {
  private static final String CHILDREN =
      """
      Cat: {allOf: [$ref: '#/components/schemas/Pet', {required: [lives], properties: {lives: {type: integer}, tag: {type: string}}}]},
      Dog: {allOf: [$ref: '#/components/schemas/Pet', {properties: {tag: {type: integer}, friend: {$ref: '#/components/schemas/Pet'}}}]},
      Pup: {x-ms-discriminator-value: puppy, allOf: [$ref: '#/components/schemas/Dog', {properties: {weeks: {type: integer}}}]}""";

  @AutoClose final Api api = new Api();

  private void load(String body, String mapping) {
    api.jsonBody(
        "3.0.3",
        body.replace("@", "#/components/schemas/"),
        "Pet: {type: object, required: [kind], properties: {kind: {type: string}}, discriminator: {propertyName: kind"
            + mapping
            + "}}, "
            + CHILDREN);
  }

  private void loadChoice(String discriminator, String first) {
    api.jsonBody(
        "3.0.3",
        "{properties: {v: {oneOf: [$ref: '#/components/schemas/A', $ref: '#/components/schemas/B'], discriminator: "
            + discriminator
            + "}}}",
        "A: " + first + ", B: {required: [b], properties: {b: {}}}");
  }

  @Test
  void propertyThatNoBranchDeclaresIsNotDemanded() {
    loadChoice("{propertyName: type}", "{required: [a], properties: {a: {}}}");
    api.assertSentWhole("{'v':{'a':1}}");
    api.assertSentWhole("{'v':{'type':'first','a':1}}");
    api.assertRefused("{'v':{'type':'A'}}", "with a");
  }

  @Test
  void mappingNeverNarrowsTheValuesThatBranchLists() {
    loadChoice(
        "{propertyName: type, mapping: {x: '#/components/schemas/A'}}",
        "{properties: {type: {enum: [x, y]}}}");
    api.assertSentWhole("{'v':{'type':'y'}}");
    api.assertSentWhole("{'v':{'b':1}}");
  }

  @Test
  void parentOffersTheFieldsOfItsChildren() {
    load("{$ref: '@Pet'}", ", mapping: {cat: '#/components/schemas/Cat', dog: Dog}");
    assertThat(api.tool().inputSchema().parameters())
        .containsExactly("kind", "lives", "tag", "friend", "weeks");
    assertThat(api.schema().at("/properties/kind/description").asText())
        .contains("\"cat\", \"dog\", \"puppy\"");
    assertThat(api.schema().at("/properties/lives/description").asText())
        .isEqualTo("For kind \"cat\", where it is required.");
    api.assertSentWhole("{'kind':'cat','lives':9,'tag':'a'}");
    api.assertSentWhole("{'kind':'dog','tag':1,'friend':{'kind':'cat','lives':1}}");
    api.assertSentWhole("{'kind':'fish','fins':2}");
    api.assertRefused("{'kind':'dog','friend':{'kind':'cat','lives':'many'}}", "integer");
  }

  @Test
  void childOffersItsOwnDescendantsAndNotItsSiblings() {
    load("{$ref: '@Dog'}", "");
    assertThat(api.tool().inputSchema().parameters())
        .containsExactlyInAnyOrder("kind", "tag", "friend", "weeks");
  }
}
