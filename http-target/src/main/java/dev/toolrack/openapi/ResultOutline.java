package dev.toolrack.openapi;

import dev.toolrack.openapi.ResultType.Member;
import dev.toolrack.openapi.ResultType.Members;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Writes one type within a budget. Objects are opened a level at a time, so the top of a result is
 * shown before anything below it. An object that stays closed is written as {@code object}.
 */
final class ResultOutline {
  static final int MAX_LENGTH = 1_500;

  /** With less room than this, a part of an object says too little. */
  private static final int LEAST_PART = 150;

  private static final int FEW_LINKS = 3;
  private static final Member OTHERS = new Member("[key: string]", ResultType.UNKNOWN);

  /** One mention of an object in the text. */
  private static final class Mention {
    final Members object;
    final @Nullable Mention parent;
    final List<Mention> children = new ArrayList<>();
    List<Member> shown = List.of();

    Mention(Members object, @Nullable Mention parent) {
      this.object = object;
      this.parent = parent;
    }

    boolean isInsideItself() {
      for (Mention outer = parent; outer != null; outer = outer.parent) {
        if (outer.object.equals(object)) {
          return true;
        }
      }
      return false;
    }
  }

  private final ResultTypes types;
  private int room;

  private ResultOutline(ResultTypes types, int room) {
    this.types = types;
    this.room = room;
  }

  static String write(ResultType type, ResultTypes types) {
    ResultOutline outline = new ResultOutline(types, MAX_LENGTH - type.brief().length());
    List<Mention> top = type.allObjects().stream().map(o -> new Mention(o, null)).toList();
    List<Mention> level = top;
    while (!level.isEmpty()) {
      level = outline.open(level);
    }
    return text(type, top.iterator());
  }

  /**
   * Opens the objects that fit, then as much of the first other as fits. Returns the next level.
   */
  private List<Mention> open(List<Mention> level) {
    List<Mention> next = new ArrayList<>();
    List<Mention> closed = new ArrayList<>(level);
    closed.removeIf(Mention::isInsideItself);
    long wanted = 0;
    for (int i = 0; i < closed.size() && wanted <= room; i++) {
      wanted += cost(lengthOf(types.membersOf(closed.get(i).object)));
    }
    boolean crowded = wanted > room && closed.size() > 1;
    Mention tooLong = null;
    for (Mention mention : closed) {
      if (room < cost(OTHERS.length()) && crowded) {
        break;
      }
      List<Member> members = types.membersOf(mention.object);
      members = crowded && mention.parent != null ? withFewLinks(members) : members;
      int cost = cost(lengthOf(members));
      if (cost <= room) {
        room -= cost;
        show(mention, members, next);
      } else if (tooLong == null) {
        tooLong = mention;
      }
    }
    if (tooLong != null && room >= LEAST_PART) {
      show(tooLong, thoseThatFit(types.membersOf(tooLong.object)), next);
    }
    return next;
  }

  /** One object's many links would otherwise take the room of the objects beside it. */
  private static List<Member> withFewLinks(List<Member> members) {
    List<Member> others = new ArrayList<>(members);
    others.removeIf(Member::isLink);
    if (members.size() - others.size() <= FEW_LINKS || others.isEmpty()) {
      return members;
    }
    others.add(OTHERS);
    return others;
  }

  private static int lengthOf(List<Member> members) {
    int length = 0;
    for (Member member : members) {
      length += member.length();
    }
    return length;
  }

  /** An opened object may need a bar and parentheses that the closed one did not. */
  private static int cost(int length) {
    return length + "( | )".length();
  }

  /** Links go last: some APIs have dozens in an object, and a model cannot follow them. */
  private List<Member> thoseThatFit(List<Member> members) {
    room -= cost(OTHERS.length());
    Set<String> kept = new HashSet<>();
    for (boolean links : List.of(false, true)) {
      for (Member member : members) {
        if (member.length() <= room && member.isLink() == links) {
          room -= member.length();
          kept.add(member.label());
        }
      }
    }
    List<Member> shown = new ArrayList<>(members);
    shown.removeIf(member -> !kept.contains(member.label()));
    shown.add(OTHERS);
    return kept.isEmpty() ? List.of() : shown;
  }

  private static void show(Mention mention, List<Member> members, List<Mention> next) {
    mention.shown = members;
    for (Member member : members) {
      for (Members object : member.type().allObjects()) {
        mention.children.add(new Mention(object, mention));
      }
    }
    next.addAll(mention.children);
  }

  /** A type's text asks for its objects in the order in which their mentions were made. */
  private static String text(ResultType type, Iterator<Mention> mentions) {
    return type.weight() == 0 ? type.brief() : type.text(object -> text(mentions.next()), false);
  }

  private static String text(Mention mention) {
    StringJoiner text = new StringJoiner("; ", "{", "}").setEmptyValue("object");
    Iterator<Mention> children = mention.children.iterator();
    for (Member member : mention.shown) {
      text.add(member.label() + ": " + text(member.type(), children));
    }
    return text.toString();
  }
}
