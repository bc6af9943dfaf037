package grader;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * Finds where a Java submission starts, and compiles each such place into a folder of its own.
 *
 * <p>It answers request.txt with reply.txt, as `language/driver.rs` describes. The details of a
 * start are the folder of its classes, the root of its package, its class and its method.
 */
public final class GraderBuild {
    private String function = "";
    private boolean hasNeighbours;
    /** Whether there is a file in which Maven or Gradle is told which packages to fetch. */
    private boolean hasPackageList;
    private final List<Source> mains = new ArrayList<>();
    private final List<Path> helpers = new ArrayList<>();
    private final List<Path> libraries = new ArrayList<>();
    private final Map<Path, Source> parsed = new HashMap<>();

    public static void main(String[] arguments) throws IOException {
        GraderBuild build = new GraderBuild(Files.readAllLines(Path.of("request.txt")));
        Files.writeString(Path.of("reply.txt"), build.reply());
    }

    private GraderBuild(List<String> request) throws IOException {
        for (String line : request) {
            String[] fields = line.split("\t", 2);
            switch (fields[0]) {
                case "function": function = fields[1]; break;
                case "neighbours": hasNeighbours = true; break;
                case "main": mains.add(parse(Path.of(fields[1]))); break;
                case "helper": helpers.add(Path.of(fields[1])); break;
                case "library": libraries.add(Path.of(fields[1])); break;
                case "package list": hasPackageList = true; break;
                default: throw new IllegalArgumentException(line);
            }
        }
    }

    private String reply() throws IOException {
        List<Start> starts = new ArrayList<>();
        mains.forEach(source -> starts.addAll(Start.findIn(source, function)));
        prefer(starts, Start::isCallable);
        prefer(starts, start -> start.isExact(function));
        if (starts.isEmpty() || !starts.get(0).isCallable()) {
            return whyNoStart(starts);
        }

        StringBuilder rows = new StringBuilder();
        String failure = null;
        boolean hasUnused = false;
        for (Start start : starts) {
            Path output = Path.of("classes" + starts.indexOf(start)).toAbsolutePath();
            Compilation compilation = compilationFrom(start.source);
            // Only a build of all the files has the classes that a program loads by their names.
            boolean isBuilt = mains.size() > 1 && compilation.compile(mains, output) == null;
            Failure error = isBuilt ? null : compilation.compile(List.of(start.source), output);
            if (error == null) {
                hasUnused |= !isUsed(start, starts);
                rows.append("\n").append(row(start, isUsed(start, starts), output));
            } else if (failure == null) {
                failure = error.reply(parsed.values(), start.isNewMain(), hasPackageList);
            }
        }
        return failure == null || hasUnused ? "built" + rows : failure;
    }

    /** Keeps the starts that pass the test, unless none does. */
    private static void prefer(List<Start> starts, Predicate<Start> test) {
        if (starts.stream().anyMatch(test)) {
            starts.removeIf(test.negate());
        }
    }

    private static boolean isUsed(Start start, List<Start> starts) {
        return starts.stream().anyMatch(other -> other.source.uses(start.owner) && !start.source.uses(other.owner));
    }

    private static String row(Start start, boolean isUsed, Path output) {
        return String.join("\t", start.source.path.toString(), start.title(), isUsed ? "used" : "unused",
                output.toString(), packageRoot(start.source).toString(), start.ownerName, start.name());
    }

    private String whyNoStart(List<Start> uncallable) throws IOException {
        // A syntax error can hide a method from the parser.
        for (Source source : mains) {
            Failure error = compilationFrom(source).compile(List.of(source), Path.of("unused"));
            if (error != null) {
                return error.reply(parsed.values(), false, hasPackageList);
            }
        }
        if (!uncallable.isEmpty()) {
            return "no start\n" + uncallable.get(0).name()
                    + " must be static, or its class needs a constructor with no parameters";
        }
        return function.isEmpty()
                ? "no start\nthere is no main method; to grade another method, use --call NAME"
                : "no start\nthere is no method named " + function + " that takes one String";
    }

    private Compilation compilationFrom(Source main) throws IOException {
        Comparator<Path> nearestFirst =
                Comparator.comparing(path -> main.path.getParent().relativize(path).getNameCount());
        return new Compilation(packageName -> {
            List<Source> sources = new ArrayList<>();
            helpers.sort(nearestFirst);
            for (Path path : helpers) {
                sources.add(parse(path));
            }
            // Of two files with one class, the one that is named after it is not the spare copy.
            sources.sort(Comparator.comparing(Source::isRenamed));
            if (hasNeighbours && !main.isRenamed()) {
                addNeighbours(packageRoot(main).resolve(packageName.replace('.', '/')), sources);
                addNeighbours(main.path.getParent(), sources);
            }
            return sources;
        }, libraries);
    }

    private void addNeighbours(Path folder, List<Source> sources) throws IOException {
        File[] files = folder.toFile().listFiles(
                file -> file.getName().endsWith(".java") && file.isFile() && file.canRead());
        if (files == null) {
            return;
        }
        Arrays.sort(files);
        for (File file : files) {
            Source neighbour = parse(file.toPath());
            if (!neighbour.isRenamed()) {
                sources.add(neighbour);
            }
        }
    }

    /** The folder above those of its package, or its own folder if an upload has lost those. */
    private static Path packageRoot(Source source) {
        Path folder = source.path.getParent();
        Path packageFolders = Path.of(source.packageName().replace('.', '/'));
        if (folder.endsWith(packageFolders)) {
            return folder.resolve("../".repeat(packageFolders.getNameCount())).normalize();
        }
        return folder;
    }

    private Source parse(Path path) throws IOException {
        if (!parsed.containsKey(path)) {
            parsed.put(path, new Source(path));
        }
        return parsed.get(path);
    }
}
