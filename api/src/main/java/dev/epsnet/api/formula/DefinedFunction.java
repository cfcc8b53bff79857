package dev.epsnet.api.formula;

import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.error.Wording;
import java.util.Arrays;
import java.util.List;
import java.util.Set;

/** A user's function: a definition whose key is written like {@code N(z)}. */
record DefinedFunction(String name, List<String> parameters, String body) {
    static boolean isSignature(String key) {
        return key.contains("(");
    }

    static DefinedFunction of(String signature, String body) {
        String written = signature.strip();
        if (!written.endsWith(")")) {
            throw new BadInputException(
                    Wording.quote(signature) + " cannot be defined: write a function as in 'area(w, h)'.");
        }
        int open = written.indexOf('(');
        List<String> parameters = Arrays.stream(
                        written.substring(open + 1, written.length() - 1).split(",", -1))
                .map(String::strip)
                .toList();
        String name = written.substring(0, open).strip();
        String context = "In the definition " + Wording.quote(signature) + ", ";
        Scope.requireName(context, name);
        parameters.forEach(parameter -> Scope.requireName(context, parameter));
        if (Set.copyOf(parameters).size() < parameters.size()) {
            throw new BadInputException(context + "two parameters have the same name.");
        }
        return new DefinedFunction(name, parameters, body);
    }
}
