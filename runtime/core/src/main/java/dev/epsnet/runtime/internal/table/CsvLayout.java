package dev.epsnet.runtime.internal.table;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One way to read a CSV file: what separates its cells, and which row is its header. */
final class CsvLayout {
    /** A mark that stands apart starts a comment. One that touches its text may start a label, such as #12. */
    private static final Pattern SPACED_MARK = Pattern.compile("[#%]+\\s");

    private final char separator;
    private final CsvRow headerRow;
    private final List<CsvRow> preview;
    private final List<String> header;
    private final boolean startsWithNumbers;

    /**
     * @param names those that the header row gives
     * @param preview the rows that follow it in the part of the file that was examined
     */
    CsvLayout(char separator, CsvRow headerRow, List<String> names, List<CsvRow> preview) {
        this.separator = separator;
        this.headerRow = headerRow;
        this.preview = preview;
        List<CsvRow> data = preview.stream()
                .filter(row -> !row.isSpacer() && !row.hasCommentMark())
                .toList();
        this.header = hasRowNames(data, names.size())
                ? Stream.concat(Stream.of(""), names.stream()).toList()
                : names;
        this.startsWithNumbers = data.stream().limit(2).anyMatch(row -> NumberParser.isValue(row.first()));
    }

    char separator() {
        return separator;
    }

    CsvRow headerRow() {
        return headerRow;
    }

    /** A name for each column. That of the row names, if there are any, is empty. */
    List<String> header() {
        return header;
    }

    /** The first rows under the header, less spacers and comments. */
    Stream<CsvRow> firstRows() {
        return preview.stream().filter(row -> !row.isSpacer() && !isComment(row));
    }

    /** A row of another width has probably slipped against the header, though empty cells at its end do no harm. */
    boolean fits(CsvRow row) {
        return row.width() >= header.size()
                ? row.isBlankFrom(header.size())
                : header.subList(row.width(), header.size()).stream().allMatch(String::isEmpty);
    }

    boolean isComment(CsvRow row) {
        return row.hasCommentMark() && !isLabelledData(row);
    }

    private boolean isLabelledData(CsvRow row) {
        return !startsWithNumbers
                && !SPACED_MARK.matcher(row.first()).lookingAt()
                && !(separator == CsvRowReader.SPACES && row.first().length() == 1)
                && fits(row)
                && row.cells().stream()
                        .skip(1)
                        .anyMatch(cell -> NumberParser.isValue(cell) || NumberParser.isMissing(cell));
    }

    /**
     * Whether each row starts with a name of its own that has no heading, as R's write.table has it. Bare numbers must
     * count the rows, since otherwise it may be any other column that lacks its heading.
     */
    private static boolean hasRowNames(List<CsvRow> rows, int headings) {
        return rows.stream().allMatch(row -> row.width() == headings + 1)
                && rows.stream().anyMatch(row -> !row.isBlankFrom(headings))
                && rows.stream().map(CsvRow::first).distinct().count() == rows.size()
                && (rows.stream().allMatch(CsvLayout::startsWithName) || areCounted(rows, 0) || areCounted(rows, 1));
    }

    private static boolean startsWithName(CsvRow row) {
        return (row.startsQuoted() && row.quotedCells() < row.width()) || !NumberParser.isValue(row.first());
    }

    private static boolean areCounted(List<CsvRow> rows, int from) {
        return rows.size() > 1
                && IntStream.range(0, rows.size())
                        .allMatch(i -> rows.get(i).first().equals(Integer.toString(from + i)));
    }
}
