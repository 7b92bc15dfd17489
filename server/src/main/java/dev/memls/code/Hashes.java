package dev.memls.code;

import java.nio.ByteBuffer;

/** The hashes of a file's words or lines, as a compact set. */
final class Hashes {
  static final Hashes NONE = new Hashes(0);

  /** An open-addressed table, in which 0 is a free slot. */
  private int[] slots;

  private int count;

  private Hashes(int expected) {
    slots = new int[Integer.highestOneBit(expected * 4 / 3 + 2) * 2];
  }

  /** A hash of each run of letters, digits and underscores. */
  static Hashes ofWords(String content) {
    var hashes = new Hashes(content.length() / 64);
    int hash = 0;
    for (int i = 0; i < content.length(); i++) {
      char c = content.charAt(i);
      if ((c >= 'a' && c <= 'z') || (c > ' ' && (c == '_' || Character.isLetterOrDigit(c)))) {
        hash = 31 * hash + c;
      } else if (hash != 0) {
        hashes.add(hash);
        hash = 0;
      }
    }
    hashes.add(hash);
    return hashes;
  }

  static Hashes ofLines(String content) {
    var hashes = new Hashes(0);
    content
        .lines()
        .map(Pin::bare)
        .filter(line -> line.length() >= CurrentCode.SHORTEST_LINE)
        .forEach(line -> hashes.add(line.hashCode()));
    return hashes;
  }

  static Hashes read(ByteBuffer stored) {
    int[] all = new int[stored.remaining() / Integer.BYTES];
    stored.asIntBuffer().get(all);
    var hashes = new Hashes(all.length);
    for (int hash : all) {
      hashes.add(hash);
    }
    return hashes;
  }

  byte[] bytes() {
    ByteBuffer bytes = ByteBuffer.allocate(count * Integer.BYTES);
    bytes.asIntBuffer().put(toArray());
    return bytes.array();
  }

  private void add(int hash) {
    int slot = slotOf(hash);
    if (slots[slot] == hash) {
      return;
    }
    slots[slot] = hash;
    if (++count * 4 > slots.length * 3) {
      int[] old = slots;
      slots = new int[old.length * 2];
      for (int each : old) {
        slots[slotOf(each)] = each;
      }
    }
  }

  private int slotOf(int hash) {
    int mask = slots.length - 1;
    int slot = ((hash * 0x9E3779B9) >>> 10) & mask;
    while (slots[slot] != 0 && slots[slot] != hash) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  int size() {
    return count;
  }

  int weight() {
    return slots.length;
  }

  boolean has(int hash) {
    return slots[slotOf(hash)] == hash;
  }

  int[] toArray() {
    int[] all = new int[count];
    int next = 0;
    for (int hash : slots) {
      if (hash != 0) {
        all[next++] = hash;
      }
    }
    return all;
  }

  boolean hasAll(int[] hashes) {
    for (int hash : hashes) {
      if (!has(hash)) {
        return false;
      }
    }
    return true;
  }
}
