package grader;

import java.io.FilterInputStream;
import java.io.IOException;
import java.util.NoSuchElementException;

/** Standard input, which knows whether a program has crashed only because nobody typed any more. */
final class Keyboard extends FilterInputStream {
    private boolean hasEnded;
    private int lines;

    Keyboard() {
        super(System.in);
    }

    @Override
    public int read(byte[] buffer, int start, int length) throws IOException {
        int count = super.read(buffer, start, length);
        hasEnded |= count < 0;
        for (int index = start; index < start + count; index++) {
            lines += buffer[index] == '\n' ? 1 : 0;
        }
        return count;
    }

    /** A Scanner throws at the end. A reader gives null, which is no surprise after a whole case. */
    boolean hasCaused(RuntimeException error) {
        boolean isNullLine = error instanceof NullPointerException && lines <= 1;
        return hasEnded && (error.getClass() == NoSuchElementException.class || isNullLine);
    }
}
