package dev.toolrack.python;

import static dev.toolrack.python.PythonRack.run;
import static dev.toolrack.python.PythonRack.text;
import static dev.toolrack.python.PythonRack.toolOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import dev.toolrack.DefinitionException;
import dev.toolrack.ToolResult;
import dev.toolrack.Verdict;
import dev.toolrack.json.Json;
import dev.toolrack.script.ScriptSource;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class PythonTypesTest {
  private static final String ORDER =
      """
      from __future__ import annotations
      from dataclasses import dataclass, field
      from datetime import date
      from enum import Enum
      from typing import ClassVar, Optional
      class Speed(Enum):
          SLOW = 'slow'
          FAST = 'fast'
      @dataclass
      class Line:
          sku: str
          count: int = 1
          due: Optional[date] = None
      @dataclass(frozen=True)
      class Order:
          LIMIT: ClassVar[int] = 5
          lines: list[Line]
          speed: Speed = Speed.SLOW
          tags: list[str] = field(default_factory=list)
          total: int = field(init=False, default=0)
      def main(order: Order, day: date = date.today()):
          return [order, order.speed.name, [line.due and line.due.year for line in order.lines]]
      """;

  private static void register(String name, String code) {
    ScriptSource source = ScriptSource.of(name + ".py", code);
    PythonRack.RACK.connectors().register(PythonRack.TARGET.connector(source));
  }

  private static ToolResult call(String name, String arguments) {
    return PythonRack.RACK.view().call(name, arguments);
  }

  private static void assertJson(ToolResult result, String expected) {
    assertThat(Json.parse(text(result, Verdict.OK))).isEqualTo(Json.parse(expected));
  }

  @Test
  void toolTakesADateAndAnEnumAndUsesZoneinfo() {
    register(
        "noon",
        """
        from datetime import date, datetime, time
        from enum import Enum
        from zoneinfo import ZoneInfo
        class Office(Enum):
            OSLO = 'Europe/Oslo'
            TOKYO = 'Asia/Tokyo'
        def main(day: date, office: Office = Office.OSLO):
            return [datetime.combine(day, time(12), ZoneInfo(office.value)), office]
        """);
    assertJson(
        call("noon", "{\"day\":\"2024-07-01\"}"),
        "[\"2024-07-01T12:00:00+02:00\",\"Europe/Oslo\"]");
    assertThat(text(call("noon", "{\"day\":\"2023-02-29\"}"), Verdict.INVALID_ARGUMENTS))
        .contains("day");
  }

  @Test
  void nestedDataclassesBecomeTheSchema() {
    assertThat(Json.parse(toolOf(ORDER).inputSchema().toJson()))
        .isEqualTo(
            Json.parse(
                """
                {"type": "object", "required": ["order"], "additionalProperties": false,
                 "properties": {
                  "day": {"type": "string", "format": "date"},
                  "order": {"type": "object", "required": ["lines"], "additionalProperties": false,
                   "properties": {
                    "speed": {"type": "string", "enum": ["slow", "fast"], "default": "slow"},
                    "tags": {"type": "array", "items": {"type": "string"}},
                    "lines": {"type": "array", "items": {
                     "type": "object", "required": ["sku"], "additionalProperties": false,
                     "properties": {
                      "sku": {"type": "string"},
                      "count": {"type": "integer", "default": 1},
                      "due": {"anyOf": [{"type": "string", "format": "date"}, {"type": "null"}],
                              "default": null}}}}}}}}
                """));
  }

  @Test
  void nestedDataclassesArriveAsInstancesAndReturnAsJson() {
    assertJson(
        run(
            ORDER,
            "{\"order\":{\"lines\":[{\"sku\":\"a\",\"due\":\"2030-01-31\"},{\"sku\":\"b\"}]}}"),
        """
        [{"lines": [{"sku": "a", "count": 1, "due": "2030-01-31"},
                    {"sku": "b", "count": 1, "due": null}],
          "speed": "slow", "tags": [], "total": 0}, "SLOW", [2030, null]]
        """);
  }

  @Test
  void standardTypesMakeTheRoundTrip() {
    register(
        "echo",
        """
        from datetime import date, datetime, time, timedelta
        from decimal import Decimal
        from enum import IntEnum
        from uuid import UUID
        from zoneinfo import ZoneInfo
        Level = IntEnum('Level', 'LOW HIGH')
        def main(at: datetime, opens: time, waits: list[timedelta], price: Decimal, id: UUID,
                 zone: ZoneInfo, levels: dict[date, Level]):
            return [at, at.astimezone(zone), opens, waits, waits[0].total_seconds(), str(price),
                    id, id.version, zone, levels, [[d.year, l.name] for d, l in levels.items()]]
        """);
    String arguments =
        """
        {"at": "2024-01-31t09:30:00.5z", "opens": "09:30", "price": 0.12345678901234567890123,
         "waits": ["P1DT2H30M", "-PT0.25S", "P0D", "P1W", "PT10S"], "zone": "Asia/Kolkata",
         "id": "123e4567-e89b-42d3-a456-426614174000", "levels": {"2030-01-31": 2}}
        """;
    assertJson(
        call("echo", arguments),
        """
        ["2024-01-31T09:30:00.500000+00:00", "2024-01-31T15:00:00.500000+05:30", "09:30:00",
         ["P1DT2H30M", "-PT0.25S", "PT0S", "P7D", "PT10S"], 95400.0, "0.12345678901234567890123",
         "123e4567-e89b-42d3-a456-426614174000", 4, "Asia/Kolkata", {"2030-01-31": 2},
         [[2030, "HIGH"]]]
        """);
  }

  @Test
  void unionGivesTheFirstTypeThatFits() {
    String code =
        """
        from dataclasses import dataclass
        from datetime import date, datetime
        from typing import Annotated, Literal, NotRequired, TypedDict
        @dataclass
        class Card:
            kind: Literal['card']
        @dataclass
        class Cash:
            kind: Literal['cash']
        class Stay(TypedDict):
            until: NotRequired[Annotated['date', 'The last day']]
        class Guest(TypedDict):
            name: str
        type Anything = int | date | datetime | Guest | Card | Cash | str | None
        def main(values: list[Anything], stay: Stay, other: 'Unknown'):
            return [type(each).__name__ for each in [*values, stay['until'], other]]
        """;
    String arguments =
        """
        {"values": [1, "2030-01-31", "2030-01-31T09:30:00Z", {"kind": "cash"}, "soon", null],
         "stay": {"until": "2030-01-31"}, "other": "2030-01-31"}
        """;
    assertJson(
        run(code, arguments),
        "[\"int\",\"date\",\"datetime\",\"Cash\",\"str\",\"NoneType\",\"date\",\"str\"]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "list[date] | [\"2030-01-31\", \"soon\"] | x[1] must be a date, such as 2030-01-31.",
        "Optional[timedelta] | \"P1Y\" | x must be a duration, such as P1DT2H30M.",
        "ZoneInfo | \"Mars/Olympus\" | x must be a time zone, such as Europe/Oslo."
      })
  void valueThatItsHintCannotHoldIsNamed(String hint, String value, String message) {
    String code =
        """
        from datetime import date, timedelta
        from typing import Optional
        from zoneinfo import ZoneInfo
        def main(x: %s): pass
        """
            .formatted(hint);
    assertThat(text(run(code, "{\"x\":" + value + "}"), Verdict.FAILED))
        .isEqualTo("The argument " + message);
  }

  @Test
  void dataclassThatHoldsItselfNeedsASchema() {
    String code =
        """
        from dataclasses import dataclass
        @dataclass
        class Node:
            children: list['Node']
        def main(tree: Node): return type(tree.children[0]).__name__
        """;
    assertThatExceptionOfType(DefinitionException.class)
        .isThrownBy(() -> toolOf(code))
        .withMessageContaining("tree cannot be a Node that holds itself");
    assertJson(run(code, "{\"tree\":{\"children\":[{\"children\":[]}]}}"), "\"Node\"");
  }

  /** The expected values are those of CPython. */
  @Test
  void zoneinfoKnowsGapsOverlapsAndHistory() {
    ToolResult result =
        run(
            """
            import copy
            from datetime import datetime, time, timezone
            from zoneinfo import ZoneInfo, available_timezones
            oslo = ZoneInfo('Europe/Oslo')
            moments = [datetime(2024, month, day, 2, 30, tzinfo=oslo, fold=fold)
                       for month, day in [(3, 31), (10, 27)] for fold in (0, 1)]
            moments += [datetime(2024, 10, 27, hour, 30, tzinfo=timezone.utc).astimezone(oslo)
                        for hour in (0, 1)]
            moments += [datetime(2200, 7, 1, tzinfo=ZoneInfo('America/New_York')),
                        datetime(2012, 1, 1, tzinfo=ZoneInfo('Etc/GMT+5')),
                        datetime(1980, 1, 1, tzinfo=ZoneInfo('Asia/Kathmandu'))]
            return [*(f'{m:%H:%M%z %Z} {m.dst()} {m.fold}' for m in moments),
                    time(1, tzinfo=oslo), time(1, tzinfo=ZoneInfo('UTC')),
                    copy.deepcopy(oslo) is ZoneInfo('Europe/Oslo'), 'EST' in available_timezones()]
            """);
    assertJson(
        result,
        """
        ["02:30+0100 CET 0:00:00 0", "02:30+0200 CEST 1:00:00 1", "02:30+0200 CEST 1:00:00 0",
         "02:30+0100 CET 0:00:00 1", "02:30+0200 CEST 1:00:00 0", "02:30+0100 CET 0:00:00 1",
         "00:00-0400 EDT 1:00:00 0", "00:00-0500 -05 0:00:00 0", "00:00+0530 +0530 0:00:00 0",
         "01:00:00", "01:00:00+00:00", true, true]
        """);
  }

  @Test
  void zoneKeyIsNeverAPath() {
    assertThat(text(run("import zoneinfo\nzoneinfo.ZoneInfo('../pom.xml')"), Verdict.FAILED))
        .contains("line 3: ZoneInfoNotFoundError");
  }
}
