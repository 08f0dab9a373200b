package dev.toolrack.cli;

/** How text stands out on a terminal that has colour. */
enum TextStyle {
  PLAIN(""),
  HEADING("1"),
  GOOD("32"),
  BAD("31");

  private final String code;

  TextStyle(String code) {
    this.code = code;
  }

  String apply(String printable) {
    return this == PLAIN ? printable : "\033[" + code + "m" + printable + "\033[0m";
  }
}
