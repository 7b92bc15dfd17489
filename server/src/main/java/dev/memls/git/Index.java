package dev.memls.git;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.googlecode.javaewah.EWAHCompressedBitmap;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import org.eclipse.jgit.lib.Constants;
import org.eclipse.jgit.lib.FileMode;
import org.eclipse.jgit.lib.ObjectId;
import org.eclipse.jgit.lib.Repository;
import org.eclipse.jgit.treewalk.TreeWalk;

/** Reads git's index, as gitformat-index(5) lays it out. JGit refuses a split or a sparse one. */
final class Index {
  private static final int EXTENDED = 0x4000;
  private static final int SKIP_WORK_TREE = 0x4000;

  /**
   * One path. A {@code sparse} one is left off the disk on purpose.
   *
   * @param stage 0, or in an unfinished merge 1 for the base, 2 for our side and 3 for theirs
   */
  record Entry(
      String path, int mode, ObjectId id, int stage, boolean sparse, Instant modified, long size) {
    Entry at(String otherPath) {
      return new Entry(otherPath, mode, id, stage, sparse, modified, size);
    }
  }

  private final ByteBuffer in;
  private int version;
  private byte[] name = new byte[256];
  private int nameLength;

  private Index(byte[] file) {
    in = ByteBuffer.wrap(file);
  }

  /** Every file, link and submodule. */
  static List<Entry> read(Repository git, byte[] file) throws IOException {
    var all = new ArrayList<Entry>();
    try {
      for (Entry entry : new Index(file).entries(git)) {
        if (FileMode.TREE.equals(entry.mode)) {
          addFilesOf(git, entry, all);
        } else {
          all.add(entry);
        }
      }
    } catch (BufferUnderflowException | IndexOutOfBoundsException | IllegalArgumentException e) {
      throw new IOException("it is damaged", e);
    }
    return all;
  }

  /** A sparse index has one entry for a whole folder that is not checked out. */
  private static void addFilesOf(Repository git, Entry folder, List<Entry> into)
      throws IOException {
    try (var tree = new TreeWalk(git)) {
      tree.setRecursive(true);
      tree.addTree(folder.id);
      while (tree.next()) {
        String path = folder.path + tree.getPathString();
        into.add(
            new Entry(path, tree.getRawMode(0), tree.getObjectId(0), 0, true, Instant.EPOCH, 0));
      }
    }
  }

  private List<Entry> entries(Repository git) throws IOException {
    boolean signed = signature().equals("DIRC");
    version = in.getInt();
    if (!signed || version < 2 || version > 4) {
      throw new IOException("it is of an unknown version");
    }
    List<Entry> entries = new ArrayList<>();
    for (int left = in.getInt(); left > 0; left--) {
      entries.add(entry());
    }
    while (in.remaining() > Constants.OBJECT_ID_LENGTH) {
      String extension = signature();
      int end = in.getInt() + in.position();
      if (extension.equals("link")) {
        entries = withSharedIndex(git, entries, end);
      } else if (Character.isLowerCase(extension.charAt(0)) && !extension.equals("sdir")) {
        throw new IOException("it needs the unknown extension \"" + extension + "\"");
      }
      in.position(Objects.checkIndex(end - in.position(), in.remaining()) + in.position());
    }
    return entries;
  }

  private String signature() {
    return new String(bytes(4), US_ASCII);
  }

  private byte[] bytes(int count) {
    byte[] bytes = new byte[count];
    in.get(bytes);
    return bytes;
  }

  private Entry entry() {
    int start = in.position();
    Instant modified =
        Instant.ofEpochSecond(Integer.toUnsignedLong(in.getInt(start + 8)), in.getInt(start + 12));
    int mode = in.getInt(start + 24);
    long size = Integer.toUnsignedLong(in.getInt(start + 36));
    in.position(start + 40);
    ObjectId id = ObjectId.fromRaw(bytes(Constants.OBJECT_ID_LENGTH));
    int flags = in.getShort();
    boolean sparse = (flags & EXTENDED) != 0 && (in.getShort() & SKIP_WORK_TREE) != 0;
    String path = path();
    if (version < 4) {
      in.position(start + ((in.position() - start + 7) & ~7));
    }
    return new Entry(path, mode, id, (flags >> 12) & 3, sparse, modified, size);
  }

  /** Version 4 gives how much to cut off the previous path, and what to add to the rest. */
  private String path() {
    nameLength = version == 4 ? nameLength - variableWidthNumber() : 0;
    for (byte next = in.get(); next != 0; next = in.get()) {
      if (nameLength == name.length) {
        name = Arrays.copyOf(name, 2 * nameLength);
      }
      name[nameLength++] = next;
    }
    return new String(name, 0, nameLength, UTF_8);
  }

  private int variableWidthNumber() {
    byte next = in.get();
    int number = next & 0x7f;
    while (next < 0) {
      next = in.get();
      number = ((number + 1) << 7) | (next & 0x7f);
    }
    return number;
  }

  /**
   * A split index holds the changes to a shared one: which entries went, which are replaced by its
   * own first entries, and after those the new ones.
   */
  private List<Entry> withSharedIndex(Repository git, List<Entry> changes, int end)
      throws IOException {
    ObjectId id = ObjectId.fromRaw(bytes(Constants.OBJECT_ID_LENGTH));
    if (id.equals(ObjectId.zeroId())) {
      return changes;
    }
    var deleted = new EWAHCompressedBitmap();
    var replaced = new EWAHCompressedBitmap();
    if (in.position() < end) {
      var bitmaps = new DataInputStream(new ByteArrayInputStream(bytes(end - in.position())));
      deleted.deserialize(bitmaps);
      replaced.deserialize(bitmaps);
    }
    List<Entry> shared =
        new Index(
                Files.readAllBytes(git.getDirectory().toPath().resolve("sharedindex." + id.name())))
            .entries(git);
    int taken = 0;
    for (int at : replaced) {
      shared.set(at, changes.get(taken++).at(shared.get(at).path));
    }
    var entries = new ArrayList<>(changes.subList(taken, changes.size()));
    var gone = new HashSet<>(deleted.toList());
    for (int at = 0; at < shared.size(); at++) {
      if (!gone.contains(at)) {
        entries.add(shared.get(at));
      }
    }
    entries.sort(Comparator.comparingInt(Entry::stage));
    return entries;
  }
}
