package dev.epsnet.runtime.internal.io;

import dev.epsnet.api.error.BadInputException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.channels.ClosedByInterruptException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** Turns the failures of file operations into refusals that name the file and the cause. */
public final class FileErrors {
    private FileErrors() {}

    public static BadInputException reading(Object file, IOException failure) {
        return new BadInputException(
                "Cannot read " + file + ": " + cause(failure, "there is no such file") + ".", failure);
    }

    public static BadInputException writing(Object file, IOException failure) {
        return new BadInputException(
                "Cannot write " + file + ": " + cause(failure, "its folder does not exist") + ".", failure);
    }

    private static String cause(IOException failure, String ifMissing) {
        if (failure instanceof NoSuchFileException) {
            return ifMissing;
        }
        if (failure instanceof AccessDeniedException) {
            return "permission is denied";
        }
        if (failure instanceof ClosedByInterruptException) {
            return "the thread was interrupted";
        }
        if (failure instanceof EOFException) {
            return "it is cut short";
        }
        String reason = failure instanceof FileSystemException ofFile ? ofFile.getReason() : failure.getMessage();
        return Objects.requireNonNullElse(reason, failure.getClass().getSimpleName());
    }
}
