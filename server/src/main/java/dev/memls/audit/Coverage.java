package dev.memls.audit;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.memls.memory.MemoryFile;
import dev.memls.text.Words;
import java.util.List;
import java.util.function.ToIntFunction;
import java.util.function.UnaryOperator;

/** How many passages of a file are in each state. */
public record Coverage(
    String file,
    int passages,
    int stale,
    int reopened,
    int unverified,
    int verified,
    int instructions) {
  public static Coverage of(MemoryFile file, List<Standing> all) {
    ToIntFunction<State> count =
        state -> (int) all.stream().filter(one -> one.state() == state).count();
    return new Coverage(
        file.path(),
        all.size(),
        count.applyAsInt(State.STALE),
        count.applyAsInt(State.REOPENED),
        count.applyAsInt(State.UNVERIFIED),
        count.applyAsInt(State.VERIFIED),
        count.applyAsInt(State.INSTRUCTION));
  }

  @JsonIgnore
  public boolean isComplete() {
    return verified + instructions == passages;
  }

  public String describe(UnaryOperator<String> place) {
    return "%s: %s: %s verified, %s stale, %s reopened, %s unverified, %s."
        .formatted(
            place.apply(file),
            Words.count(passages, "passage"),
            verified,
            stale,
            reopened,
            unverified,
            Words.count(instructions, "instruction"));
  }
}
