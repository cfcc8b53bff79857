package dev.epsnet.runtime.table;

import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.OutOfReachException;
import dev.epsnet.api.error.Wording;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Where a file's header is and what separates its fields, as found from its start: the header is the first row that
 * names the wanted columns, so anything above it is passed over.
 *
 * @param headerIndex how many records come before the header
 * @param preview the records that follow the header in the part that was examined
 * @param followsData whether a record above it has as many cells and holds a number
 */
record Layout(char separator, int headerIndex, List<String> header, List<List<String>> preview, boolean followsData) {
    /** A file of one column has no separator. Semicolons come first, which leaves its decimal commas alone. */
    private static final List<Character> SEPARATORS = List.of(';', ',', '\t', '|');

    /** A number, or several that a wrong separator has left in one cell. */
    private static final Pattern NUMBERS = Pattern.compile("[-+.]*\\d[-+.,;|\\seE\\d]*");

    private static final int RECORDS_EXAMINED = 100;
    static final int MAX_FIELDS = 1 << 17;

    /** The header must end within this many bytes. */
    static final int START_BYTES = 1 << 22;

    static final String WHERE_SOUGHT =
            "The header must lie within the first " + RECORDS_EXAMINED + " rows and " + (START_BYTES >> 20) + " MB.";

    /** The layout that names most of the wanted columns, which may not be all; or, if none are, that looks right. */
    static Layout find(byte[] start, String name, Collection<String> wanted) {
        List<Layout> layouts = new ArrayList<>();
        for (char separator : SEPARATORS) {
            List<List<String>> records = firstRecords(start, separator);
            int widestData = 0;
            for (int index = 0; index < records.size(); index++) {
                List<String> record = records.get(index);
                layouts.add(new Layout(
                        separator,
                        index,
                        record,
                        records.subList(index + 1, records.size()),
                        widestData >= filled(record)));
                widestData = record.stream().anyMatch(NUMBERS.asMatchPredicate())
                        ? Math.max(widestData, filled(record))
                        : widestData;
            }
        }
        if (layouts.isEmpty()) {
            throw new BadInputException(name + " is empty.");
        }
        Set<String> names = Set.copyOf(wanted);
        ToLongFunction<Layout> fit = names.isEmpty()
                ? Layout::numbersNamed
                : layout -> layout.header.stream()
                        .filter(names::contains)
                        .distinct()
                        .count();
        Layout best = Collections.max(
                layouts,
                Comparator.comparingLong(fit)
                        .thenComparingInt(layout -> -layout.headerIndex)
                        .thenComparingInt(layout -> layout.header.size()));
        if (names.isEmpty() && best.numbersNamed() == 0) {
            throw new BadInputException(
                    name + " needs a header row that names its columns, with rows of numbers below it." + " "
                            + WHERE_SOUGHT);
        }
        requireNarrow(best.header.size(), name);
        return best;
    }

    static void requireNarrow(int columns, String name) {
        if (columns > MAX_FIELDS) {
            throw new OutOfReachException(
                    name + " has more than the limit of " + Wording.count(MAX_FIELDS) + " columns.");
        }
    }

    /** How many of its cells are names with a number below, if no data lies above. Pandas names columns 0, 1, 2. */
    private long numbersNamed() {
        if (followsData) {
            return 0;
        }
        List<String> below = rowBelow();
        List<String> named = header.stream().filter(cell -> !cell.isEmpty()).toList();
        boolean counts = named.size() > 1
                && IntStream.range(0, named.size()).allMatch(i -> named.get(i).equals(Integer.toString(i)));
        return IntStream.range(0, Math.min(header.size(), below.size()))
                .filter(i -> !header.get(i).isEmpty()
                        && (counts || !NUMBERS.matcher(header.get(i)).matches()))
                .filter(i -> Numerals.isNumber(below.get(i)))
                .count();
    }

    private static int filled(List<String> record) {
        return (int) record.stream().filter(cell -> !cell.isEmpty()).count();
    }

    private List<String> rowBelow() {
        return preview.stream().filter(row -> filled(row) > 0).findFirst().orElse(List.of());
    }

    private static List<List<String>> firstRecords(byte[] start, char separator) {
        List<List<String>> records = new ArrayList<>();
        try {
            Iterator<CsvRecord> all = open(new ByteArrayInputStream(start), separator, Integer.MAX_VALUE)
                    .iterator();
            while (records.size() < RECORDS_EXAMINED && all.hasNext()) {
                records.add(all.next().getFields().stream().map(Layout::trimmed).toList());
            }
        } catch (CsvParseException unreadable) {
            // A wrong separator may make nonsense of the quotes. With the right one, the full reading reports it.
        }
        return records;
    }

    static CsvReader<CsvRecord> open(InputStream in, char separator, int maxFields) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(true)
                .build(CsvRecordHandler.of(handler -> handler.maxFields(maxFields)), in);
    }

    static String trimmed(String cell) {
        return CharMatcher.whitespace().trimFrom(cell);
    }
}
