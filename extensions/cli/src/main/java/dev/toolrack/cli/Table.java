package dev.toolrack.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Rows in aligned columns, the most important first. */
final class Table {
  private static final int GAP = 2;
  private static final int NARROWEST_CUT = 12;

  /** A value with a style. */
  record Cell(String text, TextStyle style) {
    static Cell status(String text, boolean good) {
      return new Cell(text, good ? TextStyle.GOOD : TextStyle.BAD);
    }
  }

  private final List<List<Cell>> rows = new ArrayList<>();

  Table(String... headings) {
    rows.add(Stream.of(headings).map(heading -> new Cell(heading, TextStyle.HEADING)).toList());
  }

  /** Adds a row of cells, or of anything else as its text. */
  void add(Object... values) {
    List<Cell> row = new ArrayList<>();
    for (Object value : values) {
      Cell cell =
          value instanceof Cell styled ? styled : new Cell(value.toString(), TextStyle.PLAIN);
      row.add(new Cell(cell.text().isEmpty() ? "-" : Printable.line(cell.text()), cell.style()));
    }
    rows.add(row);
  }

  boolean isEmpty() {
    return rows.size() == 1;
  }

  /** Returns the lines. The first column that does not fit is cut, and the rest are left out. */
  List<String> render(int room, boolean colour) {
    List<Integer> widths = widths(room);
    List<String> lines = new ArrayList<>();
    for (List<Cell> row : rows) {
      StringBuilder line = new StringBuilder();
      for (int i = 0; i < widths.size(); i++) {
        String text = Printable.cut(row.get(i).text(), widths.get(i));
        line.append(colour ? row.get(i).style().apply(text) : text);
        if (i < widths.size() - 1) {
          line.append(" ".repeat(widths.get(i) - Printable.width(text) + GAP));
        }
      }
      lines.add(line.toString());
    }
    return lines;
  }

  private List<Integer> widths(int room) {
    List<Integer> widths = new ArrayList<>();
    for (int i = 0, left = room; i < rows.get(0).size(); i++) {
      int width = 0;
      for (List<Cell> row : rows) {
        width = Math.max(width, Printable.width(row.get(i).text()));
      }
      // The first column is never cut, since people copy names from it.
      if (i > 0 && width > left) {
        if (left >= NARROWEST_CUT) {
          widths.add(left);
        }
        break;
      }
      widths.add(width);
      left -= width + GAP;
    }
    return widths;
  }
}
