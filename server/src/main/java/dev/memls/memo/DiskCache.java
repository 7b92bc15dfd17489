package dev.memls.memo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNullElse;

import dev.memls.platform.UserFolders;
import dev.memls.platform.Version;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/**
 * Values that never change for their key, such as what a commit or a blob says, kept from one
 * process to the next. Each is appended to one file as soon as it is known, so processes share it
 * without a lock, and one that is cut short keeps its progress. Any fault only costs time.
 */
public final class DiskCache {
  /** All such files together. The least recently used go first. */
  private static final long BUDGET = 256 << 20;

  /** A record is the length of its key, that of its value, a checksum, the key and the value. */
  private static final int HEADER = 3 * Integer.BYTES;

  private static final Lazy<Boolean> PRUNED = new Lazy<>(DiskCache::prune);

  private final Path file;
  private final Lazy<Map<String, ByteBuffer>> stored = new Lazy<>(this::load);
  private final Lazy<Optional<FileChannel>> out = new Lazy<>(this::open);
  private final Set<String> added = ConcurrentHashMap.newKeySet();

  /** {@code owner} is what the keys belong to. Another build of memls starts anew. */
  public DiskCache(String kind, String owner) {
    byte[] name = (owner + Version.build()).getBytes(UTF_8);
    this.file = folder().resolve(UUID.nameUUIDFromBytes(name) + "." + kind);
  }

  private static Path folder() {
    return UserFolders.cache().resolve("git");
  }

  /** What an earlier process stored. */
  public Optional<ByteBuffer> find(String key) {
    return Optional.ofNullable(stored.get().get(key))
        .filter(record -> record.getInt(2 * Integer.BYTES) == checksum(record))
        .map(record -> record.slice(HEADER + record.getInt(0), record.getInt(Integer.BYTES)));
  }

  public Optional<String> findText(String key) {
    return find(key).map(value -> UTF_8.decode(value).toString());
  }

  /** The stored text, or else a new one, which is stored. */
  public String text(String key, Supplier<String> compute) {
    return findText(key)
        .orElseGet(
            () -> {
              String text = compute.get();
              keep(key, text);
              return text;
            });
  }

  public void keep(String key, String text) {
    keep(key, text.getBytes(UTF_8));
  }

  public void keep(String key, byte[] value) {
    if (!added.add(key) || out.get().isEmpty()) {
      return;
    }
    byte[] name = key.getBytes(UTF_8);
    ByteBuffer record = ByteBuffer.allocate(HEADER + name.length + value.length);
    record.putInt(name.length).putInt(value.length).putInt(0).put(name).put(value).flip();
    try {
      if (out.get().get().size() < BUDGET / 2) {
        out.get().get().write(record.putInt(2 * Integer.BYTES, checksum(record)));
      }
    } catch (IOException e) {
      // The value is worked out again next time.
    }
  }

  private static int checksum(ByteBuffer record) {
    var sum = new CRC32();
    sum.update(record.slice(HEADER, record.limit() - HEADER));
    return (int) sum.getValue();
  }

  /** A file that ends in half a record goes, since nothing after that could be found. */
  private Map<String, ByteBuffer> load() {
    var records = new HashMap<String, ByteBuffer>();
    try (FileChannel in = FileChannel.open(file)) {
      ByteBuffer all = in.map(FileChannel.MapMode.READ_ONLY, 0, in.size());
      while (all.remaining() > HEADER) {
        int keyLength = all.getInt(all.position());
        int valueLength = all.getInt(all.position() + Integer.BYTES);
        if (keyLength <= 0
            || valueLength < 0
            || HEADER + (long) keyLength + valueLength > all.remaining()) {
          break;
        }
        ByteBuffer record = all.slice(all.position(), HEADER + keyLength + valueLength);
        byte[] key = new byte[keyLength];
        record.get(HEADER, key);
        records.put(new String(key, UTF_8), record);
        all.position(all.position() + record.limit());
      }
      if (all.hasRemaining()) {
        Files.delete(file);
      } else {
        Files.setLastModifiedTime(file, FileTime.from(Instant.now()));
      }
    } catch (IOException e) {
      // There is none yet, or the folder cannot be written.
    }
    return records;
  }

  private Optional<FileChannel> open() {
    try {
      Files.createDirectories(folder());
      PRUNED.get();
      return Optional.of(
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND));
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  private static boolean prune() {
    record Used(File file, long time, long size) {}
    File[] files = requireNonNullElse(folder().toFile().listFiles(), new File[0]);
    long total = 0;
    for (Used used :
        Stream.of(files)
            .map(file -> new Used(file, file.lastModified(), file.length()))
            .sorted(comparingLong(Used::time).reversed())
            .toList()) {
      total += used.size;
      if (total > BUDGET && used.file.delete()) {
        total -= used.size;
      }
    }
    return true;
  }
}
