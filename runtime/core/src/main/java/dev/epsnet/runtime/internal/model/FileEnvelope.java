package dev.epsnet.runtime.internal.model;

import static java.nio.charset.StandardCharsets.US_ASCII;

import com.google.common.primitives.Bytes;
import dev.epsnet.api.error.BadInputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.HexFormat;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/**
 * The outside of a model file: a line of text, the metadata, and the arrays. The line has its own checksum, so that a
 * file cut short, a changed byte and a newer format can always be told apart. Its form is the same in every format.
 */
record FileEnvelope(byte[] metadata, byte[] arrays) {
    static final int FORMAT = 2;

    private static final String MAGIC = "epsnet model";
    private static final String CLAIMS = MAGIC + ", format %04d, metadata %012d, arrays %012d, crc32c %08x";
    private static final Pattern LINE = Pattern.compile("(" + MAGIC
            + ", format (\\d{4}), metadata (\\d{12}), arrays (\\d{12}), crc32c (\\p{XDigit}{8})) (\\p{XDigit}{8})\n");
    private static final int LINE_BYTES = new FileEnvelope(new byte[0], new byte[0]).line().length;
    private static final long MAX_BYTES = Integer.MAX_VALUE - 16;

    void writeTo(OutputStream out) throws IOException {
        out.write(line());
        out.write(metadata);
        out.write(arrays);
    }

    byte[] toBytes() {
        return Bytes.concat(line(), metadata, arrays);
    }

    private byte[] line() {
        String claims =
                String.format(Locale.ROOT, CLAIMS, FORMAT, metadata.length, arrays.length, checksum(metadata, arrays));
        return (claims + " " + hex(checksum(claims.getBytes(US_ASCII))) + "\n").getBytes(US_ASCII);
    }

    /** Reads and checks a file. {@code name} is for messages. */
    static FileEnvelope read(InputStream in, String name) throws IOException {
        String line = new String(in.readNBytes(LINE_BYTES), US_ASCII);
        if (line.length() < LINE_BYTES && (line.startsWith(MAGIC) || MAGIC.startsWith(line))) {
            throw cutShort(name);
        }
        if (!line.startsWith(MAGIC) && !line.contains(", crc32c ")) {
            throw new BadInputException(
                    name + " is not an epsnet model file. 'epsnet build' makes one from a problem file.");
        }
        Matcher parts = LINE.matcher(line);
        if (!parts.matches()
                || !parts.group(6).equals(hex(checksum(parts.group(1).getBytes(US_ASCII))))) {
            throw damaged(name, "its first line has been changed");
        }
        if (Integer.parseInt(parts.group(2)) > FORMAT) {
            throw new BadInputException(
                    name + " was written by a newer release of epsnet, in format " + Integer.parseInt(parts.group(2))
                            + ". This release reads up to format " + FORMAT + ": upgrade it.");
        }
        FileEnvelope envelope = new FileEnvelope(section(in, parts.group(3), name), section(in, parts.group(4), name));
        if (in.read() >= 0 || !parts.group(5).equals(hex(checksum(envelope.metadata, envelope.arrays)))) {
            throw damaged(name, "its contents have been changed, and no longer match their checksum");
        }
        return envelope;
    }

    private static byte[] section(InputStream in, String statedLength, String name) throws IOException {
        long length = Long.parseLong(statedLength);
        byte[] bytes = in.readNBytes((int) Math.min(length, MAX_BYTES));
        if (bytes.length < length) {
            throw cutShort(name);
        }
        return bytes;
    }

    private static BadInputException cutShort(String name) {
        return new BadInputException(
                name + " is cut short: the end of the model is missing. Copy it again, or build it again.");
    }

    static BadInputException damaged(String name, String how) {
        return new BadInputException(name + " is damaged: " + how + ". Copy it again, or build it again.");
    }

    private static int checksum(byte[]... sections) {
        CRC32C checksum = new CRC32C();
        for (byte[] section : sections) {
            checksum.update(section);
        }
        return (int) checksum.getValue();
    }

    private static String hex(int checksum) {
        return HexFormat.of().toHexDigits(checksum);
    }
}
