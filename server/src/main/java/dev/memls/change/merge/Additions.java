package dev.memls.change.merge;

import static java.util.stream.Collectors.toMap;

import dev.memls.memory.Entry;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The first safe shape: both sides add whole bullets to one unordered list. */
final class Additions {
  private Additions() {}

  /** A bullet and what is nested under it. */
  private record Bullet(List<Unit> units) {
    Unit head() {
      return units.get(0);
    }

    List<String> lines() {
      return units.stream().map(Unit::text).toList();
    }
  }

  /** Our lines, with their bullets after ours. What both added stands once. */
  static Optional<List<String>> merge(Overlap overlap) {
    if (!overlap.base().units().isEmpty()) {
      return Optional.empty();
    }
    int opening = sharedOpening(overlap);
    List<Bullet> ours = bullets(overlap.ours(), opening);
    List<Bullet> theirs = bullets(overlap.theirs(), opening);
    if (ours.isEmpty() || theirs.isEmpty()) {
      return Optional.empty();
    }
    Unit first = ours.get(0).head();
    Map<String, List<String>> added =
        ours.stream().collect(toMap(bullet -> bullet.head().wording(), Bullet::lines, (a, b) -> a));
    List<Bullet> fresh =
        theirs.stream()
            .filter(bullet -> !bullet.lines().equals(added.get(bullet.head().wording())))
            .toList();
    if (!first.opener().equals(theirs.get(0).head().opener())
        || fresh.stream().anyMatch(bullet -> added.containsKey(bullet.head().wording()))
        || !Collections.disjoint(ids(ours), ids(fresh))) {
      return Optional.empty();
    }
    var lines = new ArrayList<>(overlap.ours().units().stream().map(Unit::text).toList());
    List<Unit> last = ours.get(ours.size() - 1).units;
    boolean loose = isLoose(overlap.ours(), first.opener());
    lines.addAll(
        overlap.ours().units().indexOf(last.get(last.size() - 1)) + 1,
        fresh.stream()
            .flatMap(
                bullet ->
                    Stream.concat(Stream.ofNullable(loose ? "" : null), bullet.lines().stream()))
            .toList());
    return Optional.of(lines);
  }

  /** How many units both sides put before their bullets, such as the heading of a new list. */
  private static int sharedOpening(Overlap overlap) {
    List<Unit> ours = overlap.ours().units();
    List<Unit> theirs = overlap.theirs().units();
    int count = 0;
    while (count < Math.min(ours.size(), theirs.size())
        && !ours.get(count).isItem()
        && ours.get(count).text().equals(theirs.get(count).text())) {
      count++;
    }
    return count;
  }

  /** None if the part holds anything else, or takes over the details of the bullet before it. */
  private static List<Bullet> bullets(Version.Part part, int opening) {
    Version version = part.version();
    List<Unit> units = version.units();
    var bullets = new ArrayList<Bullet>();
    int at = version.skipBlanks(part.start() + opening);
    while (at < part.end()) {
      Unit head = units.get(at);
      int end = at + 1;
      for (int next = version.skipBlanks(end);
          next < units.size() && units.get(next).indent() > head.indent();
          next = version.skipBlanks(end)) {
        end = next + 1;
      }
      boolean sibling = bullets.isEmpty() || head.opener().equals(bullets.get(0).head().opener());
      if (!head.isUnorderedBullet() || !sibling || end > part.end()) {
        return List.of();
      }
      bullets.add(new Bullet(units.subList(at, end)));
      at = version.skipBlanks(end);
    }
    return bullets;
  }

  private static List<String> ids(List<Bullet> bullets) {
    return bullets.stream()
        .flatMap(bullet -> bullet.units.stream())
        .flatMap(unit -> Stream.ofNullable(unit.entry()))
        .flatMap((Entry entry) -> entry.field("id").stream())
        .toList();
  }

  /** Whether a blank line parts two of the list's bullets, in the part or at its edges. */
  private static boolean isLoose(Version.Part part, String opener) {
    List<Unit> units = part.version().units();
    for (int at = Math.max(2, part.start()); at <= part.end() && at < units.size(); at++) {
      Unit before = units.get(at - 2);
      if (units.get(at).opener().equals(opener)
          && units.get(at - 1).isBlank()
          && (before.opener().equals(opener) || before.indent() > units.get(at).indent())) {
        return true;
      }
    }
    return false;
  }
}
