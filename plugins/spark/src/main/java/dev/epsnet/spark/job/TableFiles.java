package dev.epsnet.spark.job;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.runtime.internal.io.FileErrors;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** The files that a name or a pattern stands for, at any depth, less those that are empty or are bookkeeping. */
final class TableFiles {
    private final List<Path> roots = new ArrayList<>();

    /** Those in a folder such as {@code year=2026}, below a root. */
    private final List<DataFile> partitioned = new ArrayList<>();

    private final List<DataFile> plain = new ArrayList<>();

    private TableFiles() {}

    static TableFiles at(String path, Configuration hadoop) {
        TableFiles found = new TableFiles();
        try {
            Path pattern = new Path(path);
            FileSystem system = pattern.getFileSystem(hadoop);
            FileStatus[] matches = system.globStatus(pattern);
            if (matches == null || matches.length == 0) {
                throw new NoSuchFileException(path);
            }
            List<String> spelledOut = names(system.makeQualified(pattern)).toList();
            for (FileStatus match : matches) {
                if (names(match.getPath()).filter(TableFiles::isBookkeeping).allMatch(spelledOut::contains)) {
                    found.roots.add(match.getPath());
                    found.gather(system, match, false);
                }
            }
        } catch (IOException failure) {
            throw FileErrors.reading(path, failure);
        }
        if (found.partitioned.isEmpty() && found.plain.isEmpty()) {
            throw new BadInputException(path + " is empty.");
        }
        return found;
    }

    /** In the order of their names. */
    List<DataFile> all() {
        return Stream.concat(partitioned.stream(), plain.stream())
                .sorted(Comparator.comparing(DataFile::name))
                .toList();
    }

    /** Just these files. Left to itself, Spark passes over other subfolders than partitions, and files beside those. */
    Dataset<Row> asParquet(SparkSession spark) {
        if (!partitioned.isEmpty() && !plain.isEmpty()) {
            throw new BadInputException(partitioned.get(0).name() + " takes a column from its folder's name, and "
                    + plain.get(0).name() + " does not. Move one of them.");
        }
        // Spark takes each name for a pattern.
        String[] names = roots.stream()
                .map(root -> root.toString().replaceAll("[\\\\*?\\[\\]{}]", "\\\\$0"))
                .toArray(String[]::new);
        return spark.read().option("recursiveFileLookup", partitioned.isEmpty()).parquet(names);
    }

    private void gather(FileSystem system, FileStatus entry, boolean isInPartition) throws IOException {
        if (entry.isDirectory()) {
            for (FileStatus child : system.listStatus(entry.getPath())) {
                String name = child.getPath().getName();
                if (!isBookkeeping(name)) {
                    gather(system, child, isInPartition || (child.isDirectory() && name.contains("=")));
                }
            }
        } else if (entry.getLen() > 0) {
            (isInPartition ? partitioned : plain).add(new DataFile(entry));
        }
    }

    private static Stream<String> names(Path path) {
        return Stream.iterate(path, Objects::nonNull, Path::getParent).map(Path::getName);
    }

    /** By Spark's own rule. */
    private static boolean isBookkeeping(String name) {
        return name.startsWith(".") || (name.startsWith("_") && !name.contains("=")) || name.endsWith("._COPYING_");
    }
}
