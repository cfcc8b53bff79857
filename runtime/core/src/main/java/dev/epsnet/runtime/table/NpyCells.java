package dev.epsnet.runtime.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Ints;
import com.google.common.primitives.UnsignedLong;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The rows of a NumPy {@code .npy} file of one or two dimensions. */
final class NpyCells implements Cells {
    static final byte[] MAGIC = "\u0093NUMPY".getBytes(ISO_8859_1);

    private static final Pattern TYPE = Pattern.compile("'descr':\\s*'([<>|])(f[48]|[iu][1248]|b1)'");
    private static final Pattern SHAPE = Pattern.compile("'shape':\\s*\\((\\d{1,18}),\\s*(\\d{0,9})\\)");
    private static final Pattern BY_COLUMNS = Pattern.compile("'fortran_order':\\s*True");

    private static final int MAX_DESCRIPTION_BYTES = 1 << 20;

    private final InputStream in;
    private final String name;
    private final String type;
    private final ByteOrder order;
    private final int size;
    private final long rows;
    private final List<String> header;

    /** An array that is stored column by column is read whole. Otherwise the only buffer holds the current row. */
    private final List<ByteBuffer> buffers = new ArrayList<>();

    private final boolean byColumns;
    private long row = -1;

    /** The columns are named x1, x2 and so on. If those will not do, and there are as many, they take the wanted names. */
    NpyCells(InputStream in, String name, List<String> wanted) throws IOException {
        this.in = in;
        this.name = name;
        boolean isFirstVersion = read(MAGIC.length + 2L).get(MAGIC.length) == 1;
        long length =
                isFirstVersion ? Short.toUnsignedInt(read(2).getShort()) : Integer.toUnsignedLong(read(4).getInt());
        if (length > MAX_DESCRIPTION_BYTES) {
            throw new BadInputException(name + " is damaged: it gives its header " + Wording.count(length) + " bytes.");
        }
        String description = new String(read(length).array(), ISO_8859_1);
        Matcher types = TYPE.matcher(description);
        Matcher shape = SHAPE.matcher(description);
        if (!types.find() || !shape.find()) {
            throw new BadInputException(
                    name + " must hold an array of one or two dimensions, of float32, float64, integers"
                            + " or booleans, but it holds " + Wording.quote(description.strip()) + ".");
        }
        this.order = types.group(1).equals(">") ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN;
        this.type = types.group(2);
        this.size = Integer.parseInt(type.substring(1));
        this.rows = Long.parseLong(shape.group(1));
        int width = shape.group(2).isEmpty() ? 1 : Integer.parseInt(shape.group(2));
        Layout.requireNarrow(width, name);
        List<String> numbered =
                IntStream.rangeClosed(1, width).mapToObj(column -> "x" + column).toList();
        this.header = wanted.size() == width && !Set.copyOf(numbered).containsAll(wanted) ? wanted : numbered;
        this.byColumns = BY_COLUMNS.matcher(description).find();
        for (int column = 0; byColumns && column < width; column++) {
            buffers.add(read(rows * size).order(order));
        }
    }

    private ByteBuffer read(long count) throws IOException {
        byte[] bytes = in.readNBytes(Ints.saturatedCast(count));
        if (bytes.length < count) {
            throw new BadInputException(name + " is cut short: it ends before its array does.");
        }
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }

    @Override
    public List<String> header() {
        return header;
    }

    @Override
    public boolean advance() throws IOException {
        if (row + 1 >= rows) {
            return false;
        }
        row++;
        if (!byColumns) {
            buffers.clear();
            buffers.add(read((long) size * header.size()).order(order));
        }
        return true;
    }

    @Override
    public double number(int column) {
        double value = cell(column).doubleValue();
        if (Double.isInfinite(value)) {
            throw new NumberFormatException(Numerals.NOT_A_NUMBER);
        }
        return value;
    }

    @Override
    public String text(int column) {
        return cell(column).toString();
    }

    private Number cell(int column) {
        ByteBuffer buffer = buffers.get(byColumns ? column : 0);
        int at = size * (byColumns ? (int) row : column);
        return switch (type) {
            case "f8" -> buffer.getDouble(at);
            case "f4" -> buffer.getFloat(at);
            case "i8" -> buffer.getLong(at);
            case "i4" -> buffer.getInt(at);
            case "i2" -> buffer.getShort(at);
            case "i1" -> buffer.get(at);
            case "u8" -> UnsignedLong.fromLongBits(buffer.getLong(at));
            case "u4" -> Integer.toUnsignedLong(buffer.getInt(at));
            case "u2" -> Short.toUnsignedInt(buffer.getShort(at));
            default -> Byte.toUnsignedInt(buffer.get(at));
        };
    }

    @Override
    public String place() {
        return "row " + (row + 1);
    }
}
