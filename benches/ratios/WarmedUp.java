import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;

/**
 * Times {@code Main} on a file of cases, in one JVM and with its classes loaded once. Prints the
 * nanoseconds of the fastest round, then the answers.
 */
public final class WarmedUp {
    private static final int ROUNDS = 5;

    private WarmedUp() {}

    public static void main(String[] arguments) throws Exception {
        String[] cases = Files.readString(Paths.get(arguments[0])).split("(?<=\n)\n");
        Class<?> solution = Class.forName("Main");
        Method main = solution.getMethod("main", String[].class);
        PrintStream results = System.out;
        ByteArrayOutputStream answers = new ByteArrayOutputStream();
        System.setOut(new PrintStream(answers, true));
        long fastest = Long.MAX_VALUE;
        for (int round = 0; round < ROUNDS; round++) {
            answers.reset();
            long spent = 0;
            for (String input : cases) {
                // A running maximum would carry over from the last case.
                for (Field field : solution.getDeclaredFields()) {
                    if (field.getType() == int.class) {
                        field.setAccessible(true);
                        field.setInt(null, 0);
                    }
                }
                System.setIn(new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)));
                long started = System.nanoTime();
                main.invoke(null, (Object) new String[0]);
                spent += System.nanoTime() - started;
                answers.write(' ');
            }
            fastest = Math.min(fastest, spent);
        }
        results.println(fastest + " " + answers);
    }
}
