package dev.toolrack.mcp.memory;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.time.Duration;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IncomingBodyTest {
  private static final int LIMIT = 300_000;

  private final MemoryBudgets budgets = new MemoryBudgets(400_000, 1, Duration.ofMillis(50), true);

  private static int refusal(IncomingBody upload) {
    return catchThrowableOfType(BodyException.class, upload::finish).status();
  }

  private void assertNothingIsHeld() {
    assertThat(budgets.bodies().claim("ann").growTo(LIMIT)).isTrue();
    assertThat(budgets.bodies().claim("bob").growTo(100_000)).isTrue();
    assertThat(budgets.bodies().claim("eve").growTo(5000)).isFalse();
  }

  @Test
  void seededPartsAreJoinedExactly() {
    Random random = new Random(13);
    for (int round = 0; round < 200; round++) {
      byte[] whole = new byte[random.nextInt(1 << random.nextInt(19))];
      random.nextBytes(whole);
      IncomingBody upload = budgets.upload("ann", random.nextBoolean() ? whole.length : -1, LIMIT);
      for (int at = 0; at < whole.length; ) {
        int count = Math.min(whole.length - at, random.nextInt(2 << random.nextInt(17)));
        upload.add(Arrays.copyOfRange(whole, at, at + count + 3), count);
        at += count;
      }
      ReceivedBody body = upload.finish();
      assertThat(Arrays.equals(body.bytes(), whole)).isTrue();
      upload.abandon();
      body.claim().release();
    }
    assertNothingIsHeld();
  }

  @Test
  void aLengthOtherThanTheDeclaredOneIsRefused() {
    for (int received : new int[] {0, 49_999, 50_001}) {
      IncomingBody upload = budgets.upload("ann", 50_000, LIMIT);
      upload.add(new byte[received], received);
      assertThat(refusal(upload)).isEqualTo(400);
    }
    assertNothingIsHeld();
  }

  @Test
  void aFailureIsFinalEvenIfMoreArrives() {
    IncomingBody upload = budgets.upload("ann", -1, LIMIT);
    upload.add(new byte[50_000], 50_000);
    upload.readFailed(new OutOfMemoryError());
    upload.add(new byte[50_000], 50_000);
    assertThat(refusal(upload)).isEqualTo(503);
    upload.abandon();
    assertNothingIsHeld();
  }

  @Test
  void aTrickleDoesNotKeepAnUploadAlive() throws InterruptedException {
    IncomingBody upload = budgets.upload("ann", LIMIT, LIMIT);
    upload.onTimeout(() -> {});
    for (int i = 0; i < 10; i++) {
      Thread.sleep(10);
      upload.add(new byte[1000], 1000);
      budgets.expireUploads();
    }
    assertThat(refusal(upload)).isEqualTo(408);
    assertNothingIsHeld();
  }

  @Test
  void aBodyWeighsMoreForWideTextAndForValuesEvenInsideAString() {
    String text = "a".repeat(3000);
    assertThat(weight("\"" + text + "\"")).isEqualTo(3002);
    assertThat(weight("\"" + text + "\\u20ac\"")).isGreaterThan(6000);
    assertThat(weight("\"" + text + "€\"")).isGreaterThan(6000);
    assertThat(weight("[" + "{},".repeat(1000) + "1]")).isGreaterThan(30_000);
    assertThat(weight("\"[" + "{},".repeat(1000) + "1]\"")).isGreaterThan(30_000);
  }

  private static long weight(String json) {
    byte[] bytes = json.getBytes(UTF_8);
    return BodyWeight.of(bytes, bytes.length);
  }
}
