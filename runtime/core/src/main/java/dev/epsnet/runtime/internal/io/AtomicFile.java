package dev.epsnet.runtime.internal.io;

import static java.util.Objects.requireNonNull;

import dev.epsnet.api.spi.Exporter;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.util.Iterator;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;

/** Writes a file whole or not at all: the contents go to a neighbour, which then takes the file's place. */
public final class AtomicFile {
    private static final int BUFFER_BYTES = 1 << 16;

    private AtomicFile() {}

    /** Writes all of the files, or none. Each is written before the one around it takes its place. */
    public static void writeTogether(Map<Path, Exporter.Contents> files) {
        files.keySet().forEach(AtomicFile::requireWritable);
        writeNested(files.entrySet().iterator());
    }

    private static void writeNested(Iterator<Map.Entry<Path, Exporter.Contents>> files) {
        if (files.hasNext()) {
            Map.Entry<Path, Exporter.Contents> file = files.next();
            write(file.getKey(), out -> {
                file.getValue().writeTo(out);
                out.flush();
                writeNested(files);
            });
        }
    }

    public static void write(Path file, Exporter.Contents contents) {
        requireWritable(file);
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                // A device or a pipe cannot be replaced, and has no earlier contents to lose.
                try (OutputStream out = Files.newOutputStream(file)) {
                    contents.writeTo(out);
                }
            } else {
                replace(Files.exists(file) ? file.toRealPath() : file, contents);
            }
        } catch (IOException failure) {
            throw FileErrors.writing(file, failure);
        } catch (UncheckedIOException failure) {
            throw FileErrors.writing(file, requireNonNull(failure.getCause()));
        }
    }

    /** Refuses a place that plainly cannot be written, so that no long computation is lost to it. */
    public static void requireWritable(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || Files.isDirectory(file)) {
            throw FileErrors.writing(file, new IOException("it is a folder"));
        }
        if (!Files.isDirectory(folder)) {
            throw FileErrors.writing(file, new NoSuchFileException(folder.toString()));
        }
        try {
            // A file is replaced, which takes leave to write in the folder where it really is.
            boolean isAllowed = Files.exists(file)
                    ? Files.isWritable(file)
                            && (!Files.isRegularFile(file)
                                    || Files.isWritable(file.toRealPath().resolveSibling(".")))
                    : Files.isWritable(folder);
            if (!isAllowed) {
                throw new AccessDeniedException(file.toString());
            }
        } catch (IOException failure) {
            throw FileErrors.writing(file, failure);
        }
    }

    private static void replace(Path file, Exporter.Contents contents) throws IOException {
        Path partial = file.resolveSibling(
                ".epsnet-" + Long.toHexString(new SplittableRandom().nextLong() ^ System.nanoTime()) + ".part");
        Thread cleaner = cleanUpOnExit(partial);
        try {
            try (FileChannel channel =
                    FileChannel.open(partial, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
                keepPermissions(file, partial);
                OutputStream out = new BufferedOutputStream(Channels.newOutputStream(channel), BUFFER_BYTES);
                contents.writeTo(out);
                out.flush();
                channel.force(false);
            }
            Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            try {
                Files.deleteIfExists(partial);
            } finally {
                dismiss(cleaner);
            }
        }
    }

    /**
     * The JVM never forgets a file that it is to delete on exit, so it is told only once it is exiting. It deletes after
     * the program's own shutdown hooks, which may be waiting for this file.
     */
    private static Thread cleanUpOnExit(Path partial) {
        File file = partial.toFile();
        Thread cleaner = new Thread(file::deleteOnExit, "epsnet-cleaner");
        try {
            Runtime.getRuntime().addShutdownHook(cleaner);
        } catch (IllegalStateException exiting) {
            file.deleteOnExit();
        }
        return cleaner;
    }

    private static void dismiss(Thread cleaner) {
        try {
            Runtime.getRuntime().removeShutdownHook(cleaner);
        } catch (IllegalStateException exiting) {
            // The cleaner will find nothing to delete.
        }
    }

    /** A private file must stay private when it is written again. */
    private static void keepPermissions(Path file, Path partial) throws IOException {
        if (Files.exists(file)
                && file.getFileSystem().supportedFileAttributeViews().contains("posix")) {
            Set<PosixFilePermission> permissions = Files.getPosixFilePermissions(file);
            // Some mounts give all files the same, and refuse to be told any.
            if (!permissions.equals(Files.getPosixFilePermissions(partial))) {
                Files.setPosixFilePermissions(partial, permissions);
            }
        }
    }
}
