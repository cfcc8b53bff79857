package dev.epsnet.runtime.internal.table;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.epsnet.api.error.BadInputException;
import java.util.List;
import java.util.regex.Pattern;

/** A format that tables are kept in and that is not read, known by how its files start. */
record ForeignFormat(Pattern signature, String description, String advice) {
    private static final int BYTES_EXAMINED = 1 << 13;
    private static final String SAVE = "Save the table as CSV or .npy.";
    private static final String UNPACK = "Unpack it first: only gzip is read as it is.";
    private static final String ZIP = "PK\\x03\\x04";

    /** A signature that could be a column's name includes the byte after it. */
    private static final List<ForeignFormat> KNOWN = List.of(
            of("PAR[1E][\\x00-\\x08\\x0e-\\x1f]", "a Parquet file", SAVE),
            of(ZIP + ".{26}[^\\x00]{1,255}\\.npy", "a NumPy .npz archive", "Save one of its arrays with numpy.save."),
            of(ZIP + ".*opendocument\\.spreadsheet", "an OpenDocument spreadsheet (.ods)", SAVE),
            of(ZIP + ".*(xl/(workbook|worksheets|_rels)|\\[Content_Types]\\.xml)", "an Excel workbook (.xlsx)", SAVE),
            of(ZIP, "a ZIP archive", UNPACK),
            of("\\xd0\\xcf\\x11\\xe0", "an Excel workbook (.xls) or another Office file", SAVE),
            of("ARROW1\\x00|FEA1\\x00", "an Arrow (Feather) file", SAVE),
            of("ORC[\\x00-\\x08\\x0e-\\x1f]|ORC\\n.{0,2}\\x00", "an ORC file", SAVE),
            of("Obj\\x01", "an Avro file", SAVE),
            of("MATLAB \\d\\.\\d MAT-file", "a MATLAB .mat file", SAVE),
            of("\\x89HDF", "an HDF5 file", SAVE),
            of("CDF[\\x01\\x02\\x05]", "a NetCDF file", SAVE),
            of("SQLite format 3\\x00", "an SQLite database", SAVE),
            of("\\x80[\\x02-\\x05]", "a Python pickle", SAVE),
            of("(RDX\\d\\n)?X\\n\\x00\\x00\\x00[\\x02\\x03]", "an R data file (.rds or .RData)", SAVE),
            of("<stata_dta>", "a Stata file", SAVE),
            of("\\$FL[23]@", "an SPSS file", SAVE),
            of("%PDF-\\d", "a PDF document", SAVE),
            of("(?i)\\s*<(\\?xml|!doctype html|html[ >])", "an XML or HTML document", SAVE),
            of("\\s*+(\\[\\s*+)?\\{\\s*+\"[^\"]*+\"\\s*+:", "a JSON file", SAVE),
            of("BZh\\d1AY&SY", "compressed with bzip2", UNPACK),
            of("\\xfd7zXZ", "compressed with xz", UNPACK),
            of("\\x28\\xb5\\x2f\\xfd", "compressed with Zstandard", UNPACK),
            of("7z\\xbc\\xaf", "a 7-Zip archive", UNPACK),
            of(".{256}\\x00ustar", "a tar archive", UNPACK));

    private static ForeignFormat of(String signature, String description, String advice) {
        return new ForeignFormat(Pattern.compile(signature, Pattern.DOTALL), description, advice);
    }

    /** Refuses a file that starts as one of these formats does. */
    static void refuseAny(byte[] start, String name) {
        String bytes = new String(start, 0, Math.min(start.length, BYTES_EXAMINED), ISO_8859_1);
        for (ForeignFormat format : KNOWN) {
            if (format.signature.matcher(bytes).lookingAt()) {
                throw new BadInputException(name + " is " + format.description + ", not CSV. " + format.advice);
            }
        }
    }
}
