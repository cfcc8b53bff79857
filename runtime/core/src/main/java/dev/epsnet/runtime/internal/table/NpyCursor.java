package dev.epsnet.runtime.internal.table;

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
import java.util.stream.IntStream;

/** The rows of a NumPy {@code .npy} file of one or two dimensions. */
final class NpyCursor implements TableCursor {
    static final byte[] MAGIC = "\u0093NUMPY".getBytes(ISO_8859_1);

    private static final int MAX_DESCRIPTION_BYTES = 1 << 20;

    private final InputStream in;
    private final String name;
    private final NpyHeader array;
    private final List<String> header;

    /** An array that is stored column by column is read whole. Otherwise the only buffer holds the current row. */
    private final List<ByteBuffer> buffers = new ArrayList<>();

    private long row = -1;

    /** The columns are named x1, x2 and so on. If those will not do, and there are as many, they take the wanted names. */
    NpyCursor(InputStream in, String name, List<String> wanted) throws IOException {
        this.in = in;
        this.name = name;
        boolean isFirstVersion = read(MAGIC.length + 2L).get(MAGIC.length) == 1;
        long length =
                isFirstVersion ? Short.toUnsignedInt(read(2).getShort()) : Integer.toUnsignedLong(read(4).getInt());
        if (length > MAX_DESCRIPTION_BYTES) {
            throw new BadInputException(name + " is damaged: it gives its header " + Wording.count(length) + " bytes.");
        }
        this.array = NpyHeader.parse(new String(read(length).array(), ISO_8859_1), name);
        int width = array.width();
        List<String> numbered =
                IntStream.rangeClosed(1, width).mapToObj(column -> "x" + column).toList();
        this.header = wanted.size() == width && !Set.copyOf(numbered).containsAll(wanted) ? wanted : numbered;
        for (int column = 0; array.byColumns() && column < width; column++) {
            buffers.add(read(array.rows() * array.size()).order(array.order()));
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
        if (row + 1 >= array.rows()) {
            return false;
        }
        row++;
        if (!array.byColumns()) {
            buffers.clear();
            buffers.add(read((long) array.size() * header.size()).order(array.order()));
        }
        return true;
    }

    @Override
    public double number(int column) {
        double value = cell(column).doubleValue();
        if (Double.isInfinite(value)) {
            throw new UnreadableCellException(text(column), NumberParser.NOT_A_NUMBER);
        }
        return value;
    }

    @Override
    public String text(int column) {
        return cell(column).toString();
    }

    private Number cell(int column) {
        ByteBuffer buffer = buffers.get(array.byColumns() ? column : 0);
        int at = array.size() * (array.byColumns() ? (int) row : column);
        return switch (array.type()) {
            case "f8" -> buffer.getDouble(at);
            case "f4" -> buffer.getFloat(at);
            case "f2" -> halfPrecision(buffer.getShort(at));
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

    /** A sign, five bits of exponent and ten of fraction. */
    private static float halfPrecision(short bits) {
        int exponent = (bits >> 10) & 0x1f;
        int fraction = bits & 0x3ff;
        float size = switch (exponent) {
            case 0 -> Math.scalb((float) fraction, -24);
            case 0x1f -> fraction == 0 ? Float.POSITIVE_INFINITY : Float.NaN;
            default -> Math.scalb((float) (0x400 + fraction), exponent - 25);
        };
        return bits < 0 ? -size : size;
    }

    @Override
    public String place() {
        return "row " + (row + 1);
    }
}
