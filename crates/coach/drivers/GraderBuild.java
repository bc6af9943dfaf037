import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.*;

/**
 * Compiles a Java program and GraderRun into the current folder, and lists the program's classes in
 * classes.txt. Unlike javac, it lets a public class have a file of any name, since course sites
 * rename files.
 *
 * <p>Usage: java GraderBuild.java SOURCE
 */
public class GraderBuild {
    public static void main(String[] arguments) throws IOException {
        Source program = new Source(Path.of(arguments[0]));
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        // An accent in a comment, saved in another encoding, is no reason to fail.
        StandardJavaFileManager files =
                compiler.getStandardFileManager(problem -> {}, null, StandardCharsets.UTF_8);
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, program.searchPath());

        List<String> classes = new ArrayList<>();
        JavaFileManager recorder = new ForwardingJavaFileManager<JavaFileManager>(files) {
            @Override
            public JavaFileObject getJavaFileForOutput(
                    Location location, String name, JavaFileObject.Kind kind, FileObject source)
                    throws IOException {
                if (source == program) {
                    classes.add(name);
                }
                return super.getJavaFileForOutput(location, name, kind, source);
            }
        };
        List<String> options = List.of("-d", ".", "-g", "-nowarn", "-proc:none");
        List<Source> sources = List.of(program, new Source(Path.of("GraderRun.java")));
        if (!compiler.getTask(null, recorder, null, options, null, sources).call()) {
            System.exit(1);
        }
        Files.write(Path.of("classes.txt"), classes);
    }

    static class Source extends SimpleJavaFileObject {
        final Path path;
        final String text;

        Source(Path path) throws IOException {
            super(path.toUri(), Kind.SOURCE);
            this.path = path;
            text = new String(Files.readAllBytes(path), StandardCharsets.UTF_8).replace("\uFEFF", "");
        }

        /** Where the classes that it uses may be: beside it, or under the root of its package. */
        List<Path> searchPath() {
            Matcher line = Pattern.compile("(?m)^\\s*package\\s+([\\w.]+)").matcher(text);
            int depth = line.find() ? line.group(1).split("\\.").length : 0;
            return List.of(path.getParent().resolve("../".repeat(depth)), path.getParent());
        }

        @Override
        public CharSequence getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }

        @Override
        public boolean isNameCompatible(String className, Kind kind) {
            return !className.endsWith("-info");
        }
    }
}
