package dev.epsnet.runtime.internal.io;

import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes text that users may have written safe to print. */
public final class TerminalText {
    /** Control characters, other than tabs and the ends of lines, and those that reorder the text after them. */
    private static final Pattern COMMAND =
            Pattern.compile("(?!\\r\\n)[\\p{Cc}\\x{202a}-\\x{202e}\\x{2066}-\\x{2069}&&[^\\t\\n]]");

    private TerminalText() {}

    /** Spells out what a terminal would obey. The escapes are those of JSON, so JSON keeps its meaning. */
    public static String escape(String text) {
        return COMMAND.matcher(text)
                .replaceAll(found -> Matcher.quoteReplacement(
                        "\\u" + HexFormat.of().toHexDigits(found.group().charAt(0))));
    }
}
