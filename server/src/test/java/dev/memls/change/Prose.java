package dev.memls.change;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * A generated instruction file, and edits of it. Every statement has a name of its own, such as
 * {@code o12}, which a rewording replaces.
 */
final class Prose {
  private enum Kind {
    FILE,
    SECTION,
    BULLETS,
    STEPS,
    TABLE,
    FENCE,
    PARAGRAPH,
    ITEM
  }

  /** A block's name is its lead-in. */
  private static final class Node {
    final Kind kind;
    final List<Node> children = new ArrayList<>();
    String name;

    Node(Kind kind, String name) {
      this.kind = kind;
      this.name = name;
    }

    Node copy() {
      var copy = new Node(kind, name);
      children.forEach(child -> copy.children.add(child.copy()));
      return copy;
    }

    Stream<Node> all() {
      return Stream.concat(Stream.of(this), children.stream().flatMap(Node::all));
    }
  }

  private static final List<Kind> BLOCKS =
      List.of(
          Kind.BULLETS,
          Kind.BULLETS,
          Kind.BULLETS,
          Kind.STEPS,
          Kind.TABLE,
          Kind.FENCE,
          Kind.PARAGRAPH);

  private final Random random;
  private final String writer;
  private final Node file;
  private int names;

  private Prose(Random random, String writer, Node file) {
    this.random = random;
    this.writer = writer;
    this.file = file;
  }

  static Prose generated(Random random) {
    var prose = new Prose(random, "b", new Node(Kind.FILE, ""));
    prose.fill(prose.file, 2);
    return prose;
  }

  private Node fill(Node parent, int most) {
    for (int count = 1 + random.nextInt(most); count > 0; count--) {
      parent.children.add(childFor(parent));
    }
    return parent;
  }

  private Node childFor(Node parent) {
    String name = writer + names++;
    return switch (parent.kind) {
      case FILE -> fill(new Node(Kind.SECTION, name), 2);
      case SECTION -> {
        var block = new Node(pick(BLOCKS), name);
        yield block.kind == Kind.PARAGRAPH ? block : fill(block, 3);
      }
      case BULLETS ->
          random.nextInt(6) == 0 ? fill(new Node(Kind.ITEM, name), 2) : new Node(Kind.ITEM, name);
      default -> new Node(Kind.ITEM, name);
    };
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  /** A copy with a few additions, rewordings, deletions and moves. */
  Prose editedBy(String other) {
    var edited = new Prose(random, other, file.copy());
    for (int count = 1 + random.nextInt(3); count > 0; count--) {
      edited.edit();
    }
    return edited;
  }

  private void edit() {
    List<Node> parents = file.all().filter(node -> !node.children.isEmpty()).toList();
    // Half the edits go to the first list, so that two sides often meet there.
    Node parent =
        parents.stream()
            .filter(node -> node.kind == Kind.BULLETS)
            .findFirst()
            .filter(first -> random.nextBoolean())
            .orElseGet(() -> pick(parents));
    Node child = pick(parent.children);
    int step = random.nextInt(8);
    if (step < 3) {
      int size = parent.children.size();
      parent.children.add(random.nextBoolean() ? size : random.nextInt(size), childFor(parent));
    } else if (step < 6 || parent.children.size() == 1) {
      child.name = writer + names++;
    } else {
      parent.children.remove(child);
      if (step == 7) {
        Node to =
            pick(
                file.all()
                    .filter(node -> node.kind == parent.kind && !node.children.isEmpty())
                    .toList());
        to.children.add(random.nextInt(to.children.size() + 1), child);
      }
    }
  }

  String text() {
    var text = new StringBuilder("# Agents\n");
    for (Node section : file.children) {
      text.append("\n## Part ").append(section.name).append('\n');
      for (Node block : section.children) {
        text.append("\nAbout ")
            .append(block.name)
            .append(block.kind == Kind.PARAGRAPH ? ".\n" : ":\n\n");
        text.append(
            block.kind == Kind.TABLE
                ? "| Name | Use |\n|---|---|\n"
                : block.kind == Kind.FENCE ? "```sh\n" : "");
        for (int i = 0; i < block.children.size(); i++) {
          Node item = block.children.get(i);
          text.append(
              switch (block.kind) {
                case STEPS -> (i + 1) + ". Do " + item.name + ".\n";
                case TABLE -> "| " + item.name + " | yes |\n";
                case FENCE -> "make " + item.name + "\n";
                default -> "- Rule " + item.name + ".\n";
              });
          item.children.forEach(
              detail -> text.append("  - Detail ").append(detail.name).append(".\n"));
        }
        text.append(block.kind == Kind.FENCE ? "```\n" : "");
      }
    }
    return text.toString();
  }

  /**
   * Where each name stands in a text: its heading, lead-in and parent. A name that stands twice, or
   * a step with the wrong number, gets a place that no generated text has.
   */
  static Map<String, String> places(String text) {
    var places = new HashMap<String, String>();
    String heading = "";
    String leadIn = "";
    String parent = "";
    int step = 0;
    for (String line : text.lines().filter(line -> line.matches(".*\\b[bot]\\d+\\b.*")).toList()) {
      String name = line.replaceAll(".*\\b([bot]\\d+)\\b.*", "$1");
      String place;
      if (line.startsWith("## ")) {
        place = "";
        heading = name;
      } else if (line.startsWith("About")) {
        place = heading;
        leadIn = name;
        step = 0;
      } else if (line.startsWith("  ")) {
        place = heading + "/" + leadIn + "/" + parent;
      } else {
        boolean misnumbered = line.contains(". Do ") && !line.startsWith(++step + ".");
        place = misnumbered ? "misnumbered" : heading + "/" + leadIn;
        parent = name;
      }
      places.merge(name, place, (one, other) -> "twice");
    }
    return places;
  }
}
