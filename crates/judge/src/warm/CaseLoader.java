package twinboard.warm;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Defines the program's classes afresh, so that static fields start over in every case.
 *
 * <p>Calls that would end the JVM are pointed at {@link CaseRuntime} by editing the constant
 * pool. A security manager could stop them too, but newer JDKs have none.
 */
final class CaseLoader extends ClassLoader {
    private static final int UTF8 = 1;
    private static final int LONG = 5;
    private static final int DOUBLE = 6;
    private static final int CLASS = 7;
    private static final int METHOD = 10;
    /** The bytes that follow each tag, other than UTF8. */
    private static final int[] ENTRY_SIZES = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
    private static final String RUNTIME = "twinboard/warm/CaseRuntime";
    private static final Map<String, byte[]> EDITED = new ConcurrentHashMap<>();

    private static Path editedFrom;

    private final Path classes;

    CaseLoader(Path classes) {
        super(CaseLoader.class.getClassLoader());
        this.classes = classes;
        if (!classes.equals(editedFrom)) {
            EDITED.clear();
            editedFrom = classes;
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        // Asking the parent first would cost a failed search and an exception in every case.
        if (!EDITED.containsKey(name)) {
            return super.loadClass(name, resolve);
        }
        synchronized (this) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : findClass(name);
        }
    }

    @Override
    protected Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            if (!EDITED.containsKey(name)) {
                EDITED.put(name, edit(Files.readAllBytes(classes.resolve(name.replace('.', '/') + ".class"))));
            }
        } catch (IOException missing) {
            throw new ClassNotFoundException(name, missing);
        }
        byte[] bytes = EDITED.get(name);
        return defineClass(name, bytes, 0, bytes.length);
    }

    @Override
    protected URL findResource(String name) {
        try {
            return new File(name).exists() ? new File(name).toURI().toURL() : null;
        } catch (MalformedURLException impossible) {
            return null;
        }
    }

    private static byte[] edit(byte[] original) throws IOException {
        DataInputStream in = new DataInputStream(new ByteArrayInputStream(original));
        long magicAndVersion = in.readLong();
        int count = in.readUnsignedShort();
        int[] tags = new int[count];
        String[] texts = new String[count];
        byte[][] bodies = new byte[count][];
        for (int index = 1; index < count; index += tags[index] == LONG || tags[index] == DOUBLE ? 2 : 1) {
            tags[index] = in.readUnsignedByte();
            if (tags[index] == UTF8) {
                texts[index] = in.readUTF();
            } else {
                bodies[index] = new byte[ENTRY_SIZES[tags[index]]];
                in.readFully(bodies[index]);
            }
        }

        ByteArrayOutputStream edited = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(edited);
        out.writeLong(magicAndVersion);
        out.writeShort(count + 2);
        for (int index = 1; index < count; index++) {
            if (tags[index] == 0) {
                continue;
            }
            out.writeByte(tags[index]);
            if (tags[index] == UTF8) {
                String text = texts[index];
                out.writeUTF(text.equals("java/lang/Runtime")
                        ? RUNTIME : text.replace("Ljava/lang/Runtime;", "L" + RUNTIME + ";"));
            } else if (tags[index] == METHOD
                    && texts[reference(bodies[reference(bodies[index], 0)], 0)].equals("java/lang/System")
                    && texts[reference(bodies[reference(bodies[index], 2)], 0)].equals("exit")) {
                out.writeShort(count + 1);
                out.write(bodies[index], 2, 2);
            } else {
                out.write(bodies[index]);
            }
        }
        out.writeByte(UTF8);
        out.writeUTF(RUNTIME + "$System");
        out.writeByte(CLASS);
        out.writeShort(count);
        out.write(original, original.length - in.available(), in.available());
        return edited.toByteArray();
    }

    private static int reference(byte[] body, int offset) {
        return (body[offset] & 0xff) << 8 | body[offset + 1] & 0xff;
    }
}
