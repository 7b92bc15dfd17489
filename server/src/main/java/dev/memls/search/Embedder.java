package dev.memls.search;

import static java.util.Objects.requireNonNull;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtSession;
import dev.memls.memo.Lazy;
import dev.memls.platform.Failure;
import java.io.File;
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

  /** The prefix that the model expects on questions, but not on passages. */
  private static final String QUESTION =
      "Represent this sentence for searching relevant passages: ";

  private static final Lazy<Optional<Embedder>> LOADED = new Lazy<>(Embedder::load);

  private final OrtEnvironment runtime;
  private final OrtSession session;
  private final WordPiece tokenizer;

  private Embedder() throws IOException, OrtException {
    runtime = OnnxRuntime.start();
    session = OnnxRuntime.open(runtime, MODEL);
    try (InputStream vocabulary =
        Embedder.class.getResourceAsStream("/" + MODEL + "-tokenizer.json")) {
      tokenizer = new WordPiece(requireNonNull(vocabulary));
    }
  }

  /** The {@linkplain NativeTrial trial}. It fails unless the model loads and runs. */
  public static void main(String[] args) throws IOException, OrtException {
    new Embedder().passage(QUESTION);
  }

  /** Empty where the native library does not load. */
  static Optional<Embedder> get() {
    return LOADED.get();
  }

  private static Optional<Embedder> load() {
    // On Windows the library needs a part of the C++ runtime that no JDK ships, and crashes the
    // process if that part does not go with the JDK's own.
    if (File.separatorChar == '\\' && !NativeTrial.passes(Embedder.class, OnnxRuntime.folder())) {
      return Optional.empty();
    }
    try {
      return Optional.of(new Embedder());
    } catch (IOException | OrtException | LinkageError | RuntimeException e) {
      return Optional.empty();
    }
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
