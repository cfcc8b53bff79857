package dev.epsnet.runtime.internal.table;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import java.nio.ByteOrder;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a {@code .npy} file says of its array.
 *
 * @param type the kind of an element and its size in bytes, such as {@code f8}
 */
record NpyHeader(String type, ByteOrder order, boolean byColumns, long rows, int width) {
    /** What Python's syntax leaves to the writer: comments, spacing, and the prefixes of strings. */
    private static final Pattern OPTIONAL = Pattern.compile("#.*|\\s|\\b[uUrR](?=['\"]\\w{5}|['\"][<>|=])");

    private static final Pattern TYPE = Pattern.compile("'descr':u?'([<>|=]?)([\\w?]+)'");
    private static final Pattern BY_COLUMNS = Pattern.compile("'fortran_order':(True|False)");

    /** Python 2 ends a long integer with L. */
    private static final Pattern SHAPE = Pattern.compile("'shape':\\((\\d{1,18})[lL]?,(?:(\\d{1,18})[lL]?,?)?\\)");

    private static final Pattern SIZED = Pattern.compile("f[248]|[iu][1248]|b1");

    /** NumPy's other names for those types, less the ones whose size depends on the machine. */
    private static final Map<String, String> ALIASES = Map.ofEntries(
            Map.entry("e", "f2"),
            Map.entry("half", "f2"),
            Map.entry("f", "f4"),
            Map.entry("single", "f4"),
            Map.entry("d", "f8"),
            Map.entry("double", "f8"),
            Map.entry("float", "f8"),
            Map.entry("b", "i1"),
            Map.entry("h", "i2"),
            Map.entry("i", "i4"),
            Map.entry("q", "i8"),
            Map.entry("B", "u1"),
            Map.entry("H", "u2"),
            Map.entry("I", "u4"),
            Map.entry("Q", "u8"),
            Map.entry("?", "b1"),
            Map.entry("bool", "b1"));

    private static final Pattern IN_BITS = Pattern.compile("(float|u?int)(8|16|32|64)");

    /** Reads the Python dictionary that heads the file. */
    static NpyHeader parse(String dictionary, String name) {
        String text = OPTIONAL.matcher(dictionary).replaceAll("").replace('"', '\'');
        Matcher type = TYPE.matcher(text);
        Matcher byColumns = BY_COLUMNS.matcher(text);
        Matcher shape = SHAPE.matcher(text);
        String sized = type.find() ? sized(type.group(2)) : "";
        if (!SIZED.matcher(sized).matches() || !byColumns.find() || !shape.find()) {
            throw new BadInputException(
                    name + " must hold an array of one or two dimensions, of float16, float32, float64, integers"
                            + " or booleans, but it holds " + Wording.quote(dictionary.strip()) + ".");
        }
        long width = shape.group(2) == null ? 1 : Long.parseLong(shape.group(2));
        TableCursor.requireNarrow(width, name);
        ByteOrder order = switch (type.group(1)) {
            case ">" -> ByteOrder.BIG_ENDIAN;
            case "<" -> ByteOrder.LITTLE_ENDIAN;
            default -> ByteOrder.nativeOrder();
        };
        return new NpyHeader(
                sized, order, byColumns.group(1).equals("True"), Long.parseLong(shape.group(1)), (int) width);
    }

    private static String sized(String type) {
        Matcher inBits = IN_BITS.matcher(type);
        return inBits.matches()
                ? type.substring(0, 1) + Integer.parseInt(inBits.group(2)) / Byte.SIZE
                : ALIASES.getOrDefault(type, type);
    }

    /** The bytes in an element. */
    int size() {
        return type.charAt(1) - '0';
    }
}
