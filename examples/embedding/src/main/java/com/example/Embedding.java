package com.example;

import java.util.Locale;
import java.nio.file.Path;
import dev.epsnet.api.Model;
import dev.epsnet.api.Problem;
import dev.epsnet.runtime.Epsnet;
import dev.epsnet.runtime.Manifolds;

/** Builds a model, saves it to the file that is named, loads it again and predicts. */
public final class Embedding {
    private Embedding() {}

    public static void main(String[] arguments) {
        Epsnet epsnet = Epsnet.create();
        Path file = Path.of(arguments[0]);
        epsnet.save(epsnet.build(Problem.on(Manifolds.sphere(2)).target("x1*x2 + exp(x3)").epsilon(1e-6)), file);

        Model model = epsnet.load(file);
        double value = model.predict(new double[] {0, 0.6, 0.8})[0];
        System.out.printf(Locale.ROOT, "%.5f, %s%n", value, model.certificate().kind().label());
    }
}
