package dev.epsnet.runtime.internal.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.jr.ob.JSON;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.spec.Spec;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads and writes JSON. It accepts what people type: comments, trailing commas, and numbers such as {@code .5}. */
public final class Json {
    /** The most bytes in a JSON file. */
    public static final int MAX_BYTES = 16 << 20;

    /** Values, names and brackets. Each costs far more memory than its text. */
    private static final int MAX_TOKENS = 2_000_000;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .enable(
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA,
                    JsonReadFeature.ALLOW_LEADING_DECIMAL_POINT_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_TRAILING_DECIMAL_POINT_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_LEADING_PLUS_SIGN_FOR_NUMBERS,
                    JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Spec.MAX_NESTING)
                    .maxTokenCount(MAX_TOKENS)
                    .build())
            .build();

    private static final JSON MAPPER = JSON.builder(FACTORY)
            .enable(JSON.Feature.PRETTY_PRINT_OUTPUT, JSON.Feature.USE_BIG_DECIMAL_FOR_FLOATS)
            .build();

    private Json() {}

    public static Spec read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_BYTES + 1);
            if (bytes.length > MAX_BYTES) {
                throw new OutOfReachException(file + " is larger than the limit of " + (MAX_BYTES >> 20) + " MB.");
            }
            return parse(bytes, file.toString());
        } catch (IOException failure) {
            throw FileErrors.reading(file, failure);
        }
    }

    /** The one value in the bytes. {@code source} names them in messages. */
    public static Spec parse(byte[] bytes, String source) {
        try (JsonParser parser = FACTORY.createParser(bytes)) {
            Object tree = parser.nextToken() == null ? null : MAPPER.anyFrom(parser);
            if (tree == null) {
                throw new BadInputException(source + " is empty.");
            }
            if (parser.nextToken() != null) {
                throw new BadInputException(
                        place(source, parser.currentTokenLocation()) + ": more follows the end of the JSON.");
            }
            return Spec.of(tree);
        } catch (StreamConstraintsException tooLarge) {
            throw new OutOfReachException(source + " passes a limit: " + reason(tooLarge) + ".", tooLarge);
        } catch (JsonProcessingException malformed) {
            throw new BadInputException(
                    place(source, malformed.getLocation()) + " is not valid JSON: " + reason(malformed) + ".",
                    malformed);
        } catch (IOException failure) {
            throw FileErrors.reading(source, failure);
        }
    }

    /** A tree of maps, lists, text, numbers and booleans, indented for people to read. */
    public static String format(Object tree) {
        try {
            return MAPPER.asString(tree);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }

    private static String place(String source, @Nullable JsonLocation location) {
        return location == null
                ? source
                : source + ", line " + location.getLineNr() + ", column " + location.getColumnNr();
    }

    /** The parser's words, less its remarks about its own settings. */
    private static String reason(JsonProcessingException failure) {
        return failure.getOriginalMessage()
                .replaceAll(", from `[^`]*`", "")
                .replaceAll("(?s)( \\((start marker|for \\w+ starting)|: enable `).*", "");
    }
}
