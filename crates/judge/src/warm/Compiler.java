package twinboard.warm;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles one file after another into its own folder. The messages are those of the launchers. */
public final class Compiler {
    private Compiler() {}

    /** The argument is a folder with any classes that the files need from elsewhere. */
    public static void main(String[] arguments) throws IOException {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        StandardJavaFileManager files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        files.setLocation(StandardLocation.CLASS_PATH, Collections.singleton(new File(arguments[0])));
        List<String> options = Arrays.asList("-proc:none", "-g:none", "-nowarn", "-Xlint:none");
        DataInputStream requests = new DataInputStream(System.in);
        DataOutputStream replies = new DataOutputStream(System.out);
        while (true) {
            byte[] request = new byte[requests.readInt()];
            requests.readFully(request);
            File source = new File(new String(request, StandardCharsets.UTF_8));
            files.setLocation(StandardLocation.CLASS_OUTPUT, Collections.singleton(source.getParentFile()));
            boolean built = compiler.getTask(
                    new StringWriter(), files, ignored -> {}, options, null, files.getJavaFileObjects(source)).call();
            replies.writeInt(1);
            replies.writeByte(built ? 0 : 1);
            replies.flush();
        }
    }
}
