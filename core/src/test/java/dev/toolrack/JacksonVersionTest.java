package dev.toolrack;

import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import com.fasterxml.jackson.core.Version;
import org.junit.jupiter.api.Test;

class JacksonVersionTest {
  private static Version databind(int minor) {
    return new Version(2, minor, 0, null, "com.fasterxml.jackson.core", "jackson-databind");
  }

  @Test
  void tooOldAJacksonIsRefusedWithTheFix() {
    assertThatNoException().isThrownBy(() -> JacksonVersion.check(databind(18)));
    assertThatIllegalStateException()
        .isThrownBy(() -> JacksonVersion.check(databind(17)))
        .withMessageContainingAll(
            "2.18 or later", "jackson-databind 2.17.0", "jackson-bom.version");
  }
}
