package dev.epsnet.spark.rows;

import dev.epsnet.api.error.Wording;
import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.apache.spark.ml.attribute.AttributeGroup;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/**
 * A column whose cells each hold a number, or a vector or an array of them.
 *
 * @param parts the name of each number in a cell
 */
public record NumberColumn(String name, List<String> parts) implements Serializable {
    public NumberColumn {
        parts = List.copyOf(parts);
    }

    public static boolean isNumber(DataType type) {
        return type instanceof NumericType || type instanceof BooleanType;
    }

    public static boolean isList(DataType type) {
        return type.equals(SQLDataTypes.VectorType())
                || (type instanceof ArrayType array && isNumber(array.elementType()));
    }

    /** The length that a column of vectors declares, if it does. */
    public static Optional<Integer> declaredLength(StructField field) {
        return attributes(field).map(AttributeGroup::size).filter(size -> size >= 0);
    }

    /** The names that a column of vectors declares for its numbers, if each has one of its own. */
    public static Optional<List<String>> declaredNames(StructField field) {
        return attributes(field)
                .filter(group -> group.attributes().isDefined())
                .map(group -> Arrays.stream(group.attributes().get())
                        .filter(attribute -> attribute.name().isDefined())
                        .map(attribute -> attribute.name().get())
                        .distinct()
                        .toList())
                .filter(names -> declaredLength(field).equals(Optional.of(names.size())));
    }

    private static Optional<AttributeGroup> attributes(StructField field) {
        return field.dataType().equals(SQLDataTypes.VectorType())
                ? Optional.of(AttributeGroup.fromStructField(field))
                : Optional.empty();
    }

    static int length(Object cell) {
        if (cell instanceof Vector vector) {
            return vector.size();
        }
        return cell instanceof Seq<?> items ? items.size() : 1;
    }

    /** Copies a cell's numbers to a place in a row, or else says what is wrong with it. */
    public Optional<String> read(@Nullable Object cell, double[] row, int from) {
        if (cell == null) {
            return Optional.of(Wording.quote(name) + " is null");
        }
        if (length(cell) != parts.size()) {
            return Optional.of(Wording.quote(name) + " has " + Wording.count(length(cell), "value", "values")
                    + ", and not " + Wording.count(parts.size()));
        }
        if (cell instanceof Vector vector) {
            System.arraycopy(vector.toArray(), 0, row, from, parts.size());
        } else if (cell instanceof Seq<?> items) {
            int place = from;
            for (Object item : CollectionConverters.asJava(items)) {
                row[place++] = number(item);
            }
        } else {
            row[from] = number(cell);
        }
        for (int part = 0; part < parts.size(); part++) {
            double value = row[from + part];
            if (!Double.isFinite(value)) {
                return Optional.of(
                        Wording.quote(parts.get(part)) + (Double.isNaN(value) ? " is NaN or null" : " is infinite"));
            }
        }
        return Optional.empty();
    }

    private static double number(@Nullable Object item) {
        if (item instanceof Boolean truth) {
            return truth ? 1 : 0;
        }
        return item instanceof Number number ? number.doubleValue() : Double.NaN;
    }
}
