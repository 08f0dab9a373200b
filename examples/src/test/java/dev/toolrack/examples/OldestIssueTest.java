package dev.toolrack.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.toolrack.Mode;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OldestIssueTest {
  @ParameterizedTest
  @CsvSource({"SEARCH, 30000", "CODE, 20000"})
  void theAgentReadsAFewOfTheMillionBytes(Mode mode, int most) throws IOException {
    OldestIssue.Cost cost = OldestIssue.run(Path.of("apis", "issues.yaml"), mode);

    assertThat(cost.listBytes()).isBetween(1000, 6000);
    assertThat(cost.bytes()).isBetween(cost.listBytes(), most);
  }
}
