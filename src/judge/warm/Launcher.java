package twinboard.warm;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.nio.file.Paths;

/** Runs one Java program on many inputs in one JVM. The messages are described in mod.rs. */
public final class Launcher {
    private Launcher() {}

    public static void main(String[] arguments) throws InterruptedException {
        Path classes = Paths.get(arguments[0]);
        DataInputStream requests =
                new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        DataOutputStream replies =
                new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        try {
            while (true) {
                byte[] input = new byte[requests.readInt()];
                requests.readFully(input);
                byte[] reply = new Attempt().run(new CaseLoader(classes), arguments[1], input);
                replies.writeInt(reply.length);
                replies.write(reply);
                replies.flush();
            }
        } catch (IOException noMoreRequests) {
            Runtime.getRuntime().halt(0);
        }
    }
}
