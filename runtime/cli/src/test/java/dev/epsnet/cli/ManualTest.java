package dev.epsnet.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the commands and the Java of the manual's first pages. A line that prints ends in a comment that says what. */
class ManualTest {
    private static final Path ROOT = Path.of("../..");
    private static final Pattern BLOCK = Pattern.compile("```(sh|java)\\R(.*?)```", Pattern.DOTALL);
    private static final Pattern WORD = Pattern.compile("'([^']*)'|\\S+");
    private static final Pattern PRINTED = Pattern.compile("System\\.out.*// (.*)");
    private static final Pattern LINK = Pattern.compile("]\\(([^)#:]+)[)#]");
    private static final String PROGRAM = """
            import ai.onnxruntime.*;
            import dev.epsnet.api.*;
            import dev.epsnet.runtime.*;
            import dev.epsnet.runtime.table.*;
            import java.nio.file.*;
            import java.util.*;
            import java.util.stream.*;
            public class Snippet {
                public static void run(Path folder, java.io.PrintStream out) throws Exception { %s }
            }
            """;

    @ParameterizedTest
    @CsvSource({
        "README.md, proved: no point",
        "docs/example-surrogate.md, of the true value",
        "docs/example-sensors.md, Dimension 2:",
        "docs/example-table.md, Dimension 2:"
    })
    void aPageRunsAsItSays(String page, String promised, @TempDir Path folder) throws Exception {
        List<MatchResult> blocks =
                BLOCK.matcher(Files.readString(ROOT.resolve(page))).results().toList();
        assertThat(blocks).extracting(block -> block.group(1)).contains("sh", "java");
        StringBuilder shown = new StringBuilder();
        for (MatchResult block : blocks) {
            if (block.group(1).equals("sh")) {
                block.group(2).lines().forEach(line -> shown.append(command(line, folder)));
            } else {
                assertThat(snippet(block.group(2), folder).lines())
                        .isNotEmpty()
                        .containsExactlyElementsOf(PRINTED.matcher(block.group(2))
                                .results()
                                .map(line -> line.group(1))
                                .toList());
            }
        }
        assertThat(shown).contains(promised);
    }

    @Test
    void theReadmeLeadsToEveryPageAndNoLinkIsBroken() throws IOException {
        Path readme = ROOT.resolve("README.md");
        try (Stream<Path> files = Files.list(ROOT.resolve("docs"))) {
            List<Path> pages =
                    files.filter(file -> file.toString().endsWith(".md")).toList();
            assertThat(links(readme)).containsAll(pages).allMatch(Files::exists);
            for (Path page : pages) {
                assertThat(links(page)).allMatch(Files::exists);
            }
        }
    }

    private static List<Path> links(Path page) throws IOException {
        String prose = BLOCK.matcher(Files.readString(page)).replaceAll("");
        return LINK.matcher(prose)
                .results()
                .map(link -> page.resolveSibling(link.group(1)))
                .toList();
    }

    private static String command(String line, Path folder) {
        assertThat(line).startsWith("./epsnet ");
        return CommandRun.of(WORD.matcher(line)
                        .results()
                        .skip(1)
                        .map(word -> word.group(1) != null ? word.group(1) : placed(word.group(), folder))
                        .toArray())
                .result();
    }

    private static String placed(String word, Path folder) {
        if (word.startsWith("examples/")) {
            return ROOT.resolve(word).toString();
        }
        return word.matches(".*\\.(epsnet|csv|html|onnx)")
                ? folder.resolve(word).toString()
                : word;
    }

    private static String snippet(String code, Path folder) throws Exception {
        String body = code.replace("Path.of(", "folder.resolve(")
                .replace("System.out.printf(", "out.printf(Locale.ROOT, ")
                .replace("System.out", "out");
        Path source = Files.writeString(folder.resolve("Snippet.java"), PROGRAM.formatted(body));
        ByteArrayOutputStream complaints = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, null, complaints, "-proc:none", source.toString());
        assertThat(status).as(complaints.toString(UTF_8)).isZero();
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, ManualTest.class.getClassLoader())) {
            loader.loadClass("Snippet")
                    .getMethod("run", Path.class, PrintStream.class)
                    .invoke(null, folder, new PrintStream(printed, true, UTF_8));
        }
        return printed.toString(UTF_8);
    }
}
