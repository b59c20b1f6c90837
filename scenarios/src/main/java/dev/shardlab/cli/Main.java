package dev.shardlab.cli;

import dev.shardlab.cluster.Cluster;
import dev.shardlab.engine.EngineException;
import dev.shardlab.input.InputException;
import dev.shardlab.input.remote.ClusterUrl;
import dev.shardlab.json.Options;
import dev.shardlab.memory.HeapFull;
import dev.shardlab.text.Words;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;

/** Picks the command, and turns what goes wrong into one message and an exit status. */
@Command(
    name = "shardlab",
    description =
        "An in-memory Elasticsearch and OpenSearch cluster that shows the true answer beside the engine's.",
    synopsisSubcommandLabel = "COMMAND",
    footer =
        "%nExit status: 0, 1 for a failed expectation or --check, 2 for bad input, 3 for any other failure.")
public final class Main {
  static final int FAILED_EXPECTATION = 1;
  private static final int BAD_INPUT = 2;
  private static final int CRASH = 3;

  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = CommandLine.ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Main() {}

  public static void main(String[] arguments) {
    Cluster.prepare();
    System.exit(execute(Terminal.system(), arguments));
  }

  static int execute(Terminal terminal, String... arguments) {
    CommandLine commands =
        commandsFor(terminal, arguments)
            .setOut(terminal.out())
            .setErr(terminal.err())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExpandAtFiles(false)
            .setUsageHelpWidth(100)
            .setUsageHelpLongOptionsMaxWidth(26)
            .setExecutionStrategy(parsed -> run(parsed, terminal))
            .setParameterExceptionHandler((misuse, unused) -> misused(misuse, terminal));
    commands
        .getCommandSpec()
        .version(
            "shardlab "
                + Objects.requireNonNullElse(
                    Main.class.getPackage().getImplementationVersion(), "(development build)"));
    return commands.execute(arguments);
  }

  /** Runs the command, or prints the help. It has not succeeded until its output is written. */
  private static int run(CommandLine.ParseResult parsed, Terminal terminal) {
    try {
      try {
        return new CommandLine.RunLast().execute(parsed);
      } finally {
        terminal.out().flush();
      }
    } catch (ParameterException misuse) {
      return misused(misuse, terminal);
    } catch (CommandLine.ExecutionException wrapper) {
      return failed(Objects.requireNonNullElse(wrapper.getCause(), wrapper), terminal);
    } catch (RuntimeException | Error failure) {
      return failed(failure, terminal);
    }
  }

  /** Reading a command's options by reflection is slow, so one that is named is read alone. */
  static CommandLine commandsFor(Terminal terminal, String... arguments) {
    List<Object> all =
        List.of(
            new AuditCommand(terminal),
            new MeasureCommand(terminal),
            new AdviseCommand(terminal),
            new ExplainCommand(terminal),
            new RunCommand(terminal),
            new ServeCommand(terminal));
    List<Object> named =
        all.stream()
            .filter(
                command ->
                    arguments.length > 0
                        && command
                            .getClass()
                            .getAnnotation(Command.class)
                            .name()
                            .equals(arguments[0]))
            .toList();
    CommandLine commands = new CommandLine(new Main());
    (named.isEmpty() ? all : named).forEach(commands::addSubcommand);
    return commands;
  }

  private static int misused(ParameterException misuse, Terminal terminal) {
    CommandLine command = misuse.getCommandLine();
    if (command.getParent() == null
        && command.getParseResult() != null
        && command.getParseResult().originalArgs().isEmpty()) {
      command.usage(terminal.err());
      return BAD_INPUT;
    }
    String message = misuse.getMessage();
    if (misuse instanceof CommandLine.UnmatchedArgumentException unmatched) {
      String word = unmatched.getUnmatched().get(0);
      Set<String> names = new TreeSet<>(command.getCommandSpec().optionsMap().keySet());
      names.addAll(command.getSubcommands().keySet());
      String suggestion = Options.suggestion(word, names);
      message =
          (word.startsWith("-")
                  ? "unknown option ["
                  : command.getParent() == null ? "unknown command [" : "unexpected argument [")
              + word
              + "]"
              + (suggestion.isEmpty() ? "" : ":" + suggestion);
    }
    terminal
        .err()
        .println(
            "shardlab: "
                + ClusterUrl.withoutLogin(String.valueOf(message))
                + " (see "
                + command.getCommandSpec().qualifiedName()
                + " --help)");
    return BAD_INPUT;
  }

  private static int failed(Throwable failure, Terminal terminal) {
    if (failure instanceof InputException) {
      // A URL that was given where a file belongs is quoted as the file's name.
      String message = ClusterUrl.withoutLogin(String.valueOf(failure.getMessage()));
      terminal.err().println("shardlab: " + Words.printable(message));
      return BAD_INPUT;
    }
    if (failure instanceof EngineException refusal) {
      terminal.err().println("shardlab: " + Words.printable(InputException.reason(refusal)));
      return InputException.isCausedByInput(refusal) ? BAD_INPUT : CRASH;
    }
    if (failure instanceof UncheckedIOException) {
      terminal.err().println("shardlab: " + Words.printable(String.valueOf(failure.getMessage())));
    } else if (failure instanceof OutOfMemoryError || failure instanceof HeapFull) {
      terminal
          .err()
          .println(
              "shardlab: out of memory. Allow more with SHARDLAB_JAVA_OPTIONS=-Xmx8g, or load less.");
    } else {
      terminal.err().println("shardlab: this is a bug in Shardlab, not in your input:");
      failure.printStackTrace(terminal.err());
    }
    return CRASH;
  }
}
