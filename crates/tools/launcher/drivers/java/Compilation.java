package grader;

import com.sun.source.tree.ClassTree;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles some files, with whichever helpers the compiler finds that they need. */
final class Compilation extends ForwardingJavaFileManager<JavaFileManager> {
    static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    static final StandardJavaFileManager FILES = JAVAC.getStandardFileManager(null, null, StandardCharsets.UTF_8);
    /** With the last option, a run need not spend its first moments on generating code to join strings. */
    static final List<String> OPTIONS = List.of("-g", "-nowarn", "-proc:none", "-XDstringConcat=inline");

    /** Gives the files that may have classes of a package, the likeliest first. */
    interface Helpers {
        List<Source> forPackage(String name) throws IOException;
    }

    private final Helpers helpers;

    Compilation(Helpers helpers, List<Path> libraries) throws IOException {
        super(FILES);
        this.helpers = helpers;
        FILES.setLocationFromPaths(StandardLocation.CLASS_PATH, libraries);
        FILES.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
    }

    /** Writes the classes to `output`. It returns null if there is no error. */
    Failure compile(List<Source> sources, Path output) throws IOException {
        FILES.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(Files.createDirectories(output)));
        List<JavaFileObject> files = new ArrayList<>();
        sources.forEach(source -> files.add(source.code("")));
        DiagnosticCollector<JavaFileObject> collector = new DiagnosticCollector<>();
        JAVAC.getTask(null, this, collector, OPTIONS, null, files).call();
        List<Diagnostic<? extends JavaFileObject>> errors = errorsIn(collector);
        return errors.isEmpty() ? null : new Failure(errors);
    }

    static List<Diagnostic<? extends JavaFileObject>> errorsIn(DiagnosticCollector<JavaFileObject> collector) {
        List<Diagnostic<? extends JavaFileObject>> errors = new ArrayList<>(collector.getDiagnostics());
        errors.removeIf(diagnostic -> diagnostic.getKind() != Diagnostic.Kind.ERROR);
        return errors;
    }

    /** Offers each helper's classes by what the file declares, whatever its name and its folder. */
    @Override
    public Iterable<JavaFileObject> list(
            Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
            throws IOException {
        if (location != StandardLocation.SOURCE_PATH) {
            return super.list(location, packageName, kinds, recurse);
        }
        Map<String, JavaFileObject> classes = new LinkedHashMap<>();
        for (Source helper : helpers.forPackage(packageName)) {
            for (ClassTree type : helper.classes()) {
                if (helper.packageName().equals(packageName) && !helper.isWrapper(type)) {
                    classes.putIfAbsent(helper.binaryName(type), helper.code(helper.binaryName(type)));
                }
            }
        }
        return classes.values();
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof Source.Code ? ((Source.Code) file).binaryName : super.inferBinaryName(location, file);
    }
}
