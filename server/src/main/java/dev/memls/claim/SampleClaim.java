package dev.memls.claim;

import dev.memls.code.CodeFiles;
import dev.memls.code.CodePlace;
import dev.memls.code.CodeVersion;
import dev.memls.code.Occurrence;
import dev.memls.code.Source;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** A name in a sample of code is one that the project declares for others to use. */
public record SampleClaim(NameClaim name) implements Claim {
  private static final Pattern LOCAL =
      Pattern.compile("\\s++(?:const|let|var|val|local) (?:mut )?");
  private static final int MOST_LOOKED_AT = 2000;
  private static final int MOST_PLACES = 8;

  @Override
  public boolean isFaint() {
    return true;
  }

  @Override
  public Kind kind() {
    return Kind.NAME;
  }

  @Override
  public List<CodePlace> proof(CodeVersion code) {
    return code.search(name.name(), source -> !CodeFiles.isTest(source.path()))
        .limit(MOST_LOOKED_AT)
        .filter(
            found ->
                DefiningLines.sort(found) == DefiningLines.Sort.DECLARED
                    && !LOCAL.matcher(found.before()).matches())
        .limit(MOST_PLACES)
        .map(Occurrence::place)
        .toList();
  }

  @Override
  public boolean isRefutedBy(CodeVersion code) {
    return name.isRefutedBy(code);
  }

  @Override
  public Optional<Breakage> explain(EndingChange change) {
    return name.explain(change);
  }

  @Override
  public boolean mayBeProvedBy(Source source) {
    return name.mayBeProvedBy(source);
  }
}
