package twinboard;

import java.io.BufferedWriter;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Writes the trace of a watched program. trace.rs has the format, and plan.rs the plan. */
public final class Probe {
    private static final int DEEPEST = 7, MOST_LETTERS = 20000, NUMBERED = 16, MOST_PROBES = 1 << 16;
    private static final String[] PLAN = System.getenv("TWINBOARD_PLAN").split(" ");
    private static final int CLIP = planned(0), FIRINGS = planned(1), FROM = planned(2), TO = planned(3);
    private static final List<String> WANTED = Arrays.asList(System.getenv("TWINBOARD_VARIABLES").split(" "));
    private static final int[] FIRED = new int[MOST_PROBES];
    private static final Map<String, String> LAST = new HashMap<>();
    private static final Set<String> TOO_LARGE = new HashSet<>();
    private static final Map<Class<?>, List<Field>> FIELDS = new HashMap<>();
    private static final Map<Class<?>, Map<Object, Integer>> FIRSTS = new HashMap<>();
    private static final StringBuilder TEXT = new StringBuilder();
    private static final List<Field> STATICS = new ArrayList<>();
    private static Writer trace;
    private static int room = planned(4), visits;
    /** Reading a class's fields may run its code. */
    private static boolean isReporting;

    private Probe() {}

    private static int planned(int at) {
        return Integer.parseInt(PLAN[at]);
    }

    private static void start() throws IOException, ClassNotFoundException {
        trace = new BufferedWriter(new OutputStreamWriter(
                new FileOutputStream(System.getenv("TWINBOARD_TRACE")), StandardCharsets.UTF_8), 1 << 14);
        for (int at = 6; at < PLAN.length; at++) FIRED[planned(at) % MOST_PROBES] = Integer.MIN_VALUE;
        for (String name : System.getenv("TWINBOARD_CLASSES").split(" ")) {
            STATICS.addAll(declared(Class.forName(name, false, Probe.class.getClassLoader()), true));
        }
        Runtime.getRuntime().addShutdownHook(new Thread() {
            @Override
            public void run() {
                finish("end\n");
            }
        });
    }

    private static synchronized void finish(String word) {
        try (Writer last = trace) {
            if (last != null) last.write(word);
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        } finally {
            trace = null;
        }
    }

    private static void write(String text) throws IOException {
        room -= text.length();
        trace.write(text);
    }

    /** Notes a visit, and says whether the variables are wanted. */
    public static boolean at(int probe) {
        try {
            if (visits == 0 && trace == null) start();
            if (trace == null || isReporting) return false;
            if (room < 0) {
                finish("full\n");
                if (planned(5) == 0) Runtime.getRuntime().halt(0);
                return false;
            }
            boolean dumps = FIRED[probe % MOST_PROBES]++ < FIRINGS || (FROM <= visits && visits < TO);
            visits++;
            write(Integer.toString(probe).concat(dumps ? "!" : " "));
            return dumps;
        } catch (IOException | ClassNotFoundException error) {
            throw new IllegalStateException(error);
        }
    }

    /** Reports the static fields, those of `self`, and the locals: each name, and then its value. */
    public static void report(Object self, Object... locals) {
        isReporting = true;
        try {
            for (Field field : STATICS) variable(field.getName(), field.get(null));
            if (self != null) for (Field field : fields(self.getClass())) variable(field.getName(), field.get(self));
            for (int at = 0; at < locals.length; at += 2) variable((String) locals[at], locals[at + 1]);
        } catch (IOException | IllegalAccessException error) {
            throw new IllegalStateException(error);
        } finally {
            isReporting = false;
        }
    }

    private static void variable(String name, Object value) throws IOException, IllegalAccessException {
        if (TOO_LARGE.contains(name) || !(WANTED.contains("*") || WANTED.contains(name))) return;
        TEXT.setLength(0);
        put(value, 0);
        if (TEXT.length() > MOST_LETTERS && TOO_LARGE.add(name)) TEXT.replace(0, TEXT.length(), "?");
        String now = TEXT.toString();
        if (!now.equals(LAST.put(name, now))) write(TEXT.insert(0, ' ').insert(0, name).insert(0, '=').append('\n').toString());
    }

    private static List<Field> declared(Class<?> type, boolean areStatic) {
        List<Field> fields = new ArrayList<>();
        boolean isOwn = type.getClassLoader() == Probe.class.getClassLoader();
        for (Field field : isOwn ? type.getDeclaredFields() : type.getFields()) {
            if (Modifier.isStatic(field.getModifiers()) == areStatic && !field.isSynthetic() && !type.isEnum()) {
                if (isOwn) field.setAccessible(true);
                if (isOwn || Modifier.isPublic(field.getDeclaringClass().getModifiers())) fields.add(field);
            }
        }
        return fields;
    }

    private static List<Field> fields(Class<?> type) {
        if (!FIELDS.containsKey(type)) {
            List<Field> fields = declared(type, false);
            Class<?> parent = type.getSuperclass();
            if (parent != null && parent.getClassLoader() != null) fields.addAll(fields(parent));
            FIELDS.put(type, fields);
        }
        return FIELDS.get(type);
    }

    private static void put(Object value, int depth) throws IllegalAccessException {
        int most = depth < 2 ? CLIP * CLIP : CLIP;
        if (value == null || depth > DEEPEST || TEXT.length() > MOST_LETTERS) TEXT.append('?');
        else if (value instanceof Number) TEXT.append(((Number) value).longValue()).append(' ');
        else if (value instanceof Character) TEXT.append((int) (Character) value).append(' ');
        else if (value instanceof Boolean) TEXT.append((Boolean) value ? "1 " : "0 ");
        else if (value instanceof Enum) put(((Enum<?>) value).ordinal(), depth);
        else if (value instanceof CharSequence) put(value.toString().toCharArray(), depth);
        else if (value instanceof Map) {
            TEXT.append('{');
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                if (most-- == 0) break;
                put(entry.getKey(), depth + 1);
                put(entry.getValue(), depth + 1);
            }
            TEXT.append('}');
        } else {
            TEXT.append('(');
            putParts(value, depth + 1, most);
            TEXT.append(')');
        }
    }

    private static void putParts(Object value, int depth, int most) throws IllegalAccessException {
        if (value instanceof int[]) {
            int[] row = (int[]) value;
            for (int at = 0; at < Math.min(most, row.length); at++) TEXT.append(row[at]).append(' ');
        } else if (value.getClass().isArray()) {
            for (int at = 0; at < Math.min(most, Array.getLength(value)); at++) put(Array.get(value, at), depth);
        } else if (value instanceof Collection) {
            // A view such as `subList` refuses to be read once its list has changed.
            if (value.getClass().getName().contains("SubList")) return;
            for (Object part : (Collection<?>) value) {
                if (most-- == 0) break;
                put(part, depth);
                // A short array in a collection may be a piece, just as an object may.
                if (part instanceof int[] && ((int[]) part).length <= 4 && TEXT.charAt(TEXT.length() - 1) == ')') {
                    TEXT.setLength(TEXT.length() - 1);
                    TEXT.append(identity(part)).append(" )");
                }
            }
        } else if (!fields(value.getClass()).isEmpty()) {
            for (Field field : fields(value.getClass())) put(field.get(value), depth);
            put(identity(value), depth);
        }
    }

    /** Which of its class it is. That tells pieces apart that hold no number. */
    private static int identity(Object value) {
        if (!FIRSTS.containsKey(value.getClass())) FIRSTS.put(value.getClass(), new IdentityHashMap<>());
        Map<Object, Integer> firsts = FIRSTS.get(value.getClass());
        if (firsts.size() < NUMBERED) firsts.putIfAbsent(value, firsts.size());
        return firsts.getOrDefault(value, -1);
    }
}
