package dev.memls.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.memls.command.setup.Launcher;
import dev.memls.host.hook.HookFormat;
import dev.memls.lsp.Server;
import dev.memls.search.Search;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;

/** Where the process starts. */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws InterruptedException {
    var stdout = new FileOutputStream(FileDescriptor.out);
    var stderr = new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);
    // Stdout carries results or protocol, so nothing that a library prints may reach it.
    System.setOut(stderr);
    System.setErr(stderr);
    // A hook runs after every tool, so it starts without the command-line parser.
    Optional<HookFormat> hook =
        args.length == 2 && args[0].equals("hook") ? HookFormat.of(args[1]) : Optional.empty();
    if (hook.isPresent()) {
      System.exit(HookRun.run(hook.get(), Path.of("").toAbsolutePath(), System.in, stdout));
    }
    Launcher.mend();
    // An editor waits for the server, which therefore does without it too.
    boolean editor =
        args.length > 0
            && args[0].equals("lsp")
            && Stream.of(args)
                .skip(1)
                .allMatch(arg -> arg.equals("--stdio") || arg.startsWith("--clientProcessId="));
    int status =
        editor
            ? Server.serve(System.in, stdout)
            : new Cli(Path.of("").toAbsolutePath(), System.in, stdout, stderr).run(args);
    Search.finishLoading();
    System.exit(status);
  }
}
