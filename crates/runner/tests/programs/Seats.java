import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

public class Seats {
    static int NAME(String fileName) throws Exception {
        char[][] hall = Files.lines(Path.of(fileName)).map(String::toCharArray).toArray(char[][]::new);
        while (true) {
            char[][] next = new char[hall.length][hall[0].length];
            int count = 0;
            for (int y = 0; y < hall.length; y++) {
                for (int x = 0; x < hall[y].length; x++) {
                    int occupied = occupiedAround(hall, x, y);
                    next[y][x] = hall[y][x];
                    if (hall[y][x] == 'L' && occupied == 0) next[y][x] = '#';
                    if (hall[y][x] == '#' && occupied >= 4) next[y][x] = 'L';
                    if (next[y][x] == '#') count++;
                }
            }
            if (Arrays.deepEquals(hall, next)) return count;
            hall = next;
        }
    }

    static int occupiedAround(char[][] hall, int x, int y) {
        int occupied = 0;
        for (int row = Math.max(y - 1, 0); row <= y + 1 && row < hall.length; row++) {
            for (int column = Math.max(x - 1, 0); column <= x + 1 && column < hall[row].length; column++) {
                if ((row != y || column != x) && hall[row][column] == '#') occupied++;
            }
        }
        return occupied;
    }
}
