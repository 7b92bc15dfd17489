package dev.memls.search;

import static java.util.Objects.requireNonNull;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.memls.memo.Lazy;
import dev.memls.platform.BundledFiles;
import dev.memls.platform.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.LongBuffer;
import java.util.Map;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * The embedded model, BGE-small-en-v1.5, on ONNX Runtime. It loads on first need and uses no
 * network.
 */
final class Embedder {
  static final String MODEL = "bge-small-en-v1.5-q";

  /** Rename it when the version in pom.xml changes. */
  private static final String RUNTIME = "onnxruntime-1.20.0";

  /** Where ONNX Runtime looks for its libraries. A user's own value stands. */
  private static final String NATIVE_PATH = "onnxruntime.native.path";

  /** The prefix that the model expects on questions, but not on passages. */
  private static final String QUESTION =
      "Represent this sentence for searching relevant passages: ";

  private static final Lazy<Optional<Embedder>> LOADED = new Lazy<>(Embedder::load);

  private final OrtEnvironment runtime;
  private final OrtSession session;
  private final WordPiece tokenizer;

  private Embedder(InputStream model, InputStream vocabulary) throws IOException, OrtException {
    runtime = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
    runtime.setTelemetry(false);
    try (var options = new OrtSession.SessionOptions()) {
      // One thread, so that embedding leaves other cores free and no idle thread spins.
      options.setIntraOpNumThreads(1);
      session = runtime.createSession(model.readAllBytes(), options);
    }
    tokenizer = new WordPiece(vocabulary);
  }

  /** Empty where the native library does not load. */
  static Optional<Embedder> get() {
    return LOADED.get();
  }

  /** Loading takes longer than the rest of a query, which can be done meanwhile. */
  static void loadInBackground() {
    if (LOADED.peek().isEmpty()) {
      var thread = new Thread(Embedder::get, "memls-model");
      thread.setDaemon(true);
      thread.start();
    }
  }

  private static void unpackRuntime() {
    if (System.getProperty(NATIVE_PATH) != null) {
      return;
    }
    String platform =
        BundledFiles.bySystem("win", "osx", "linux")
            + "-"
            + System.getProperty("os.arch").replaceFirst("amd64|x86_64", "x64");
    String path = "ai/onnxruntime/native/" + platform + "/";
    BundledFiles.unpack(
            RUNTIME,
            path + System.mapLibraryName("onnxruntime"),
            path + System.mapLibraryName("onnxruntime4j_jni"))
        .ifPresent(folder -> System.setProperty(NATIVE_PATH, folder.resolve(path).toString()));
  }

  private static Optional<Embedder> load() {
    unpackRuntime();
    try (InputStream model = resource(".onnx");
        InputStream vocabulary = resource("-tokenizer.json")) {
      return Optional.of(new Embedder(model, vocabulary));
    } catch (IOException | OrtException | LinkageError | RuntimeException e) {
      return Optional.empty();
    }
  }

  private static InputStream resource(String suffix) {
    return requireNonNull(Embedder.class.getResourceAsStream("/" + MODEL + suffix));
  }

  /** Empty for a text without a real word, which would otherwise match arbitrary facts. */
  Optional<Vector> question(String text) {
    return tokenizer.hasWord(text) ? Optional.of(passage(QUESTION + text)) : Optional.empty();
  }

  Vector passage(String text) {
    long[] ids = tokenizer.encode(text);
    try (OnnxTensor tokens = tensor(ids);
        OnnxTensor mask = tensor(LongStream.of(ids).map(id -> 1).toArray());
        OnnxTensor types = tensor(new long[ids.length]);
        OrtSession.Result result =
            session.run(
                Map.of("input_ids", tokens, "attention_mask", mask, "token_type_ids", types))) {
      // The state of the first token stands for the whole text.
      float[] first = new float[Vector.DIMENSIONS];
      ((OnnxTensor) result.get(0)).getFloatBuffer().get(first);
      return Vector.of(first);
    } catch (OrtException e) {
      throw Failure.cannot("The search model failed", e);
    }
  }

  private OnnxTensor tensor(long[] values) throws OrtException {
    return OnnxTensor.createTensor(runtime, LongBuffer.wrap(values), new long[] {1, values.length});
  }
}
