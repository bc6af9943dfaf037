package grader;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** A method at which a program could start: `main`, or the one that is to be called. */
final class Start {
    final Source source;
    final ClassTree owner;
    /** The owner's name in the virtual machine. */
    final String ownerName;
    final MethodTree method;

    private Start(Source source, ClassTree owner, String ownerName, MethodTree method) {
        this.source = source;
        this.owner = owner;
        this.ownerName = ownerName;
        this.method = method;
    }

    /** The starts in a file. Without a function's name, they are its `main` methods. */
    static List<Start> findIn(Source source, String function) {
        List<Start> methods = new ArrayList<>();
        for (ClassTree type : source.classes()) {
            addMethods(source, type, source.binaryName(type), methods);
        }
        methods.removeIf(start -> !(function.isEmpty() ? start.isMain() : start.isFunction(function)));
        return methods;
    }

    private static void addMethods(Source source, ClassTree type, String name, List<Start> methods) {
        for (Tree member : type.getMembers()) {
            if (member instanceof ClassTree) {
                ClassTree nested = (ClassTree) member;
                addMethods(source, nested, name + "$" + nested.getSimpleName(), methods);
            } else if (member instanceof MethodTree && ((MethodTree) member).getBody() != null) {
                methods.add(new Start(source, type, name, (MethodTree) member));
            }
        }
    }

    String name() {
        return method.getName().toString();
    }

    private boolean isMain() {
        return name().equals("main") && (takes("String[]") || takes(""));
    }

    private boolean isFunction(String function) {
        return name().replace("_", "").equalsIgnoreCase(function.replace("_", "")) && takes("String");
    }

    private boolean takes(String parameters) {
        List<String> types = new ArrayList<>();
        method.getParameters().forEach(parameter -> types.add(parameter.getType().toString()));
        return String.join(",", types).replace("java.lang.", "").equals(parameters);
    }

    private boolean isStatic() {
        return method.getModifiers().getFlags().contains(Modifier.STATIC);
    }

    /** Whether it is a `main` that only Java 25 and later would start. */
    boolean isNewMain() {
        return isMain() && !(isStatic() && takes("String[]"));
    }

    /** Whether it needs no object, or one that can be made without arguments. */
    boolean isCallable() {
        if (isStatic()) {
            return true;
        }
        boolean hasConstructor = false;
        boolean hasPlainConstructor = false;
        for (Tree member : owner.getMembers()) {
            if (member instanceof MethodTree && ((MethodTree) member).getName().contentEquals("<init>")) {
                hasConstructor = true;
                hasPlainConstructor |= ((MethodTree) member).getParameters().isEmpty();
            }
        }
        return owner.getKind() == Tree.Kind.CLASS
                && !owner.getModifiers().getFlags().contains(Modifier.ABSTRACT)
                && (hasPlainConstructor || !hasConstructor);
    }

    /** Whether it has just the name that was asked for, or the usual signature of `main`. */
    boolean isExact(String function) {
        return function.isEmpty() ? !isNewMain() : name().equals(function);
    }

    /** The method as a student knows it, such as `Seats.GameOfFlights`. */
    String title() {
        return source.isWrapper(owner) ? name() : owner.getSimpleName() + "." + name();
    }
}
