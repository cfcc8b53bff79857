package dev.epsnet.runtime.internal.eval;

import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;

/**
 * Writes steps as one JVM method without a branch, in which registers are local variables and weights are constants.
 * The class is hidden, so it is unloaded with its model.
 */
final class StepCompiler {
    /** The JIT gives up on a method, or on inlining into it, not far above this. */
    static final int MAX_STEPS = 96;

    private static final Method CONSTRUCTOR = Method.getMethod("void <init>()");
    private static final Method RUN = Method.getMethod("void run(double[][], double[], int)");
    private static final int REGISTERS = 0;
    private static final int ROW = 1;
    private static final int LANE = 2;
    private static final Handle CLASS_DATA_AT = new Handle(
            Opcodes.H_INVOKESTATIC,
            Type.getInternalName(MethodHandles.class),
            "classDataAt",
            Method.getMethod("Object classDataAt(java.lang.invoke.MethodHandles$Lookup, String, Class, int)")
                    .getDescriptor(),
            false);

    private final ClassWriter type = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    private final GeneratorAdapter method;
    private final Map<Integer, Integer> variables = new HashMap<>();
    private final List<Object> kernels = new ArrayList<>();

    /** The registers that the steps read before they set them. */
    private final BitSet fetched = new BitSet();

    /** Steps on one lane. */
    interface CompiledSteps {
        void run(double[][] registers, double[] row, int lane);
    }

    private StepCompiler() {
        Type object = Type.getType(Object.class);
        String name = Type.getInternalName(CompiledSteps.class);
        type.visit(Opcodes.V17, Opcodes.ACC_FINAL, name + "Steps", null, object.getInternalName(), new String[] {name});
        GeneratorAdapter constructor = new GeneratorAdapter(0, CONSTRUCTOR, null, null, type);
        constructor.loadThis();
        constructor.invokeConstructor(object, CONSTRUCTOR);
        constructor.returnValue();
        constructor.endMethod();
        method = new GeneratorAdapter(Opcodes.ACC_PUBLIC, RUN, null, null, type);
    }

    /**
     * Compiles the steps, in as many parts as it takes.
     *
     * @param results the registers that are read afterwards. What the others then hold is undefined
     */
    static CompiledSteps[] compile(List<RegisterStep> steps, BitSet results) {
        CompiledSteps[] parts = new CompiledSteps[(steps.size() + MAX_STEPS - 1) / MAX_STEPS];
        BitSet live = (BitSet) results.clone();
        for (int part = parts.length - 1; part >= 0; part--) {
            parts[part] = new StepCompiler()
                    .compilePart(
                            steps.subList(part * steps.size() / parts.length, (part + 1) * steps.size() / parts.length),
                            live);
        }
        return parts;
    }

    /** Changes {@code live} from the registers that matter after the steps to those that matter before. */
    private CompiledSteps compilePart(List<RegisterStep> steps, BitSet live) {
        for (RegisterStep step : steps) {
            step.compile(this);
            method.storeLocal(variable(step.target()));
        }
        for (RegisterStep step : steps) {
            if (live.get(step.target())) {
                live.clear(step.target());
                pointAt(step.target());
                method.loadLocal(variable(step.target()));
                method.arrayStore(Type.DOUBLE_TYPE);
            }
        }
        live.or(fetched);
        method.returnValue();
        method.endMethod();
        return instantiate();
    }

    private CompiledSteps instantiate() {
        try {
            return MethodHandles.lookup()
                    .defineHiddenClassWithClassData(type.toByteArray(), kernels, true)
                    .lookupClass()
                    .asSubclass(CompiledSteps.class)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("compiled steps could not be loaded", e);
        }
    }

    /** Pushes the register's value. */
    void register(int register) {
        if (!variables.containsKey(register)) {
            fetched.set(register);
            pointAt(register);
            method.arrayLoad(Type.DOUBLE_TYPE);
            method.storeLocal(variable(register));
        }
        method.loadLocal(variable(register));
    }

    void number(double value) {
        method.push(value);
    }

    /** Pushes the row's entry in that place, or the shared value if the place is negative. */
    void coefficient(double shared, int place) {
        if (place < 0) {
            number(shared);
        } else {
            method.loadArg(ROW);
            method.push(place);
            method.arrayLoad(Type.DOUBLE_TYPE);
        }
    }

    /** Applies a method of {@link StepArithmetic} to that many values on the stack. */
    void arithmetic(String name, int arguments) {
        method.invokeStatic(Type.getType(StepArithmetic.class), onNumbers(name, arguments));
    }

    /** Pushes the kernel's value at those registers. The kernel is a constant, so the JIT inlines it. */
    <K> void kernel(Class<K> kind, K kernel, int... registers) {
        method.push(new ConstantDynamic(
                ConstantDescs.DEFAULT_NAME, Type.getDescriptor(kind), CLASS_DATA_AT, kernels.size()));
        kernels.add(kernel);
        for (int register : registers) {
            register(register);
        }
        method.invokeInterface(Type.getType(kind), onNumbers("at", registers.length));
    }

    private static Method onNumbers(String name, int arguments) {
        return new Method(
                name,
                Type.DOUBLE_TYPE,
                Collections.nCopies(arguments, Type.DOUBLE_TYPE).toArray(Type[]::new));
    }

    private int variable(int register) {
        return variables.computeIfAbsent(register, unused -> method.newLocal(Type.DOUBLE_TYPE));
    }

    /** Pushes the register's array and the lane. */
    private void pointAt(int register) {
        method.loadArg(REGISTERS);
        method.push(register);
        method.arrayLoad(Type.getType(double[].class));
        method.loadArg(LANE);
    }
}
