package dev.memls.search;

import static java.util.Objects.requireNonNull;

import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import ai.onnxruntime.OrtSession.SessionOptions;
import ai.onnxruntime.OrtSession.SessionOptions.OptLevel;
import dev.memls.platform.BundledFiles;
import dev.memls.platform.Failure;
import dev.memls.platform.Log;
import dev.memls.platform.UserFolders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** Starts ONNX Runtime and opens a bundled model, both from the user's cache. */
final class OnnxRuntime {
  /** Rename it when the version in pom.xml changes. */
  private static final String NAME = "onnxruntime-1.20.0";

  /** Where ONNX Runtime looks for its libraries. A user's own value stands. */
  static final String NATIVE_PATH = "onnxruntime.native.path";

  /** A session reads its weights from the mapped file for as long as the process runs. */
  private static final List<ByteBuffer> MAPPED = new CopyOnWriteArrayList<>();

  private OnnxRuntime() {}

  static Path folder() {
    return UserFolders.cache().resolve(NAME);
  }

  static OrtEnvironment start() throws OrtException {
    if (System.getProperty(NATIVE_PATH) == null) {
      String platform =
          BundledFiles.bySystem("win", "osx", "linux")
              + "-"
              + System.getProperty("os.arch").replaceFirst("amd64|x86_64", "x64");
      String path = "ai/onnxruntime/native/" + platform + "/";
      BundledFiles.unpack(
              NAME,
              path + System.mapLibraryName("onnxruntime"),
              path + System.mapLibraryName("onnxruntime4j_jni"))
          .ifPresent(folder -> System.setProperty(NATIVE_PATH, folder.resolve(path).toString()));
    }
    OrtEnvironment runtime = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
    runtime.setTelemetry(false);
    return runtime;
  }

  /** Inflating and optimising a model takes longer than a query, so the result is kept. */
  static OrtSession open(OrtEnvironment runtime, String model) throws IOException, OrtException {
    Path prepared = folder().resolve(model + "-" + System.getProperty("os.arch") + ".ort");
    try {
      return map(runtime, prepared);
    } catch (IOException | OrtException missingOrDamaged) {
      try {
        return prepare(runtime, model, prepared);
      } catch (IOException | OrtException cannotBeKept) {
        try (SessionOptions options = options(OptLevel.EXTENDED_OPT)) {
          return runtime.createSession(bundled(model), options);
        }
      }
    }
  }

  private static OrtSession map(OrtEnvironment runtime, Path prepared)
      throws IOException, OrtException {
    try (FileChannel file = FileChannel.open(prepared);
        SessionOptions options = options(OptLevel.NO_OPT)) {
      ByteBuffer bytes = file.map(FileChannel.MapMode.READ_ONLY, 0, file.size());
      options.addConfigEntry("session.load_model_format", "ORT");
      options.addConfigEntry("session.use_ort_model_bytes_directly", "1");
      options.addConfigEntry("session.use_ort_model_bytes_for_initializers", "1");
      OrtSession session = runtime.createSession(bytes, options);
      MAPPED.add(bytes);
      return session;
    }
  }

  /** The file appears whole, by a rename. A higher level would suit only this processor. */
  private static OrtSession prepare(OrtEnvironment runtime, String model, Path prepared)
      throws IOException, OrtException {
    Path partial = Files.createTempFile(Files.createDirectories(folder()), null, ".ort");
    try (SessionOptions options = options(OptLevel.EXTENDED_OPT)) {
      options.setOptimizedModelFilePath(partial.toString());
      OrtSession session = runtime.createSession(bundled(model), options);
      try {
        Files.move(partial, prepared, StandardCopyOption.ATOMIC_MOVE);
      } catch (IOException e) {
        Log.warn("the search model is not cached: " + Failure.reason(e));
      }
      return session;
    } finally {
      Files.deleteIfExists(partial);
    }
  }

  private static SessionOptions options(OptLevel level) throws OrtException {
    var options = new SessionOptions();
    // One thread, so that embedding leaves other cores free and no idle thread spins.
    options.setIntraOpNumThreads(1);
    options.setOptimizationLevel(level);
    return options;
  }

  private static byte[] bundled(String model) throws IOException {
    try (InputStream packed = OnnxRuntime.class.getResourceAsStream("/" + model + ".onnx")) {
      return requireNonNull(packed).readAllBytes();
    }
  }
}
