package dev.memls.command.hook;

import java.util.List;

/**
 * One thing that an event asks memls to look at.
 *
 * @param path the file that was read or changed; else empty
 */
record Moment(Kind kind, String path) {
  static final Moment START = new Moment(Kind.START, "");
  static final Moment STOP = new Moment(Kind.STOP, "");

  enum Kind {
    START,
    READ,
    EDIT,
    STOP
  }

  /** The files that these moments changed. */
  static List<String> edited(List<Moment> moments) {
    return moments.stream().filter(moment -> moment.kind == Kind.EDIT).map(Moment::path).toList();
  }

  /** As a log keeps it. */
  String written() {
    return kind + " " + path;
  }

  static Moment read(String written) {
    String[] parts = written.split(" ", 2);
    return new Moment(Kind.valueOf(parts[0]), parts[1]);
  }
}
