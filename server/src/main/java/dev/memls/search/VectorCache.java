package dev.memls.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.memls.platform.Failure;
import dev.memls.platform.Log;
import dev.memls.project.ProjectCache;
import dev.memls.text.Sha256;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A project's vectors on disk, by model and by the hash of their text. Each record has a checksum.
 */
final class VectorCache {
  private static final int KEY_BYTES = 16;
  private static final int RECORD_BYTES = KEY_BYTES + Vector.DIMENSIONS + Integer.BYTES;

  /** How many unused vectors are tolerated, since a switch of branch may bring their texts back. */
  private static final int MOST_UNUSED = 2000;

  private final Path file;
  private final Map<UUID, Vector> vectors = new ConcurrentHashMap<>();

  VectorCache(Path root) {
    file = ProjectCache.of(root, "vectors/" + Embedder.MODEL);
    if (!load()) {
      rewrite();
    }
  }

  static UUID key(String text) {
    ByteBuffer hash = ByteBuffer.wrap(Sha256.digest().digest(text.getBytes(UTF_8)));
    return new UUID(hash.getLong(), hash.getLong());
  }

  @Nullable Vector get(UUID key) {
    return vectors.get(key);
  }

  /** False if any of the file is damaged. What is sound is kept. */
  private boolean load() {
    boolean sound = true;
    try (var in = new BufferedInputStream(Files.newInputStream(file))) {
      for (byte[] record = in.readNBytes(RECORD_BYTES);
          record.length > 0;
          record = in.readNBytes(RECORD_BYTES)) {
        ByteBuffer fields = ByteBuffer.wrap(record);
        if (record.length == RECORD_BYTES
            && fields.getInt(RECORD_BYTES - Integer.BYTES) == checksum(record)) {
          vectors.put(
              new UUID(fields.getLong(), fields.getLong()),
              new Vector(Arrays.copyOfRange(record, KEY_BYTES, KEY_BYTES + Vector.DIMENSIONS)));
        } else {
          sound = false;
        }
      }
    } catch (IOException e) {
      return e instanceof NoSuchFileException;
    }
    return sound;
  }

  /**
   * One append for each vector, so work that is cut short is not lost and processes can share the
   * file.
   */
  void put(UUID key, Vector vector) {
    vectors.put(key, vector);
    try {
      Files.createDirectories(requireNonNull(file.getParent()));
      Files.write(file, record(key, vector), StandardOpenOption.CREATE, StandardOpenOption.APPEND);
    } catch (IOException e) {
      complain(e);
    }
  }

  void trimTo(List<UUID> live) {
    if (vectors.size() > 2 * live.size() + MOST_UNUSED) {
      vectors.keySet().retainAll(new HashSet<>(live));
      rewrite();
    }
  }

  private void rewrite() {
    try {
      Path fresh = Files.createTempFile(requireNonNull(file.getParent()), null, null);
      try (var out = new BufferedOutputStream(Files.newOutputStream(fresh))) {
        for (Map.Entry<UUID, Vector> vector : vectors.entrySet()) {
          out.write(record(vector.getKey(), vector.getValue()));
        }
      }
      Files.move(fresh, file, StandardCopyOption.ATOMIC_MOVE);
    } catch (IOException e) {
      complain(e);
    }
  }

  private static void complain(IOException cause) {
    Log.warn(
        "vectors are not cached, so each run embeds the memory again: " + Failure.reason(cause));
  }

  private static byte[] record(UUID key, Vector vector) {
    ByteBuffer record =
        ByteBuffer.allocate(RECORD_BYTES)
            .putLong(key.getMostSignificantBits())
            .putLong(key.getLeastSignificantBits())
            .put(vector.bytes());
    return record.putInt(checksum(record.array())).array();
  }

  private static int checksum(byte[] record) {
    var crc = new CRC32();
    crc.update(record, 0, RECORD_BYTES - Integer.BYTES);
    return (int) crc.getValue();
  }
}
