package grader;

import java.io.FileOutputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/**
 * Starts a program that GraderBuild has compiled.
 *
 * <p>Usage: GraderRun CLASS main [ARGUMENT...], or GraderRun CLASS METHOD FILE. What the method
 * returns is written to the file that GRADER_RETURNED names.
 */
public final class GraderRun {
    public static void main(String[] words) throws Throwable {
        Class<?> owner = Class.forName(words[0]);
        String[] arguments = Arrays.copyOfRange(words, 2, words.length);
        if (words[1].equals("main")) {
            Keyboard keyboard = new Keyboard();
            System.setIn(keyboard);
            try {
                runMain(owner, arguments);
            } catch (RuntimeException error) {
                if (keyboard.hasCaused(error)) {
                    System.err.println("EOFError: EOF when reading a line");
                }
                throw error;
            }
            return;
        }
        Object result = invoke(owner.getDeclaredMethod(words[1], String.class), arguments[0]);
        if (result != null) {
            try (OutputStream file = new FileOutputStream(System.getenv("GRADER_RETURNED"))) {
                file.write(result.toString().getBytes("UTF-8"));
            }
        }
        // A thread or a window that the method left open must not keep the program running.
        System.out.flush();
        System.exit(0);
    }

    private static void runMain(Class<?> owner, String[] arguments) throws Throwable {
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals("main")
                    && Arrays.equals(method.getParameterTypes(), new Class<?>[] {String[].class})) {
                invoke(method, (Object) arguments);
                return;
            }
        }
        invoke(owner.getDeclaredMethod("main"));
    }

    private static Object invoke(Method method, Object... arguments) throws Throwable {
        try {
            Object receiver = null;
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor<?> constructor = method.getDeclaringClass().getDeclaredConstructor();
                constructor.setAccessible(true);
                receiver = constructor.newInstance();
            }
            method.setAccessible(true);
            return method.invoke(receiver, arguments);
        } catch (InvocationTargetException wrapper) {
            throw wrapper.getCause();
        }
    }
}
