package dev.epsnet.runtime.table;

import com.google.common.base.CharMatcher;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Where a file's header is and what separates its fields, as found from its start: the header is the first row that
 * names the wanted columns, so anything above it is passed over.
 *
 * @param headerIndex how many records come before the header
 * @param preview the records that follow the header in the part that was examined
 */
record Layout(char separator, int headerIndex, List<String> header, List<List<String>> preview) {
    /** A file of one column has no separator. Semicolons come first, which leaves its decimal commas alone. */
    private static final List<Character> SEPARATORS = List.of(';', ',', '\t', '|');

    private static final int RECORDS_EXAMINED = 100;
    private static final int MAX_FIELDS = 1 << 17;

    /** The layout that names most of the wanted columns, which may not be all. */
    static Optional<Layout> find(byte[] start, Collection<String> wanted) {
        List<Layout> layouts = new ArrayList<>();
        for (char separator : SEPARATORS) {
            List<List<String>> records = firstRecords(start, separator);
            for (int index = 0; index < records.size(); index++) {
                layouts.add(
                        new Layout(separator, index, records.get(index), records.subList(index + 1, records.size())));
            }
        }
        Set<String> names = Set.copyOf(wanted);
        return layouts.stream()
                .max(Comparator.<Layout>comparingLong(layout -> layout.header.stream()
                                .filter(names::contains)
                                .distinct()
                                .count())
                        .thenComparingInt(layout -> -layout.headerIndex)
                        .thenComparingInt(layout -> layout.header.size()));
    }

    private static List<List<String>> firstRecords(byte[] start, char separator) {
        List<List<String>> records = new ArrayList<>();
        try {
            Iterator<CsvRecord> all =
                    open(new ByteArrayInputStream(start), separator).iterator();
            while (records.size() < RECORDS_EXAMINED && all.hasNext()) {
                records.add(all.next().getFields().stream().map(Layout::trimmed).toList());
            }
        } catch (CsvParseException unreadable) {
            // A wrong separator may make nonsense of the quotes. With the right one, the full reading reports it.
        }
        return records;
    }

    static CsvReader<CsvRecord> open(InputStream in, char separator) {
        return CsvReader.builder()
                .fieldSeparator(separator)
                .detectBomHeader(true)
                .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                .allowUnclosedQuote(false)
                .trimWhitespacesAroundQuotes(true)
                .build(CsvRecordHandler.of(handler -> handler.maxFields(MAX_FIELDS)), in);
    }

    static String trimmed(String cell) {
        return CharMatcher.whitespace().trimFrom(cell);
    }
}
