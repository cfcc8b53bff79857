package dev.epsnet.cli;

import com.google.common.base.Throwables;
import dev.epsnet.api.error.EpsnetException;
import dev.epsnet.api.error.OutOfReachException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code epsnet} command. */
@Command(
        name = "epsnet",
        description =
                "Turns a function on a manifold into a ReLU network that is within a tolerance everywhere, with a proof and no training.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.VersionProvider.class,
        synopsisSubcommandLabel = "COMMAND",
        footer = {
            "%nTo begin:",
            "  epsnet build --target 'sin(3*x)' --box x=0:1 --epsilon 1e-6 -o sine.epsnet",
            "  epsnet fit train.csv --target y -o model.epsnet",
            "%nExit status: 0 done; 2 bad input; 3 valid input that cannot be met."
        })
public final class Main {
    static final int BAD_INPUT = 2;
    static final int OUT_OF_REACH = 3;
    private static final int DEFECT = 1;

    private static final List<Class<?>> COMMANDS = List.of(
            BuildCommand.class,
            FitCommand.class,
            PredictCommand.class,
            InspectCommand.class,
            VerifyCommand.class,
            ExportCommand.class,
            DimensionCommand.class,
            SampleCommand.class,
            ReportCommand.class,
            StudyCommand.class,
            PluginsCommand.class,
            CommandLine.HelpCommand.class);

    private Main() {}

    public static void main(String[] arguments) {
        System.exit(run(Terminal.standard(), arguments));
    }

    /** Runs one command, and returns its exit status. */
    static int run(Terminal terminal, String... arguments) {
        CommandLine commandLine = withCommandsFor(arguments)
                .setErr(terminal.messages())
                .setExpandAtFiles(false)
                .setParameterExceptionHandler((mistake, given) -> {
                    terminal.error(mistake.getMessage());
                    CommandLine.UnmatchedArgumentException.printSuggestions(mistake, terminal.messages());
                    terminal.note(
                            "See '" + mistake.getCommandLine().getCommandSpec().qualifiedName() + " --help'.");
                    return BAD_INPUT;
                })
                .setExecutionStrategy(parsed -> execute(parsed, terminal));
        return commandLine.execute(arguments);
    }

    /** Reading a command's options takes time, so only the one that is named is read, unless all may have to be listed. */
    private static CommandLine withCommandsFor(String... arguments) {
        List<Class<?>> named = COMMANDS.stream()
                .filter(command -> arguments.length > 0
                        && Subcommand.class.isAssignableFrom(command)
                        && command.getAnnotation(Command.class).name().equals(arguments[0]))
                .toList();
        CommandLine commandLine = new CommandLine(new Main());
        (named.isEmpty() ? COMMANDS : named).forEach(commandLine::addSubcommand);
        return commandLine;
    }

    private static int execute(CommandLine.ParseResult parsed, Terminal terminal) {
        try {
            return obey(parsed, terminal);
        } catch (EpsnetException refusal) {
            terminal.error(refusal.getMessage());
            return refusal instanceof OutOfReachException ? OUT_OF_REACH : BAD_INPUT;
        } catch (OutOfMemoryError exhausted) {
            terminal.error("This needs more memory than Java has. Raise the limit, as in JAVA_OPTS=-Xmx8g.");
            return OUT_OF_REACH;
        } catch (RuntimeException | Error defect) {
            terminal.error("This is a defect in epsnet or in a plugin: " + defect
                    + ". JAVA_OPTS=-Depsnet.trace=true shows where.");
            if (Boolean.getBoolean("epsnet.trace")) {
                terminal.note(Throwables.getStackTraceAsString(defect).stripTrailing());
            }
            return DEFECT;
        }
    }

    private static int obey(CommandLine.ParseResult parsed, Terminal terminal) {
        CommandLine commandLine = parsed.commandSpec().commandLine();
        StringWriter help = new StringWriter();
        commandLine.setOut(new PrintWriter(help));
        Integer helped = CommandLine.executeHelpRequest(parsed);
        if (helped != null) {
            terminal.printStyled(help.toString());
            return helped;
        }
        if (!parsed.hasSubcommand()) {
            commandLine.usage(terminal.messages());
            return BAD_INPUT;
        }
        ((Subcommand) parsed.subcommand().commandSpec().userObject()).execute(terminal);
        return 0;
    }

    static final class VersionProvider implements CommandLine.IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"epsnet " + Main.class.getPackage().getImplementationVersion()};
        }
    }
}
