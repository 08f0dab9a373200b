package dev.toolrack.redaction;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RandomnessTest {
  private static final String LOWER = "abcdefghijklmnopqrstuvwxyz";
  private static final String UPPER = LOWER.toUpperCase(Locale.ROOT);
  private static final String DIGITS = "0123456789";

  private final Random random = new Random(13);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "production",
        "internationalization",
        "AcmeCorporation2024",
        "MyApiKeyProd2024",
        "my-company-production-bucket",
        "PRODUCTION_DATABASE",
        "Geschäftsführerin",
        "本番環境のデータベースのパスワード",
        "xxxxxxxxxxxxxxxx",
        "ap-southeast-2",
        "12345678",
        "4111 1111 1111 1111",
        "1234567890123456789",
        "+1 (202) 555-0143",
        "2026-12-29T10:00:00.123Z",
        "ann@acme.example",
        "jsmith1984+hr@mgmt.xkcd.example",
        "192.168.100.200:8080",
        "2001:db8:85a3::8a2e:370:7334",
        "00:1A:2B:3C:4D:5E",
        "1600 Pennsylvania Avenue NW",
        "db-prod-01.eu-west-1.rds.amazonaws.com:5432",
        "https://api.eu-west-1.example.com/v2/customers/orders?page=1&sort=name",
        "http://127.0.0.1:41234/api/v1",
        "jdbc:postgresql://db.internal:5432/orders",
        "/var/lib/application/config.yaml"
      })
  void wordsNumbersAddressesAndPlainUrlsAreGuessable(String value) {
    assertThat(Randomness.isRandom(value)).isFalse();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sk-4f9c2b7e81d6",
        "sk-live-0123456789abcdef",
        "AKIAIOSFODNN7EXAMPLE",
        "x7#Kp!2q$Lm9&vR4",
        "s3cr3t-t0k3n-v4lu3",
        "https://hooks.example/services/T01/B02/x8Kq2LmZ7vPw4Rt9",
        "https://hooks.example/in?key=4f9c2b7e81d6a0c3",
        "postgres://app:x8Kq2LmZ7vPw@db.internal/orders",
        "https://eo1a2b3c4d5e6f7g.hooks.example",
        "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhbm4ifQ.c2lnbmF0dXJl",
        "839201748392017465019283746501"
      })
  void keysAndUrlsThatHoldOneAreRandom(String value) {
    assertThat(Randomness.isRandom(value)).isTrue();
  }

  @Test
  void generatedKeysOfTheUsualShapesAreRandom() {
    for (int i = 0; i < 2000; i++) {
      for (String key :
          List.of(
              new UUID(random.nextLong(), random.nextLong()).toString(),
              key(DIGITS + "abcdef", 32),
              key(LOWER + UPPER + DIGITS, 20),
              key(LOWER + UPPER + DIGITS + "-_", 32),
              key(UPPER + DIGITS, 20),
              key(LOWER, 32))) {
        assertThat(Randomness.isRandom(key)).as(key).isTrue();
      }
    }
  }

  private String key(String alphabet, int length) {
    return random
        .ints(length, 0, alphabet.length())
        .mapToObj(i -> alphabet.substring(i, i + 1))
        .collect(joining());
  }
}
