package dev.epsnet.runtime.internal.table;

import static dev.epsnet.runtime.internal.table.CsvRowReader.SPACES;

import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.SetMultimap;
import com.google.common.io.CharSource;
import de.siegmar.fastcsv.reader.CsvParseException;
import dev.epsnet.api.error.BadInputException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds a CSV file's {@link CsvLayout} from its start, by trying each separator with each row as the header. */
final class CsvLayoutSearch {
    /** The header must end within this many bytes. */
    static final int START_BYTES = 1 << 22;

    private static final int ROWS_EXAMINED = 100;

    static final String WHERE_SOUGHT =
            "The header must lie within the first " + ROWS_EXAMINED + " rows and " + (START_BYTES >> 20) + " MB.";

    /** A file of one column has no separator. Semicolons come first, which leaves its decimal commas alone. */
    private static final List<Character> SEPARATORS = List.of(';', ',', '\t', '|', SPACES);

    /** A number, or several that a wrong separator has left in one cell. */
    private static final Pattern NUMBERS = Pattern.compile("[-+.]*\\d([-+.,;|\\seE\\d]|(?<=\\d)[dD](?=[-+]))*+");

    private static final Pattern COMMENT_MARK = Pattern.compile("^(#++\\s*+|%++(\\s++|$))");

    /** What lies under a row, from the worst sign that it is the header to the best. */
    private enum RowsBelow {
        NO_DATA,
        WORDS_THEN_DATA,
        DATA
    }

    /** @param names how many wanted columns it names or, if none are known, how many columns of numbers */
    private record HeaderCandidate(CsvLayout layout, long names, RowsBelow below) {}

    private static final Comparator<HeaderCandidate> MERIT = Comparator.comparingLong(HeaderCandidate::names)
            .thenComparing(HeaderCandidate::below)
            .thenComparing(candidate -> !candidate.layout.headerRow().hasCommentMark())
            .thenComparing(candidate -> candidate.layout.separator() != SPACES)
            .thenComparingLong(candidate -> -candidate.layout.headerRow().line())
            .thenComparingLong(candidate -> filled(candidate.layout.header()));

    private final ColumnSelection selection;
    private final Set<String> wanted;
    private final Map<Character, List<CsvRow>> rowsBySeparator = new LinkedHashMap<>();

    /** By line. NumPy writes a header as it is given, so its separator need not be that of the data. */
    private final SetMultimap<Long, List<String>> namesInComments = LinkedHashMultimap.create();

    private CsvLayoutSearch(CharSource start, boolean isWhole, ColumnSelection selection) throws IOException {
        this.selection = selection;
        this.wanted = selection.numbers().stream().map(ColumnFinder::folded).collect(Collectors.toSet());
        for (char separator : SEPARATORS) {
            List<CsvRow> rows = firstRows(start, isWhole, separator);
            rowsBySeparator.put(separator, rows);
            rows.stream()
                    .filter(CsvRow::hasCommentMark)
                    .forEach(row -> namesInComments.put(row.line(), withoutMark(row, separator)));
        }
    }

    /** The layout that names most of the wanted columns, which may not be all; or, if none are, that looks right. */
    static CsvLayout find(CharSource start, boolean isWhole, String name, ColumnSelection selection)
            throws IOException {
        HeaderCandidate best = new CsvLayoutSearch(start, isWhole, selection)
                .candidates().stream().max(MERIT).orElse(null);
        if (best == null || best.below == RowsBelow.NO_DATA || best.names == 0) {
            requireText(start.read(), name);
        }
        if (best == null || (best.names == 0 && selection.numbers().isEmpty())) {
            throw new BadInputException(name
                    + " needs a header row that names its columns, with rows of numbers below it. " + WHERE_SOUGHT);
        }
        return best.layout;
    }

    private static void requireText(String start, String name) {
        if (start.isBlank()) {
            throw new BadInputException(name + " is empty.");
        }
        String sample = start.substring(0, Math.min(start.length(), 1 << 12));
        long controls = sample.chars()
                .filter(character -> character < ' ' && !Character.isWhitespace(character))
                .count();
        if (25 * controls > sample.length()) {
            throw new BadInputException(
                    name + " is not CSV: it holds binary data, or UTF-16 text with no byte-order mark.");
        }
    }

    private List<HeaderCandidate> candidates() {
        List<HeaderCandidate> all = new ArrayList<>();
        rowsBySeparator.forEach((separator, rows) -> addCandidates(separator, rows, all));
        // Where another separator makes a table of a line, its spaces are part of the names.
        Set<Long> parted = all.stream()
                .filter(each -> each.layout.separator() != SPACES && each.below == RowsBelow.DATA)
                .filter(each -> each.names > 0 && filled(each.layout.header()) > 1)
                .map(each -> each.layout.headerRow().line())
                .collect(Collectors.toSet());
        all.removeIf(each -> each.layout.separator() == SPACES
                && parted.contains(each.layout.headerRow().line()));
        return all;
    }

    private void addCandidates(char separator, List<CsvRow> rows, List<HeaderCandidate> all) {
        // A header that is repeated further down must not hide the rows above it.
        Set<List<String>> seen = new HashSet<>();
        long widestData = 0;
        for (int index = 0; index < rows.size(); index++) {
            CsvRow row = rows.get(index);
            List<String> cells = row.trimmedCells();
            if (row.isSpacer() || !seen.add(cells)) {
                continue;
            }
            for (List<String> names : row.hasCommentMark() ? namesInComments.get(row.line()) : Set.of(cells)) {
                CsvLayout layout = new CsvLayout(separator, row, names, rows.subList(index + 1, rows.size()));
                all.add(judged(layout, widestData >= filled(names)));
            }
            if (!row.hasCommentMark() && looksLikeData(cells, separator)) {
                widestData = Math.max(widestData, filled(cells));
            }
        }
    }

    /** Spaces split a title too, and one of its words may be a number. */
    private static boolean looksLikeData(List<String> cells, char separator) {
        long numbers = cells.stream()
                .filter(NUMBERS.asMatchPredicate())
                .limit(cells.size() / 2 + 1)
                .count();
        return numbers > (separator == SPACES ? cells.size() / 2 : 0);
    }

    private HeaderCandidate judged(CsvLayout layout, boolean followsData) {
        List<CsvRow> rows = layout.firstRows()
                .filter(row -> !row.cells().stream().allMatch(NumberParser::isMissing))
                .limit(2)
                .toList();
        CsvRow top = rows.isEmpty() ? CsvRow.EMPTY : rows.get(0);
        boolean hasWords = rows.size() > 1 && !top.hasNumber();
        CsvRow data = hasWords ? rows.get(1) : top;
        boolean isDirect = !hasWords || UnitsRow.isEvident(top);
        RowsBelow below = !data.hasNumber() || !layout.fits(data)
                ? RowsBelow.NO_DATA
                : isDirect ? RowsBelow.DATA : RowsBelow.WORDS_THEN_DATA;
        if (!wanted.isEmpty()) {
            return new HeaderCandidate(layout, wantedNamed(layout.header()), below);
        }
        // A line of prose has words to spare, so it must match the data in width.
        boolean mayBeProse = layout.separator() == SPACES || layout.headerRow().hasCommentMark();
        boolean isPossible = !followsData && isDirect && (below == RowsBelow.DATA || !mayBeProse);
        return new HeaderCandidate(layout, isPossible ? numbersNamed(layout.header(), data) : 0, below);
    }

    private long wantedNamed(List<String> header) {
        return header.stream()
                .filter(cell -> wanted.contains(ColumnFinder.folded(cell)))
                .distinct()
                .limit(selection.numbers().size())
                .count();
    }

    /** How many of the cells are names with a number below. Pandas names columns 0, 1, 2. */
    private static long numbersNamed(List<String> header, CsvRow below) {
        List<String> named = header.stream().filter(cell -> !cell.isEmpty()).toList();
        boolean counts = named.size() > 1
                && IntStream.range(0, named.size()).allMatch(i -> named.get(i).equals(Integer.toString(i)));
        return IntStream.range(0, header.size())
                .filter(i -> !header.get(i).isEmpty()
                        && (counts || !NUMBERS.matcher(header.get(i)).matches()))
                .filter(i -> NumberParser.isValue(below.cell(i)))
                .count();
    }

    private static long filled(List<String> cells) {
        return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    /** The mark stays if it is a column's whole name, or part of one that the user gave. */
    private List<String> withoutMark(CsvRow row, char separator) {
        List<String> names = new ArrayList<>(row.trimmedCells());
        String first = COMMENT_MARK.matcher(row.first()).replaceFirst("");
        if (first.isEmpty() && separator == SPACES) {
            names.remove(0);
        } else if (!first.isEmpty() && !selection.mentions(row.first())) {
            names.set(0, first);
        }
        return names;
    }

    private static List<CsvRow> firstRows(CharSource start, boolean isWhole, char separator) throws IOException {
        List<CsvRow> rows = new ArrayList<>();
        CsvRowReader reader = new CsvRowReader(start.openStream(), separator, Integer.MAX_VALUE);
        try {
            while (rows.size() < ROWS_EXAMINED) {
                CsvRow row = reader.next();
                if (row == null) {
                    // The last row is cut, and is kept only for want of others.
                    return isWhole || rows.size() <= 2 ? rows : rows.subList(0, rows.size() - 1);
                }
                if (row.width() > 0) {
                    rows.add(row);
                }
            }
        } catch (CsvParseException unreadable) {
            // A wrong separator may make nonsense of the quotes. With the right one, the full reading reports it.
        }
        return rows;
    }
}
