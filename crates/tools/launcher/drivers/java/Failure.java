package grader;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** Tells a student's mistake from what only a newer Java, or a package from the network, would build. */
final class Failure {
    private static final int VERSION = Runtime.version().feature();
    /** The version in which the last of the features below arrived. */
    private static final int NEWEST = 25;

    /** The codes of the errors by which the compiler says that a feature is not yet a part of Java. */
    private static final Pattern TOO_EARLY = Pattern.compile("preview|feature\\.not\\.supported");

    /** What an older compiler says of a feature, as an error's code and message, by the version that has it. */
    private static final Map<Integer, String> ERRORS = Map.of(
            16, "method toList\\(\\)\\s+location: .* java\\.util\\.stream\\.Stream",
            21, "method ((get|add|remove)(First|Last)|reversed)\\(.*\\s+location: .* java\\.util\\.",
            22, "err\\.underscore\\.as\\.identifier",
            25, "symbol: +variable IO\\b|err\\.call\\.must\\.be\\.first");

    /** Syntax of which an older compiler can say nothing, by the version that has it. */
    private static final Map<Integer, String> SYNTAX = Map.of(
            14, "\\b(case\\b[^:;]*|default\\s*)->|(=|\\breturn)\\s*switch\\b",
            15, "\"\"\"\\s*\\n",
            16, "\\brecord +\\w+ *[(<]|\\binstanceof +[\\w.<>?\\[\\]]+ +\\w",
            17, "\\bsealed +(abstract|class|interface)\\b",
            21, "\\b(case|instanceof) +[\\w.]+ *\\(",
            25, "\\bimport +module +\\w");

    private static final Pattern MISSING_PACKAGE = Pattern.compile("package (\\S+) does not exist");

    private final List<Diagnostic<? extends JavaFileObject>> errors;
    private final String messages;

    Failure(List<Diagnostic<? extends JavaFileObject>> errors) {
        this.errors = errors;
        StringBuilder all = new StringBuilder();
        errors.forEach(error -> all.append(error.getCode() + " " + error.getMessage(Locale.ROOT) + "\n"));
        messages = all.toString();
    }

    /** The driver's reply. */
    String reply(Collection<Source> sources, boolean hasNewMain, boolean hasPackageList) {
        if ((hasNewMain && VERSION < NEWEST) || needsNewerJava(sources)) {
            String wanted = VERSION < NEWEST ? "JDK " + NEWEST + " or later" : "a newer JDK";
            return "too old\nit is written for a newer Java than " + VERSION + "; install " + wanted;
        }
        Diagnostic<? extends JavaFileObject> first = errors.get(0);
        Matcher missing = MISSING_PACKAGE.matcher(first.getMessage(Locale.ROOT));
        if (missing.matches() && isLibrary(missing.group(1), hasPackageList)) {
            return "needs package\nit needs the package " + missing.group(1)
                    + ", which is neither in the JDK nor among its files; put its jar in a folder `lib`";
        }
        return "does not build\n" + describe(first);
    }

    private boolean needsNewerJava(Collection<Source> sources) {
        return errors.stream().anyMatch(error -> TOO_EARLY.matcher(error.getCode()).find())
                || hasNewer(ERRORS, messages)
                || sources.stream().filter(this::concerns).anyMatch(source -> hasNewer(SYNTAX, source.codeAlone()));
    }

    private static boolean hasNewer(Map<Integer, String> signs, String text) {
        return signs.entrySet().stream()
                .anyMatch(sign -> sign.getKey() > VERSION && Pattern.compile(sign.getValue()).matcher(text).find());
    }

    /** Whether an error is in the file, or is that its class cannot be found. */
    private boolean concerns(Source source) {
        return errors.stream().anyMatch(error -> sourceOf(error) == source) || messages.contains(" " + source.stem() + "\n");
    }

    /** JavaFX and more of `javax` came with Java 8. A name with a capital is a misspelt class, as in `Sytem.out`. */
    private static boolean isLibrary(String name, boolean hasPackageList) {
        boolean couldBeFetched = !name.startsWith("java.") && Character.isLowerCase(name.charAt(0));
        return name.startsWith("javafx.") || name.startsWith("javax.") || (hasPackageList && couldBeFetched);
    }

    private static Source sourceOf(Diagnostic<? extends JavaFileObject> error) {
        return error.getSource() instanceof Source.Code ? ((Source.Code) error.getSource()).source : null;
    }

    /** The error as javac prints it, but with the line as the student wrote it. */
    private static String describe(Diagnostic<? extends JavaFileObject> error) {
        List<String> lines = new ArrayList<>(List.of(error.getMessage(Locale.ROOT).split("\\R")));
        Source source = sourceOf(error);
        if (source != null && error.getLineNumber() > 0) {
            String[] text = source.text.split("\r\n|\r|\n");
            int number = (int) Math.min(error.getLineNumber(), text.length);
            lines.set(0, source.path + ":" + number + ": error: " + lines.get(0));
            lines.add(1, text[number - 1]);
        }
        return String.join("\n", lines);
    }
}
