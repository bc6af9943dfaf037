package grader;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.Modifier;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/** One of a student's files, as the compiler's parser sees it. */
final class Source {
    /** The class that is put around methods which have none. */
    private static final String WRAPPER = "Submission";

    private static final String USUAL_IMPORTS =
            "import java.io.*; import java.math.*; import java.nio.charset.*; import java.nio.file.*;"
            + "import java.util.*; import java.util.concurrent.*; import java.util.concurrent.atomic.*;"
            + "import java.util.function.*; import java.util.regex.*; import java.util.stream.*;"
            + (Runtime.version().feature() >= 25 ? "import module java.base;" : "");

    final Path path;
    /** What the student wrote. */
    final String text;
    /** What is compiled. It has the same line numbers as the text. */
    private final Parsed parsed;

    Source(Path path) throws IOException {
        this.path = path;
        text = read(path).replace("\uFEFF", "");
        Parsed plain = new Parsed(text);
        Parsed wrapped = new Parsed(wrap(plain));
        parsed = hasMethodsWithoutClass(wrapped) ? withStaticClasses(wrapped) : plain;
    }

    /** An accent that was saved in an older encoding is no reason to fail. */
    private static String read(Path path) throws IOException {
        try {
            return Files.readString(path);
        } catch (CharacterCodingException notUtf8) {
            return Files.readString(path, StandardCharsets.ISO_8859_1);
        }
    }

    private static String wrap(Parsed plain) {
        int start = 0;
        if (plain.tree.getPackage() != null) {
            start = plain.endOf(plain.tree.getPackage());
        }
        for (Tree line : plain.tree.getImports()) {
            start = Math.max(start, plain.endOf(line));
        }
        return plain.code.substring(0, start) + USUAL_IMPORTS + "class " + WRAPPER + " { "
                + plain.code.substring(start) + "\n}";
    }

    /** A class that is closed too early also leaves methods outside it, but then has errors. */
    private static boolean hasMethodsWithoutClass(Parsed wrapped) {
        List<? extends Tree> members = wrapped.wrapperMembers();
        return members.stream().anyMatch(MethodTree.class::isInstance)
                && !(wrapped.hasErrors && members.get(0) instanceof ClassTree);
    }

    /** Static methods could not make objects of the classes beside them once those are inner. */
    private Parsed withStaticClasses(Parsed wrapped) throws IOException {
        StringBuilder code = new StringBuilder(wrapped.code);
        for (Tree member : wrapped.wrapperMembers()) {
            if (member instanceof MethodTree
                    && !((MethodTree) member).getModifiers().getFlags().contains(Modifier.STATIC)) {
                return wrapped;
            }
            if (member instanceof ClassTree
                    && !((ClassTree) member).getModifiers().getFlags().contains(Modifier.STATIC)) {
                int inserted = code.length() - wrapped.code.length();
                code.insert(wrapped.startOf(member) + inserted, "static ");
            }
        }
        return new Parsed(code.toString());
    }

    /** The file's name without its ending. */
    String stem() {
        return path.getFileName().toString().replaceFirst("\\.[^.]*$", "");
    }

    /** Its text without comments and strings, but with the quotation marks of text blocks. */
    String codeAlone() {
        String string = "\"(?:[^\"\\\\\\n]|\\\\.)*+\"";
        return text.replaceAll("(\"\"\")|//.*|(?s:/\\*.*?\\*/)|" + string, "$1");
    }

    String packageName() {
        return parsed.tree.getPackageName() == null ? "" : parsed.tree.getPackageName().toString();
    }

    /** The name by which the virtual machine knows one of its top-level classes. */
    String binaryName(ClassTree type) {
        return (packageName().isEmpty() ? "" : packageName() + ".") + type.getSimpleName();
    }

    /** Its top-level classes. */
    List<ClassTree> classes() {
        return parsed.classes();
    }

    boolean isWrapper(ClassTree type) {
        return !parsed.code.equals(text) && classes().get(0) == type;
    }

    /** Whether a course site has renamed it, in which case the files beside it are classmates'. */
    boolean isRenamed() {
        String stem = stem();
        boolean isRenamed = false;
        for (ClassTree type : classes()) {
            String name = type.getSimpleName().toString();
            if (stem.equalsIgnoreCase(name)) {
                return false;
            }
            isRenamed |= type.getModifiers().getFlags().contains(Modifier.PUBLIC) || stem.endsWith("_" + name);
        }
        return isRenamed;
    }

    /** Whether its code names the class. */
    boolean uses(ClassTree type) {
        Set<String> names = new HashSet<>();
        new TreeScanner<Void, Void>() {
            @Override
            public Void visitIdentifier(IdentifierTree identifier, Void nothing) {
                names.add(identifier.getName().toString());
                return null;
            }
        }.scan(parsed.tree, null);
        return names.contains(type.getSimpleName().toString());
    }

    /** The file to compile, under the name of one of its classes. */
    Code code(String binaryName) {
        return new Code(this, path.toUri(), parsed.code, binaryName);
    }

    /** Code that may have a public class of any name, since course sites rename files. */
    static final class Code extends SimpleJavaFileObject {
        final Source source;
        final String binaryName;
        private final String code;

        Code(Source source, URI uri, String code, String binaryName) {
            super(uri, Kind.SOURCE);
            this.source = source;
            this.code = code;
            this.binaryName = binaryName;
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return code;
        }

        @Override
        public boolean isNameCompatible(String className, Kind kind) {
            return !className.endsWith("-info");
        }
    }

    private final class Parsed {
        final String code;
        final CompilationUnitTree tree;
        final boolean hasErrors;
        private final SourcePositions positions;

        Parsed(String code) throws IOException {
            this.code = code;
            DiagnosticCollector<JavaFileObject> errors = new DiagnosticCollector<>();
            List<Code> files = List.of(new Code(Source.this, path.toUri(), code, ""));
            JavacTask task = (JavacTask)
                    Compilation.JAVAC.getTask(null, Compilation.FILES, errors, Compilation.OPTIONS, null, files);
            tree = task.parse().iterator().next();
            hasErrors = !Compilation.errorsIn(errors).isEmpty();
            positions = Trees.instance(task).getSourcePositions();
        }

        List<ClassTree> classes() {
            List<ClassTree> classes = new ArrayList<>();
            for (Tree declaration : tree.getTypeDecls()) {
                if (declaration instanceof ClassTree) {
                    classes.add((ClassTree) declaration);
                }
            }
            return classes;
        }

        List<? extends Tree> wrapperMembers() {
            return classes().isEmpty() ? List.of() : classes().get(0).getMembers();
        }

        int startOf(Tree part) {
            return (int) positions.getStartPosition(tree, part);
        }

        int endOf(Tree part) {
            return (int) Math.max(0, positions.getEndPosition(tree, part));
        }
    }
}
