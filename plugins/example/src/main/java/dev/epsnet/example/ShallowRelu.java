package dev.epsnet.example;

import dev.epsnet.api.circuit.Circuit;
import dev.epsnet.api.circuit.Op;
import dev.epsnet.api.error.BadInputException;
import dev.epsnet.api.network.Activation;
import dev.epsnet.api.network.Rectifier;
import dev.epsnet.api.number.Interval;
import dev.epsnet.api.spi.Backbone;
import java.util.List;

/** Trades depth for width: a square takes two layers at any tolerance, with a neuron for each straight piece. */
final class ShallowRelu implements Backbone {
    @Override
    public Lowering lower(Circuit circuit, List<Interval> inputRanges, Activation activation) {
        if (!activation.rectifier(1).equals(Rectifier.PLAIN)) {
            throw new BadInputException("The backbone shallow-relu needs --activation relu.");
        }
        return new ShallowLowering(ReluRewriter.of(circuit), activation);
    }

    @Override
    public Kernel square(Op.Square square) {
        ChordSquare chords = ChordSquare.of(square);
        return (arguments, results, count) -> {
            for (int i = 0; i < count; i++) {
                results[i] = chords.at(arguments[i]);
            }
        };
    }
}
