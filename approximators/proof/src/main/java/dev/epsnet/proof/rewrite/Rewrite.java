package dev.epsnet.proof.rewrite;

import dev.epsnet.api.spec.Spec;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One use of a rule.
 *
 * @param site the number of a node of the graph; the outputs follow the nodes
 * @param numbers what the rule needs to know
 */
public record Rewrite(RewriteRule rule, int site, List<Integer> numbers) {
    public Rewrite {
        numbers = List.copyOf(numbers);
    }

    Map<String, Object> tree() {
        Map<String, Object> tree = new LinkedHashMap<>();
        tree.put("rule", rule.label());
        tree.put("site", site);
        tree.put("numbers", numbers);
        return tree;
    }

    static Rewrite from(Spec tree) {
        String[] labels =
                Arrays.stream(RewriteRule.values()).map(RewriteRule::label).toArray(String[]::new);
        return new Rewrite(
                RewriteRule.valueOf(tree.get("rule").oneOf(labels).toUpperCase(Locale.ROOT)),
                tree.get("site").integer(0, Integer.MAX_VALUE),
                tree.get("numbers").items().stream()
                        .map(number -> number.integer(Integer.MIN_VALUE, Integer.MAX_VALUE))
                        .toList());
    }
}
