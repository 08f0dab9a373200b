package dev.toolrack.python;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Locale;
import java.util.Set;
import java.util.TimeZone;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;

/**
 * The Java half of {@code zoneinfo.py}: answers questions from the JDK's time zone database. It
 * keeps no state, takes only text and numbers, and returns only text.
 */
final class TimeZones implements ProxyExecutable {
  /** The JDK has three of the database's zones only as aliases, and adds some of its own. */
  private static final Set<String> KEYS =
      Stream.concat(ZoneId.getAvailableZoneIds().stream(), Stream.of("EST", "HST", "MST"))
          .filter(key -> !key.startsWith("SystemV/"))
          .collect(Collectors.toUnmodifiableSet());

  /**
   * Takes a question and, for most, a zone's key, a local time or an instant as seconds since 1970,
   * and the {@code fold} of a local time.
   */
  @Override
  public String execute(Value... in) {
    String question = in[0].asString();
    if (question.equals("keys")) {
      return String.join(" ", KEYS);
    }
    String key = in[1].asString();
    if (!KEYS.contains(key)) {
      return "";
    }
    ZoneId zone = ZoneId.of(key, ZoneId.SHORT_IDS);
    ZoneRules rules = zone.getRules();
    return switch (question) {
      case "kind" -> rules.getTransitions().isEmpty() ? "fixed" : "changing";
      case "from_utc" -> offsetAndFold(rules, Instant.ofEpochSecond(in[2].asLong()));
      case "offsets" -> offsets(rules, instantUnderSameRule(rules, in[2], in[3]));
      case "name" -> name(key, rules, instantUnderSameRule(rules, in[2], in[3]));
      default -> throw new IllegalArgumentException("no such question about time zones");
    };
  }

  /** In a gap or an overlap, fold 0 has the offset before the change and fold 1 the one after. */
  private static Instant instantUnderSameRule(ZoneRules rules, Value localSeconds, Value fold) {
    LocalDateTime local = LocalDateTime.ofEpochSecond(localSeconds.asLong(), 0, ZoneOffset.UTC);
    ZoneOffsetTransition change = rules.getTransition(local);
    if (change == null) {
      return local.toInstant(rules.getOffset(local));
    }
    return fold.asInt() == 0 ? change.getInstant().minusSeconds(1) : change.getInstant();
  }

  private static String offsetAndFold(ZoneRules rules, Instant instant) {
    ZoneOffset offset = rules.getOffset(instant);
    ZoneOffsetTransition overlap = rules.getTransition(LocalDateTime.ofInstant(instant, offset));
    boolean repeated = overlap != null && offset.equals(overlap.getOffsetAfter());
    return offset.getTotalSeconds() + (repeated ? " 1" : " 0");
  }

  private static String offsets(ZoneRules rules, Instant instant) {
    return rules.getOffset(instant).getTotalSeconds()
        + " "
        + rules.getDaylightSavings(instant).toSeconds();
  }

  /** The JDK knows only a zone's present names, so another standard time is named by its offset. */
  private static String name(String key, ZoneRules rules, Instant instant) {
    String name =
        TimeZone.getTimeZone(key)
            .getDisplayName(rules.isDaylightSavings(instant), TimeZone.SHORT, Locale.US);
    if (name.chars().allMatch(Character::isLetter)
        && rules.getStandardOffset(instant).equals(rules.getStandardOffset(Instant.now()))) {
      return name;
    }
    String offset = rules.getOffset(instant).getId();
    return offset.equals("Z") ? "+00" : offset.replaceFirst(":00$", "").replace(":", "");
  }
}
